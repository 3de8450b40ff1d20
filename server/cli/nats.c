#include "cli/nats.h"

#include "net/host/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool has_fit_schemes(const char *urls)
{
    for (const char *at = urls; at; at = strchr(at, ',')) {
        at += strspn(at, ", ");
        const char *end = strstr(at, "://");
        bool has_scheme = end && end < at + strcspn(at, ",");
        if (!*at ||
            (has_scheme && strncmp(at, "nats://", 7) != 0 && strncmp(at, "tls://", 6) != 0)) {
            return false;
        }
    }
    return true;
}

// libnats reads the file itself, and would only say that the key is wrong.
static void warn_of_line_ends(const char *path)
{
    Text text = {0};
    struct stat status;
    bool is_read =
        path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_read(path, &text) == 0;
    if (is_read && (strchr(text_string(&text), '\r') || strstr(text_string(&text), " \n"))) {
        cli_complain("warning: %s has carriage returns or spaces at the ends of lines, which NATS "
                     "takes for part of the key; save it with plain line feeds",
                     path);
    }
    ARRAY_FREE(&text);
}

ExitCode nats_flags_read(const Invocation *invocation, Dial *dial)
{
    *dial = (Dial){
        .urls = cli_flag(invocation, "--nats"),
        .user = setting("NATS_USER"),
        .password = setting("NATS_PASSWORD"),
        .token = setting("NATS_TOKEN"),
        .credentials = cli_flag(invocation, "--nats-creds"),
        .authority = cli_flag(invocation, "--nats-ca"),
        .certificate = cli_flag(invocation, "--nats-cert"),
        .key = cli_flag(invocation, "--nats-key"),
    };
    const Subcommand *subcommand = invocation->subcommand;
    if (!dial->certificate != !dial->key) {
        return cli_misuse(subcommand, "--nats-cert and --nats-key go together");
    }
    // The URL is not quoted, since it may hold a password.
    if (dial->urls && !has_fit_schemes(dial->urls)) {
        return cli_misuse(subcommand, "--nats needs a URL such as nats://127.0.0.1:4222, or one "
                                      "that starts with tls://");
    }
    const char *files[] = {dial->credentials, dial->authority, dial->certificate, dial->key};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i] && !dial->urls) {
            return cli_misuse(subcommand, "the other options for NATS need --nats");
        }
        if (files[i] && access(files[i], R_OK) != 0) {
            cli_complain("cannot read %s: %s", files[i], strerror(errno));
            return EXIT_BAD_INPUT;
        }
    }
    warn_of_line_ends(dial->credentials);
    return EXIT_RAN;
}
