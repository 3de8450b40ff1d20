#include "cli/output.h"

#include "cli/cli.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void fail(Output *output, const char *why)
{
    if (!output->has_failed) {
        cli_complain("cannot write %s: %s", output->path, why);
    }
    output->has_failed = true;
}

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat file;
    struct stat other;
    return other_path && stat(path, &file) == 0 && stat(other_path, &other) == 0 &&
           S_ISREG(file.st_mode) && file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

bool output_is_free(const char *path, const char *const *taken, size_t taken_count)
{
    for (size_t i = 0; i < taken_count; i++) {
        if (is_same_file(path, taken[i])) {
            fail(&(Output){path}, "this run already uses that file; choose another");
            return false;
        }
    }
    return true;
}

bool output_open(Output *output, const char *path, const char *const *taken, size_t taken_count)
{
    *output = (Output){path};
    if (!path) {
        return true;
    }
    if (cli_is_standard_stream(path)) {
        // A copy, so that closing it leaves the stream open for the result.
        output->path = "to standard output";
        output->file = fdopen(dup(STDOUT_FILENO), "w");
    } else if (!output_is_free(path, taken, taken_count)) {
        output->has_failed = true;
    } else {
        output->file = fopen(path, "w");
    }
    if (!output->file) {
        fail(output, strerror(errno));
    }
    return !output->has_failed;
}

void output_write(Output *output, Text *text)
{
    if (output->file && fwrite(text_string(text), 1, text->count, output->file) < text->count) {
        fail(output, strerror(errno));
    }
    text->count = 0;
}

bool output_close(Output *output)
{
    if (output->file && fclose(output->file) != 0) {
        fail(output, strerror(errno));
    }
    output->file = NULL;
    return !output->has_failed;
}
