#include "net/client/identity.h"

#include "net/host/log.h"

#include <inttypes.h>

void identity_write(const Identity *identity, Writer *out)
{
    const Grant *grant = &identity->grant;
    writer_begin_object(out, "you");
    writer_string(out, "name", identity->name);
    writer_string(out, "role", role_name(grant->role));
    writer_string(out, "world", *grant->world ? grant->world : NULL);
    writer_count(out, "token_id", (uint64_t)grant->id);
    writer_end_object(out);
}

void identity_log(const Identity *identity, const char *format, ...)
{
    Text who = {0};
    text_printf(&who, "%s", identity->address);
    if (identity->grant.id) {
        text_printf(&who, " token %" PRId64, identity->grant.id);
    }
    // Last, so that no name can pass for another address or token.
    if (*identity->name) {
        text_printf(&who, " '%s'", identity->name);
    }
    Text what = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&what, format, arguments);
    va_end(arguments);
    log_line(text_string(&who), "%s", text_string(&what));
    ARRAY_FREE(&what);
    ARRAY_FREE(&who);
}
