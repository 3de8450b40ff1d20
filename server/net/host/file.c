#include "net/host/file.h"

#include "format/document.h"

#include <errno.h>

int file_read_stream(FILE *file, Text *content)
{
    char chunk[BUFSIZ];
    int error = 0;
    while (!error && !feof(file)) {
        size_t size = fread(chunk, 1, sizeof chunk, file);
        error = ferror(file) ? errno : 0;
        text_append(content, chunk, size);
        if (content->count > LIMIT_DOCUMENT_BYTES) {
            error = EFBIG;
        }
    }
    return error;
}

int file_read(const char *path, Text *content)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    int error = file_read_stream(file, content);
    fclose(file);
    return error;
}
