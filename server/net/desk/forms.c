#include "net/desk/forms.h"

#include "format/bounds.h"
#include "format/edit/patch.h"
#include "format/json/field.h"
#include "net/client/op.h"
#include "net/host/bounds.h"

enum {
    USUAL_HISTORY_COUNT = 50
};

static uint64_t read_rev(const Item *request, const char *field)
{
    double rev = field_whole(item_get(request, field), (Range){0, LARGEST_WHOLE}, -1);
    return rev < 0 ? NO_REV : (uint64_t)rev;
}

static const char *read_key(const Item *item)
{
    return field_string(item, "text in quotes that no other edit has", LIMIT_NAME_BYTES);
}

static const char *read_path(const Item *request)
{
    return field_string(item_need(request, "path", "\"/objects/ann\""), "a JSON Pointer",
                        LIMIT_REQUEST_BYTES);
}

static void read_patch(const Item *request, const Item *patch, Arguments *arguments)
{
    patch_check(patch);
    arguments->patch = patch->json;
    arguments->rev = read_rev(request, "base");
}

const char *forms_new_name(const Item *item)
{
    const char *name = field_name(item);
    if (name && !*name) {
        ITEM_FAULT(item, "a name cannot be empty; give it one");
    }
    return name;
}

const char *forms_text(const Item *item)
{
    return field_string(item, "the text of a world file, as one string", LIMIT_REQUEST_BYTES);
}

void forms_edit(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "key", "patch", "base"));
    arguments->key = read_key(item_need(request, "key", "\"any text that no other edit has\""));
    read_patch(request, item_need(request, "patch", "[{\"op\": \"replace\", ...}]"), arguments);
}

void forms_rename(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "key", "path", "to"));
    arguments->key = read_key(item_get(request, "key"));
    arguments->path = read_path(request);
    arguments->name = forms_new_name(item_need(request, "to", "\"anna\""));
    arguments->rev = NO_REV;
}

void forms_upload(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "key", "text", "base"));
    arguments->key = read_key(item_get(request, "key"));
    arguments->text = forms_text(item_need(request, "text", "\"{...}\""));
    arguments->rev = read_rev(request, "base");
}

void forms_restore(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "key", "rev", "version"));
    arguments->key = read_key(item_get(request, "key"));
    arguments->rev = read_rev(request, "rev");
    arguments->name = field_name(item_get(request, "version"));
    if (!item_get(request, "rev")->json == !item_get(request, "version")->json) {
        ITEM_FAULT(request, "give either a \"rev\" or the name of a \"version\"");
    }
}

void forms_undo(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "key"));
    arguments->key = read_key(item_get(request, "key"));
    arguments->rev = NO_REV;
}

void forms_check(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "text", "patch", "base"));
    arguments->text = forms_text(item_get(request, "text"));
    read_patch(request, item_get(request, "patch"), arguments);
    if (arguments->text && arguments->patch) {
        ITEM_FAULT(request, "give a \"text\" or a \"patch\", not both");
    }
}

void forms_document(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "since"));
    arguments->rev = read_rev(request, "since");
}

void forms_download(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "rev"));
    arguments->rev = read_rev(request, "rev");
}

void forms_path(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "path"));
    arguments->path = read_path(request);
}

void forms_history(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "before", "count"));
    arguments->rev = read_rev(request, "before");
    arguments->count = field_whole(item_get(request, "count"), (Range){1, LIMIT_LISTED_REVISIONS},
                                   USUAL_HISTORY_COUNT);
}

void forms_save_version(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "version", "rev"));
    arguments->name = forms_new_name(item_need(request, "version", "\"First draft\""));
    arguments->rev = read_rev(request, "rev");
}

void forms_delete_version(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "version"));
    arguments->name = field_name(item_need(request, "version", "\"First draft\""));
}
