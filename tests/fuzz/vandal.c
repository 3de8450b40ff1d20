#include "fuzz/vandal.h"

#include "fuzz/quill.h"
#include "scenario/play.h"

// No request names these, and no name is part of another word.
static const Renaming renamings[] = {
    {NAME_ZONE, "zone_1", "away"},        {NAME_TYPE, "person", "walker"},
    {NAME_KEY, "seated", "at_ease"},      {NAME_RELATION, "likes", "adores"},
    {NAME_AFFORDANCE, "Perch", "Alight"},
};

static const char padding[] =
    "{'types': {'@': {'state': {'@': false}, 'affordances': {'@': {'do': 'play @ 1s'}}}},"
    " 'zones': {'@': {'polygon': [[0, 0], [1, 0], [1, 1]]}}, 'relations': {'@': []},"
    " 'palette': {'@': {'type': '@', 'count': 1}}, 'trees': {'@': {'do': 'wait 1s'}},"
    " 'events': {'@': {'roles': {'a': 'actor'}, 'do': 'a: play @ 1s'}},"
    " 'arcs': {'@': {'steps': {'s': {'event': '@'}}}}}";

void vandal_write(const Draft *draft, const char *pad, Text *text)
{
    json_t *world = json_deep_copy(draft->world);
    if (draft->is_padded) {
        Text named = {0};
        play_replace(&named, padding, "@", pad);
        json_t *more = play_parse(named.items);
        json_object_update_recursive(world, more);
        json_decref(more);
        ARRAY_FREE(&named);
    }
    char *plain = json_dumps(world, 0);
    json_decref(world);
    *text = (Text){0};
    text_printf(text, "%s", plain);
    free(plain);
    for (size_t i = 0; i < COUNT_OF(renamings); i++) {
        if (draft->renamed >> i & 1) {
            Text before = *text;
            *text = (Text){0};
            play_replace(text, before.items, renamings[i].from, renamings[i].to);
            ARRAY_FREE(&before);
        }
    }
}

// Goes down a path such as "types/person", and makes what is missing.
static json_t *reach(json_t *json, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, "/");
        if (!json_object_getn(json, path, length)) {
            json_object_setn_new(json, path, length, json_object());
        }
        json = json_object_getn(json, path, length);
        path += length + (path[length] == '/');
    }
    return json;
}

// Accepts an empty object.
static const char *any_key(Inventor *inventor, json_t *object)
{
    void *at = json_object_iter(object);
    for (uint32_t left = BELOW(json_object_size(object)); left > 0; left--) {
        at = json_object_iter_next(object, at);
    }
    return at ? json_object_iter_key(at) : "";
}

// Takes an entry from another object, or else loses one.
static void graft(Inventor *inventor, json_t *own, json_t *other, bool may_lose)
{
    if (may_lose && BELOW(3) == 0) {
        json_object_del(own, any_key(inventor, own));
    } else if (json_object_size(other) > 0) {
        const char *key = any_key(inventor, other);
        json_object_set(own, key, json_object_get(other, key));
    }
}

static void graft_from_another_world(Inventor *inventor, json_t *world)
{
    const char *path =
        ANY_OF("events", "events", "events", "types/person/affordances", "zones", "crowds",
               "ground/obstacles", "ground/obstacles", "reactions", "episodes", "episodes");
    inventor_world(inventor);
    json_t *other = play_parse(text_string(&inventor->text));
    bool is_named_by_requests = strcmp(path, "events") == 0 || strcmp(path, "crowds") == 0;
    graft(inventor, reach(world, path), reach(other, path), !is_named_by_requests);
    json_decref(other);
}

// A world has at most one arc, `own`.
static void graft_arc(Inventor *inventor, json_t *world)
{
    inventor->text.count = 0;
    quill_arc(inventor);
    json_t *request = play_parse(text_string(&inventor->text));
    json_t *arcs = reach(world, "arcs");
    json_t *arc = json_object_get(arcs, "own");
    if (arc && BELOW(4) > 0) {
        graft(inventor, reach(arc, "steps"), reach(request, "arc/steps"), true);
    } else if (arc && BELOW(2)) {
        json_object_del(arcs, "own");
    } else {
        json_object_set(arcs, "own", json_object_get(request, "arc"));
    }
    json_decref(request);
}

static void write_small_change(Inventor *inventor, Draft *draft)
{
    switch (BELOW(8)) {
    case 0:
    case 1:
        draft->people_count = 3 + BELOW(25);
        WRITE("{'objects': {'p': {'count': %u}}}", draft->people_count);
        break;
    case 2:
        WRITE("{'objects': {'%s': {'at': ", ANY_OF("p_1", "p_2", "p_3", "stool_1"));
        quill_point(inventor);
        WRITE("}}}");
        break;
    case 3:
        WRITE("{'objects': {'p_%u': ", 1 + BELOW(3));
        WRITE("{%s}}}", ANY_OF("'state': {'sore': true}", "'state': {'seated': true}",
                               "'state': {'seated': false}", "'radius': 0.6", "'heading': 90",
                               "'routine': 'E7'", "'routine': []"));
        break;
    case 4:
        WRITE("{'objects': {'%s': ", ANY_OF("stool", "guest"));
        WRITE("{'type': 'stool', 'count': %u}}}", 1 + BELOW(3));
        break;
    case 5:
        WRITE("{%s: ", ANY_OF("'palette': {'extra': null}, 'objects'",
                              "'objects': {'extra': null}, 'palette'"));
        WRITE("{'extra': {'type': '%s', ", ANY_OF("person", "actor", "stool", "any"));
        WRITE("'count': %u}}}", BELOW(4));
        break;
    case 6:
        WRITE("{'ground': {'size': [%u, %d]}}", WIDTH_M / 2 + BELOW(WIDTH_M), DEPTH_M);
        break;
    default:
        WRITE("%s",
              ANY_OF("{'seed': 5}", "{'clock': {'rate': 3}}",
                     "{'relations': {'likes': [['p_2', 'p_1'], ['p_3', 'p_1']]}}",
                     "{'palette': {'ball': {'count': 1}}}", "{'palette': {'ball': {'count': 3}}}",
                     "{'types': {'person': {'state': {'awake': true}}}}",
                     "{'types': {'person': {'shows': {'sore': {'drops': 'cap'}}}}}",
                     "{'events': {'E2': {'roles': {'b': 'person'}}}}",
                     "{'events': {'E4': {'roles': {'g': '2..3 person'}}}}",
                     "{'events': {'E7': {'roles': {'A': 'passive stool'}}}}",
                     "{'events': {'E0': {'category': 'E1'}}}"));
    }
}

static void toggle_name(Inventor *inventor, Edit *edit)
{
    uint32_t number = BELOW(COUNT_OF(renamings));
    Renaming forth = renamings[number];
    edit->draft.renamed ^= 1U << number;
    edit->renaming =
        edit->draft.renamed >> number & 1 ? forth : (Renaming){forth.kind, forth.to, forth.from};
    // Untold, it is a deletion and an addition.
    edit->renaming_count = BELOW(2);
}

Edit vandal_edit(Inventor *inventor, const Draft *draft)
{
    Edit edit = {*draft};
    json_t *world = edit.draft.world = json_deep_copy(draft->world);
    if (BELOW(6) == 0) {
        toggle_name(inventor, &edit);
    }
    do {
        uint32_t kind = BELOW(5);
        inventor->people_count = edit.draft.people_count;
        if (kind < 2) {
            graft_from_another_world(inventor, world);
        } else if (kind == 2) {
            graft_arc(inventor, world);
        } else {
            inventor->text.count = 0;
            write_small_change(inventor, &edit.draft);
            json_t *change = play_parse(text_string(&inventor->text));
            json_object_update_recursive(world, change);
            json_decref(change);
        }
    } while (BELOW(3) == 0);
    return edit;
}
