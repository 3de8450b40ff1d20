#include "format/edit/rename.h"

#include "format/edit/change.h"
#include "format/edit/namesake.h"
#include "format/json/encoding.h"
#include "format/json/quantity.h"

#include <xxhash.h>

typedef struct {
    const Reference *reference;
    const char *name; // as it is to be written
} Rewrite;

typedef ARRAY(Rewrite) Rewrites;

// Strings come before keys, and all of it from the back, so that no rewrite moves a later one.
static int compare_rewrites(const void *a, const void *b)
{
    const Reference *left = ((const Rewrite *)a)->reference;
    const Reference *right = ((const Rewrite *)b)->reference;
    int order = left->is_in_key - right->is_in_key;
    order = order ? order : strcmp(right->pointer, left->pointer);
    return order ? order : array_compare_ids(&right->at, &left->at);
}

static Rewrites list_rewrites(Namesake *namesake, const char *to)
{
    Rewrites rewrites = {0};
    // Inside a block, names are written without their layout's.
    bool is_layout = strcmp(namesake->origin->kind, "layout") == 0;
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        const char *name = reference->pointer ? namesake_respell(namesake, reference, to) : NULL;
        if (name && !(is_layout && reference->prefix_length) &&
            !(namesake->is_category && reference->form == REFERENCE_IMPLIED)) {
            ARRAY_PUSH(&rewrites, (Rewrite){reference, name + reference->prefix_length});
        }
    }
    ARRAY_SORT(&rewrites, compare_rewrites);
    return rewrites;
}

static void append_token(Text *text, const char *name, bool must_quote)
{
    bool is_word = !must_quote && !encoding_is_digit(name[0]);
    for (const char *at = name; *at; at++) {
        is_word = is_word && quantity_is_word_byte(*at);
    }
    text_printf(text, "%s", is_word ? "" : "'");
    for (const char *at = name; *at; at++) {
        text_append(text, at, *at == '\'' || *at == '\\');
        text_append(text, at, 1);
    }
    text_printf(text, "%s", is_word ? "" : "'");
}

static json_t *respell_string(const json_t *string, Rewrite rewrite, bool must_quote)
{
    const Reference *reference = rewrite.reference;
    const char *old = json_string_value(string);
    Text text = {0};
    text_append(&text, old, reference->at);
    if (reference->form == REFERENCE_TOKEN) {
        append_token(&text, rewrite.name, must_quote);
    } else {
        text_printf(&text, "%s", rewrite.name);
    }
    text_printf(&text, "%s", reference->length ? old + reference->at + reference->length : "");
    json_t *respelt = json_string(text.items);
    ARRAY_FREE(&text);
    return respelt;
}

// Takes over the value, which is NULL for a removal.
static json_t *set(json_t *world, json_t *path, json_t *value)
{
    world = change_apply(world, (Change){path, path_follow(world, path), value});
    json_decref(value);
    return world;
}

static json_t *pass_by_name(json_t *world, json_t *node, const char *taken, const char *passed)
{
    json_array_append_new(node, json_string("with"));
    json_t *with = json_object();
    json_object_update(with, path_follow(world, node));
    json_object_set_new(with, taken, json_string(passed));
    return set(world, node, with);
}

static json_t *rewrite_one(json_t *world, Rewrite rewrite, bool must_quote)
{
    const Reference *reference = rewrite.reference;
    json_t *path = path_parse(reference->pointer);
    json_t *value = path_follow(world, path);
    if (reference->form == REFERENCE_PASSED) {
        world = pass_by_name(world, path, reference->name, rewrite.name);
    } else if (reference->form == REFERENCE_TAKEN) {
        world = pass_by_name(world, path, rewrite.name, reference->name);
    } else if (reference->form == REFERENCE_IMPLIED) {
        world = set(world, path, json_string(rewrite.name));
    } else if (reference->is_in_key) {
        json_incref(value);
        world = set(world, path, NULL);
        json_array_set_new(path, json_array_size(path) - 1,
                           respell_string(path_last(path), rewrite, must_quote));
        world = set(world, path, value);
    } else {
        world = set(world, path, respell_string(value, rewrite, must_quote));
    }
    json_decref(path);
    return world;
}

static json_t *rewrite_all(json_t *world, const Rewrites *rewrites, bool must_quote)
{
    world = json_incref(world);
    ARRAY_EACH (const Rewrite, rewrite, rewrites) {
        // The copies of a block refer from the same place.
        if (rewrite == rewrites->items || compare_rewrites(rewrite - 1, rewrite) != 0) {
            world = rewrite_one(world, *rewrite, must_quote);
        }
    }
    return world;
}

// Of a kind it takes the first word, since what a role belongs to may be what is renamed.
static uint64_t hash_reference(const Reference *reference, const char *name)
{
    uint64_t kind = XXH3_64bits(reference->kind, strcspn(reference->kind, " "));
    return reference->pointer ? XXH3_64bits_withSeed(name, strlen(name), kind) : 0;
}

// Whether the renamed world is sound, and no name in it has come to mean something else.
static bool means_the_same(Namesake *namesake, const char *to, json_t *renamed, Faults *faults)
{
    References references = {0};
    Model *model = world_compile(renamed, &references, faults);
    uint64_t balance = 0;
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        const char *name = namesake_respell(namesake, reference, to);
        balance += hash_reference(reference, name ? name : reference->name);
    }
    ARRAY_EACH (const Reference, reference, &references.list) {
        balance -= hash_reference(reference, reference->name);
    }
    // An object that takes the name of a family's member would become that member.
    bool is_same =
        model && balance == 0 && model_object_count(model) == model_object_count(namesake->model);
    references_free(&references);
    model_free(model);
    return is_same;
}

static bool check_names(Namesake *namesake, const char *to, Faults *faults)
{
    const Reference *origin = namesake->origin;
    const char *name = namesake_respell(namesake, origin, to);
    // These are mere labels, which the library may happen to use too.
    bool is_label = !strcmp(origin->kind, "category") || !strcmp(origin->kind, "motive") ||
                    !strcmp(origin->kind, "relation");
    ARRAY_EACH (const Reference, reference, &namesake->references.list) {
        if (strcmp(reference->kind, origin->kind) != 0) {
            continue;
        }
        if (!reference->pointer && !is_label && strcmp(reference->name, origin->name) == 0) {
            faults_add(faults, FAULT_MALFORMED, "/path",
                       "the library has the name '%s' too, so it cannot change", origin->name);
            return false;
        }
        if (strcmp(reference->name, name) == 0) {
            faults_add(faults, FAULT_MALFORMED, "/to", "'%s' is taken, %s%s; choose another name",
                       to, reference->pointer ? "at " : "by the library",
                       reference->pointer ? reference->pointer : "");
            return false;
        }
    }
    return true;
}

static void report_misfit(const char *to, const Faults *found, Faults *faults)
{
    ARRAY_EACH (const Fault, fault, &found->list) {
        if (fault->kind != FAULT_WARNING) {
            faults_add(faults, FAULT_MALFORMED, "/to", "'%s' would not do at %s: %s", to,
                       fault->pointer, fault->message);
            return;
        }
    }
    faults_add(faults, FAULT_MALFORMED, "/to",
               "'%s' means something else where this name is used; choose another name", to);
}

// Which words are keywords, and where, only the compiler knows. So quotes are the second try.
static json_t *rewrite_world(Namesake *namesake, json_t *world, const char *to, Faults *faults)
{
    Rewrites rewrites = list_rewrites(namesake, to);
    Faults found = {0};
    json_t *renamed = NULL;
    for (int must_quote = 0; !renamed && must_quote <= 1; must_quote++) {
        faults_free(&found);
        renamed = rewrite_all(world, &rewrites, must_quote);
        if (!means_the_same(namesake, to, renamed, &found)) {
            json_decref(renamed);
            renamed = NULL;
        }
    }
    if (!renamed) {
        report_misfit(to, &found, faults);
    }
    faults_free(&found);
    ARRAY_FREE(&rewrites);
    return renamed;
}

json_t *rename_in_world(json_t *world, const char *pointer, const char *to, json_t *renamings,
                        Faults *faults)
{
    Namesake namesake;
    json_t *renamed = NULL;
    if (namesake_open(&namesake, world, pointer, faults) && check_names(&namesake, to, faults)) {
        renamed = rewrite_world(&namesake, world, to, faults);
    }
    ARRAY_EACH (const Reference, reference, &namesake.references.list) {
        const char *name = renamed && reference->is_declaration
                               ? namesake_respell(&namesake, reference, to)
                               : NULL;
        if (name) {
            json_array_append_new(renamings,
                                  json_pack("[s, s, s]", reference->kind, reference->name, name));
        }
    }
    namesake_close(&namesake);
    return renamed;
}
