#include "scenario/play.h"

#include "format/world_file.h"

static void patch(json_t *target, json_t *changes)
{
    const char *key;
    json_t *value;
    json_object_foreach (changes, key, value) {
        json_t *present = json_object_get(target, key);
        if (json_is_null(value)) {
            json_object_del(target, key);
        } else if (json_is_object(value) && json_is_object(present)) {
            patch(present, value);
        } else {
            json_object_set(target, key, value);
        }
    }
}

bool play_carry_over(Play *play, const char *text, const Renaming *renamings, size_t count)
{
    Faults faults = {0};
    json_t *document = json_loads(text, 0, NULL);
    Model *model = world_compile(document, NULL, &faults);
    const char *why = model ? NULL : faults.list.items[0].message;
    Terrain *terrain = model ? terrain_rebuild(play->terrain, &model->ground, NULL, &why) : NULL;
    play->why.count = 0;
    text_printf(&play->why, "%s", why ? why : "");
    faults_free(&faults);
    if (!terrain) {
        model_free(model);
        json_decref(document);
        return false;
    }
    Mapping *mapping = mapping_create(play->model, model, renamings, count);
    play->seed = model->seed == play->model->seed ? play->seed : model->seed;
    Sim *sim = sim_create(model, terrain, play->seed, sim_trace(play->sim)->is_on);
    sim_carry_over(sim, play->sim, mapping);
    play_collect_trace(play);

    mapping_free(mapping);
    sim_free(play->sim);
    terrain_free(play->terrain);
    model_free(play->model);
    json_decref(play->document);
    play->sim = sim;
    play->terrain = terrain;
    play->model = model;
    play->document = document;
    play_collect_trace(play);
    const char *broken = sim_audit(sim);
    cr_assert_null(broken, "after the edit at tick %u, %s", sim_ticks(sim), broken);
    return true;
}

bool play_try_edit(Play *play, const char *changes, const Renaming *renamings, size_t count)
{
    json_t *document = json_deep_copy(play->document);
    json_t *parsed = play_parse(changes);
    patch(document, parsed);
    char *text = json_dumps(document, 0);
    bool is_sound = play_carry_over(play, text, renamings, count);
    free(text);
    json_decref(parsed);
    json_decref(document);
    return is_sound;
}

void play_edit(Play *play, const char *changes)
{
    cr_assert(play_try_edit(play, changes, NULL, 0), "refused: %s", text_string(&play->why));
}

void play_rename(Play *play, NameKind kind, const char *from, const char *to)
{
    char *text = json_dumps(play->document, 0);
    Text renamed = {0};
    play_replace(&renamed, text, from, to);
    cr_assert(play_carry_over(play, renamed.items, &(Renaming){kind, from, to}, 1), "refused: %s",
              text_string(&play->why));
    ARRAY_FREE(&renamed);
    free(text);
}

void play_replace(Text *out, const char *text, const char *from, const char *to)
{
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        text_printf(out, "%.*s%s", (int)(found - text), text, to);
    }
    text_printf(out, "%s", text);
}

const char *play_compare_traces(Play *play, const Play *other)
{
    if (json_equal(play->lines, other->lines)) {
        return NULL;
    }
    size_t at = 0;
    while (json_equal(json_array_get(play->lines, at), json_array_get(other->lines, at))) {
        at++;
    }
    char *own = json_dumps(json_array_get(play->lines, at), 0);
    char *others = json_dumps(json_array_get(other->lines, at), 0);
    const char *both = arena_printf(&play->arena, "one trace has %s, and the other %s",
                                    own ? own : "no more", others ? others : "no more");
    free(own);
    free(others);
    return both;
}
