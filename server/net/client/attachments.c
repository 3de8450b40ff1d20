#include "net/client/attachments.h"

#include "base/memory.h"
#include "format/document.h"
#include "net/host/bounds.h"

#include <string.h>
#include <strings.h>

static Attachment *find_exact(const Attachments *files, const char *name)
{
    ARRAY_EACH (Attachment, file, files) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

bool attachments_add(Attachments *files, const char *name, const char *text, bool appends)
{
    if (!find_exact(files, name)) {
        ARRAY_PUSH(files, (Attachment){memory_strdup(name)});
    }
    Attachment *own = find_exact(files, name);
    if (!appends) {
        ARRAY_FREE(&own->text);
    }
    text_append(&own->text, text, strlen(text));
    size_t total_bytes = 0;
    ARRAY_EACH (const Attachment, file, files) {
        total_bytes += file->text.count;
    }
    bool fits = total_bytes <= LIMIT_DOCUMENT_BYTES && files->count <= LIMIT_ATTACHMENTS;
    if (!fits) {
        attachments_clear(files);
    }
    return fits;
}

static const char *last_part(const char *path)
{
    const char *part = path;
    for (const char *at = path; *at; at++) {
        part = *at == '/' || *at == '\\' ? at + 1 : part;
    }
    return part;
}

const Attachment *attachments_find(const Attachments *files, const char *path)
{
    const Attachment *found = find_exact(files, path);
    ARRAY_EACH (const Attachment, file, files) {
        if (!found && strcasecmp(last_part(file->name), last_part(path)) == 0) {
            found = file;
        }
    }
    return found;
}

void attachments_clear(Attachments *files)
{
    ARRAY_EACH (Attachment, file, files) {
        free(file->name);
        ARRAY_FREE(&file->text);
    }
    ARRAY_FREE(files);
}
