#include "format/edit/patch.h"

#include "format/document.h"
#include "format/edit/equality.h"
#include "format/edit/rebase.h"
#include "format/json/field.h"

// The most that each takes up when it is written, with its punctuation.
enum {
    VALUE_BYTES = 8,
    NUMBER_BYTES = 25,
    ESCAPE_BYTES = 6,
};

typedef enum {
    OPERATION_ADD,
    OPERATION_REPLACE,
    OPERATION_TEST,
    OPERATION_REMOVE,
    OPERATION_MOVE,
    OPERATION_COPY,
} Operation;

static const char *const operation_names[] = {"add",  "replace", "test", "remove",
                                              "move", "copy",    NULL};

typedef struct {
    json_t *document;
    json_t *changes;
    Rebase rebase;
    uint64_t put_bytes;
    Faults *faults;
    size_t number; // of the operation
    const json_t *operation;
} Patcher;

static json_t *parse_field(const json_t *operation, const char *field)
{
    const char *pointer = json_string_value(json_object_get(operation, field));
    return pointer ? path_parse(pointer) : NULL;
}

static void check_pointer(const Item *operation, const char *field)
{
    const Item *item = item_need(operation, field, "\"/objects/ann/at\"");
    json_t *path = parse_field(operation->json, field);
    if (item->json && !path) {
        item_expected(item,
                      "a JSON Pointer such as \"/objects/ann/at\", with ~0 for ~ and ~1 for /");
    }
    json_decref(path);
}

void patch_check(const Item *patch)
{
    if (patch->json && !json_is_array(patch->json)) {
        item_expected(patch, "a list of operations");
        return;
    }
    if (json_array_size(patch->json) > LIMIT_PATCH_OPERATIONS) {
        ITEM_FAULT(patch, "%zu operations are over the limit of %d; split the patch",
                   json_array_size(patch->json), LIMIT_PATCH_OPERATIONS);
        return;
    }
    Items operations = item_elements(patch);
    ARRAY_EACH (const Item, item, &operations) {
        if (!json_is_object(item->json)) {
            item_expected(item, "{\"op\": ..., \"path\": ...}");
            continue;
        }
        uint32_t operation =
            field_choice(item_need(item, "op", "\"replace\""), "operation", operation_names, NONE);
        check_pointer(item, "path");
        if (operation == OPERATION_MOVE || operation == OPERATION_COPY) {
            check_pointer(item, "from");
        } else if (operation <= OPERATION_TEST && !json_object_get(item->json, "value")) {
            item_need(item, "value", "...");
        }
    }
}

static bool has_index(const json_t *operation, const char *field)
{
    json_t *path = parse_field(operation, field);
    bool is_found = false;
    for (size_t depth = 0; !is_found && depth < json_array_size(path); depth++) {
        is_found = path_index(json_array_get(path, depth)) != NONE;
    }
    json_decref(path);
    return is_found;
}

bool patch_has_index(const json_t *patch)
{
    for (size_t i = 0; i < json_array_size(patch); i++) {
        const json_t *operation = json_array_get(patch, i);
        if (has_index(operation, "path") || has_index(operation, "from")) {
            return true;
        }
    }
    return false;
}

static uint64_t weigh_text(const char *text)
{
    uint64_t bytes = VALUE_BYTES;
    for (; text && *text; text++) {
        bytes += (unsigned char)*text < ' ' || *text == '"' || *text == '\\' ? ESCAPE_BYTES : 1;
    }
    return bytes;
}

uint64_t patch_weigh(json_t *value, size_t depth)
{
    if (depth >= LIMIT_DOCUMENT_DEPTH) {
        return LIMIT_DOCUMENT_BYTES + 1;
    }
    uint64_t bytes = json_is_number(value) ? NUMBER_BYTES : weigh_text(json_string_value(value));
    const char *key = NULL;
    size_t index = 0;
    json_t *child = NULL;
    json_object_foreach (value, key, child) {
        bytes += weigh_text(key) + patch_weigh(child, depth + 1);
    }
    json_array_foreach (value, index, child) {
        bytes += patch_weigh(child, depth + 1);
    }
    return bytes;
}

// Always false.
static bool refuse(const Patcher *patcher, const char *field, const char *problem)
{
    Text pointer = {0};
    text_printf(&pointer, "/patch/%zu/%s", patcher->number, field);
    faults_add(patcher->faults, FAULT_MALFORMED, text_string(&pointer), "'%s' %s",
               json_string_value(json_object_get(patcher->operation, field)), problem);
    ARRAY_FREE(&pointer);
    return false;
}

// Makes integers of the steps that are indexes. Returns what the last step is taken in, if any.
static json_t *settle(json_t *document, json_t *path)
{
    json_t *container = NULL;
    json_t *value = document;
    for (size_t depth = 0; depth < json_array_size(path); depth++) {
        const json_t *step = json_array_get(path, depth);
        container = value;
        value = path_enter(container, step);
        if (json_is_array(container)) {
            bool is_end = json_is_string(step) && strcmp(json_string_value(step), "-") == 0;
            size_t index = is_end ? json_array_size(container) : path_index(step);
            json_array_set_new(path, depth, json_integer((json_int_t)index));
        }
    }
    return container;
}

// Finds the place, and what is there now.
static bool locate(Patcher *patcher, const char *field, Touch touch, Change *change)
{
    if (!rebase_path(&patcher->rebase, change->path, touch)) {
        return refuse(patcher, field,
                      "leads through an element of a list that has been removed or moved since "
                      "the revision 'base'; look at the list again");
    }
    const json_t *container = settle(patcher->document, change->path);
    const json_t *step = path_last(change->path);
    change->old = path_follow(patcher->document, change->path);
    if (touch != TOUCH_ADD || !step) {
        return change->old || refuse(patcher, field, "names nothing in the world");
    }
    if (!json_is_array(container)) {
        return (json_is_object(container) && json_is_string(step)) ||
               refuse(patcher, field, "is inside nothing in the world; add what holds it first");
    }
    change->old = NULL;
    return path_index(step) <= json_array_size(container) ||
           refuse(patcher, field, "is no place in that list; use - for its end");
}

static bool perform(Patcher *patcher, const char *field, Change change)
{
    if (!change.new &&json_array_size(change.path) == 0) {
        return refuse(patcher, field, "is the whole world, which cannot be removed");
    }
    patcher->put_bytes += change.new ? patch_weigh(change.new, json_array_size(change.path)) : 0;
    if (patcher->put_bytes > LIMIT_DOCUMENT_BYTES) {
        char problem[80];
        (void)snprintf(
            problem, sizeof problem,
            "would make the world too large, or nested too deep: over %d MB or %d levels",
            LIMIT_DOCUMENT_BYTES >> 20, LIMIT_DOCUMENT_DEPTH);
        return refuse(patcher, field, problem);
    }
    changes_add(patcher->changes, change);
    patcher->document = change_apply(patcher->document, change);
    return true;
}

// The value that is moved or copied, for the caller to release; or NULL.
static json_t *take(Patcher *patcher, const json_t *to, bool is_moved)
{
    Change source = {parse_field(patcher->operation, "from")};
    size_t length = json_array_size(source.path);
    bool is_into_itself =
        is_moved && path_count_shared(source.path, to) == length && json_array_size(to) > length;
    bool is_taken = is_into_itself
                        ? refuse(patcher, "from", "cannot be moved into itself")
                        : locate(patcher, "from", is_moved ? TOUCH_REMOVE : TOUCH_READ, &source) &&
                              (!is_moved || perform(patcher, "from", source));
    json_decref(source.path);
    return is_taken ? json_incref(source.old) : NULL;
}

// Two authors who each add the first arc of a world must both make `/arcs`.
static bool yields_to(const json_t *operation, const json_t *present)
{
    return json_is_true(json_object_get(operation, "if_absent")) && present &&
           !json_is_null(present);
}

static bool is_root_to_root(const json_t *operation)
{
    return json_string_length(json_object_get(operation, "from")) == 0 &&
           json_string_length(json_object_get(operation, "path")) == 0;
}

static bool operate(Patcher *patcher, Change change)
{
    const char *name = json_string_value(json_object_get(patcher->operation, "op"));
    Operation operation = 0;
    while (strcmp(operation_names[operation], name) != 0) {
        operation++;
    }
    switch (operation) {
    case OPERATION_TEST:
        return locate(patcher, "path", TOUCH_READ, &change) &&
               (equality_holds(change.old, change.new) ||
                refuse(patcher, "path", "does not have the value that the patch tests for"));
    case OPERATION_ADD:
        return locate(patcher, "path", TOUCH_ADD, &change) &&
               (yields_to(patcher->operation, change.old) || perform(patcher, "path", change));
    case OPERATION_REPLACE:
        return locate(patcher, "path", TOUCH_REPLACE, &change) && perform(patcher, "path", change);
    case OPERATION_REMOVE:
        change.new = NULL;
        return locate(patcher, "path", TOUCH_REMOVE, &change) && perform(patcher, "path", change);
    default:
        // The whole world cannot be removed, but may be moved onto itself.
        change.new = take(patcher, change.path,
                          operation == OPERATION_MOVE && !is_root_to_root(patcher->operation));
        bool is_done = change.new &&locate(patcher, "path", TOUCH_ADD, &change) &&
                       perform(patcher, "path", change);
        json_decref(change.new);
        return is_done;
    }
}

json_t *patch_apply(json_t *document, const json_t *patch, const json_t *unseen, json_t *changes,
                    Faults *faults)
{
    if (json_array_size(patch) * json_array_size(unseen) > LIMIT_REBASED_PAIRS) {
        faults_add(
            faults, FAULT_MALFORMED, "/base",
            "too much has changed since this revision: operations times changes are over the "
            "limit of %d; catch up, and edit again",
            LIMIT_REBASED_PAIRS);
        return NULL;
    }
    Patcher patcher = {json_incref(document), changes, rebase_open(unseen), .faults = faults};
    for (; patcher.document && patcher.number < json_array_size(patch); patcher.number++) {
        patcher.operation = json_array_get(patch, patcher.number);
        Change change = {parse_field(patcher.operation, "path"),
                         .new = json_object_get(patcher.operation, "value")};
        if (!operate(&patcher, change)) {
            json_decref(patcher.document);
            patcher.document = NULL;
        }
        json_decref(change.path);
    }
    rebase_free(&patcher.rebase);
    return patcher.document;
}
