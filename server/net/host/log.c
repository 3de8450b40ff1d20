#include "net/host/log.h"

#include "base/text.h"
#include "store/tokens.h"

#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static bool can_take_line(void)
{
    struct pollfd reader = {STDERR_FILENO, POLLOUT};
    return poll(&reader, 1, 0) == 1 && (reader.revents & POLLOUT);
}

void log_line(const char *who, const char *format, ...)
{
    char stamp[sizeof "2026-01-01T00:00:00Z"] = "";
    struct tm parts;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &parts));

    Text raw = {0};
    text_printf(&raw, "%s %s: ", stamp, who);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    tokens_mask(raw.items);

    Text escaped = {0};
    text_append_escaped(&escaped, raw.items);
    char line[PIPE_BUF - 1]; // so that a pipe takes it whole
    text_copy_fitting(line, sizeof line, text_string(&escaped));
    if (can_take_line()) {
        fprintf(stderr, "%s\n", line);
    }
    ARRAY_FREE(&escaped);
    ARRAY_FREE(&raw);
}
