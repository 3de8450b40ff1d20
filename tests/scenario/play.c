#include "scenario/play.h"

#include "base/ticks.h"
#include "format/report/report.h"
#include "format/request.h"
#include "format/world_file.h"
#include "worlds/embedded.h"

#include <string.h>

json_t *play_parse(const char *quoted)
{
    char *text = strdup(quoted);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    free(text);
    cr_assert_not_null(json, "%s in %s", error.text, quoted);
    return json;
}

void play_collect_trace(Play *play)
{
    Trace *trace = sim_trace(play->sim);
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        Writer out = {0};
        report_record(&out, play->model, record);
        json_array_append_new(play->lines, json_loads(text_string(&out.text), 0, NULL));
        writer_free(&out);
    }
    trace_clear(trace);
}

void play_reset(Play *play, uint64_t seed)
{
    sim_free(play->sim);
    play->seed = seed;
    play->sim = sim_create(play->model, play->terrain, seed, true);
    json_array_clear(play->lines);
    play_collect_trace(play);
}

Play play_open_text(const char *text, size_t size)
{
    Faults faults = {0};
    Play play = {.model = world_load("world.json", text, size, &faults),
                 .lines = json_array(),
                 .replies = json_array()};
    if (!play.model) {
        faults_print(&faults, stderr);
    }
    cr_assert_not_null(play.model);
    Document document;
    document_read("world.json", text, size, &document, &faults);
    play.document = json_incref(document.root);
    document_free(&document);
    faults_free(&faults);
    const char *why = NULL;
    play.terrain = terrain_build(&play.model->ground, NULL, &why);
    cr_assert_not_null(play.terrain, "%s", why);
    play_reset(&play, play.model->seed);
    return play;
}

Play play_open(const char *world)
{
    for (size_t i = 0; i < embedded_example_count; i++) {
        if (strcmp(embedded_examples[i].name, world) == 0) {
            return play_open_text(embedded_examples[i].bytes, embedded_examples[i].size);
        }
    }
    Text text = {0};
    text_printf(&text, "%s/%s.json", WORLDS_PATH, world);
    FILE *file = fopen(text_string(&text), "rb");
    cr_assert_not_null(file, "cannot open %s", text_string(&text));
    text.count = 0;
    char bytes[BUFSIZ];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        text_append(&text, bytes, size);
    }
    (void)fclose(file);
    Play play = play_open_text(text.items, text.count);
    ARRAY_FREE(&text);
    return play;
}

void play_close(Play *play)
{
    sim_free(play->sim);
    terrain_free(play->terrain);
    model_free(play->model);
    json_decref(play->document);
    json_decref(play->lines);
    json_decref(play->replies);
    arena_free(&play->arena);
    ARRAY_FREE(&play->why);
}

Verdict play_request(Play *play, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);

    json_t *request = play_parse(text_string(&text));
    Faults faults = {0};
    Command command;
    bool is_sound = request_compile(play->model, request, &play->arena, &command, &faults);
    cr_assert(is_sound, "%s: %s", text_string(&text), is_sound ? "" : faults.list.items[0].message);
    faults_free(&faults);
    json_decref(request);
    ARRAY_FREE(&text);

    command.player = play->player;
    play->why.count = 0;
    uint32_t ticket = NONE;
    return sim_command(play->sim, &command, &ticket, &play->why);
}

static void insist(const Play *play, Verdict verdict)
{
    cr_assert_eq(verdict, VERDICT_ACCEPTED, "refused: %s", text_string(&play->why));
}

void play_command(Play *play, const char *fields)
{
    insist(play, play_request(play, "{'op': 'command', %s}", fields));
}

void play_arc(Play *play, const char *name)
{
    insist(play, play_request(play, "{'op': 'play_arc', 'arc': '%s'}", name));
}

void play_new_arc(Play *play, const char *name, const char *fields)
{
    insist(play, play_request(play, "{'op': 'play_arc', 'name': '%s', 'arc': {%s}}", name, fields));
}

void play_tick(Play *play)
{
    sim_tick(play->sim);
    play_collect_trace(play);
    const char *broken = sim_audit(play->sim);
    if (broken) {
        cr_assert_fail("at tick %u, %s", sim_ticks(play->sim), broken);
    }
}

void play_for(Play *play, double seconds)
{
    for (uint32_t left = ticks_from_seconds(seconds); left > 0; left--) {
        play_tick(play);
    }
}

static bool matches(const json_t *value, json_t *pattern)
{
    if (!json_is_object(pattern)) {
        return json_equal(value, pattern);
    }
    const char *key;
    json_t *member;
    json_object_foreach (pattern, key, member) {
        if (!matches(json_object_get(value, key), member)) {
            return false;
        }
    }
    return true;
}

// The number of the first matching line from `first` on, or the number of lines.
static size_t search(const Play *play, const char *pattern, size_t first)
{
    json_t *wanted = play_parse(pattern);
    while (first < json_array_size(play->lines) &&
           !matches(json_array_get(play->lines, first), wanted)) {
        first++;
    }
    json_decref(wanted);
    return first;
}

json_t *play_until(Play *play, const char *pattern, double most_seconds)
{
    size_t at = json_array_size(play->lines);
    for (uint32_t left = ticks_from_seconds(most_seconds);
         left && at == json_array_size(play->lines); left--) {
        play_tick(play);
        at = search(play, pattern, at);
    }
    cr_assert_lt(at, json_array_size(play->lines), "no %s within %g s", pattern, most_seconds);
    return json_array_get(play->lines, at);
}

uint32_t play_count(const Play *play, const char *pattern)
{
    uint32_t count = 0;
    for (size_t at = 0; (at = search(play, pattern, at)) < json_array_size(play->lines); at++) {
        count++;
    }
    return count;
}

json_t *play_find(const Play *play, const char *pattern)
{
    json_t *line = json_array_get(play->lines, search(play, pattern, 0));
    cr_assert_not_null(line, "no %s", pattern);
    return line;
}

double play_time(const Play *play, const char *pattern)
{
    return json_number_value(json_object_get(play_find(play, pattern), "t"));
}

void play_expect_order(const Play *play, const char *const *patterns)
{
    for (size_t at = 0; *patterns; patterns++, at++) {
        at = search(play, *patterns, at);
        cr_assert_lt(at, json_array_size(play->lines), "no %s in its place", *patterns);
    }
}

void play_expect_why(const json_t *line, const char *part)
{
    const char *why = json_string_value(json_object_get(line, "why"));
    cr_assert(why && strstr(why, part), "'%s' does not mention '%s'", why ? why : "", part);
}

ObjectId play_id(const Play *play, const char *name)
{
    ObjectId object = names_find(&play->model->object_names, name);
    cr_assert_neq(object, NONE, "no object %s", name);
    return object;
}

ObjectView play_view(Play *play, const char *name)
{
    return view_object(play->sim, play_id(play, name), &play->arena);
}

const char *play_event_of(Play *play, const char *name)
{
    ObjectView view = play_view(play, name);
    return view.run_id ? names_get(&play->model->event_names, view.event) : "nothing";
}

double play_state(Play *play, const char *name, const char *key)
{
    ObjectView view = play_view(play, name);
    for (uint32_t i = 0; i < view.state_count; i++) {
        if (strcmp(view.state[i].key, key) == 0) {
            return view.state[i].value;
        }
    }
    cr_assert_fail("%s has no %s", name, key);
    return 0;
}

float play_distance(Play *play, const char *name, Vec2 point)
{
    return vec2_distance(play_view(play, name).position, point);
}

json_t *play_mind(Play *play, const char *name, const char *event)
{
    Writer out = {0};
    report_mind(&out, NULL, play->sim, play_id(play, name),
                event ? names_find(&play->model->event_names, event) : NONE);
    json_t *mind = json_loads(text_string(&out.text), 0, NULL);
    writer_free(&out);
    cr_assert_not_null(mind);
    json_array_append_new(play->replies, mind);
    return mind;
}

json_t *play_named(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (strcmp(json_string_value(json_object_get(item, "name")), name) == 0) {
            return item;
        }
    }
    return NULL;
}

bool play_matches(const json_t *value, const char *pattern)
{
    json_t *wanted = play_parse(pattern);
    bool is_match = matches(value, wanted);
    json_decref(wanted);
    return is_match;
}
