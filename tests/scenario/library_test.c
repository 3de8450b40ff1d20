// Every event of the standard library runs, and can be pre-empted at any tick without a trace.
#include "scenario/play.h"

#include "base/ticks.h"

PLAY_SUITE(library, "showroom");

enum {
    LONGEST_TICKS = 70 * TICKS_PER_SECOND,
    // Enough of an event that never ends by itself.
    ENDLESS_TICKS = 12 * TICKS_PER_SECOND,
};

#define COMMAND(event, cast) "'event': '" event "', 'cast': {" cast "}"
#define A_SITS COMMAND("Sit", "'who': 'a', 'seat': 'left_seat'")
#define B_SITS COMMAND("Sit", "'who': 'b', 'seat': 'right_seat'")
#define A_DROPS COMMAND("Drop", "'who': 'a'") ", 'with': {'to': [8, 8]}"
#define C_STEALS COMMAND("Steal", "'thief': 'c', 'victim': 'b'")
#define C_IS_CHASED COMMAND("Chase", "'hero': 'a', 'friend': 'b', 'thief': 'c'")

typedef struct {
    const char *command;
    const char *preparations[2];
    bool is_endless;
    bool is_for_keeps; // what it does on the way outlasts it
} Showing;

static const Showing showings[] = {
    {COMMAND("Browse", "'who': 'a'")},
    {COMMAND("CallAndConverse", "'caller': 'a', 'called': 'b'")},
    {C_IS_CHASED},
    {COMMAND("Converse", "'a': 'a', 'b': 'b', 'others': ['c']")},
    {COMMAND("ConverseSecretively", "'a': 'a', 'b': 'b'")},
    {A_DROPS},
    {COMMAND("DropAndReturn", "'owner': 'a', 'finder': 'b'") ", 'with': {'to': [8, 8]}"},
    {COMMAND("Emote", "'who': 'a', 'at': ['b']") ", 'with': {'line': 'Oh!'}"},
    {COMMAND("EyeGoods", "'who': 'a'")},
    {COMMAND("Gather", "'around': 'a'")},
    {COMMAND("GetAttention", "'who': 'a'")},
    {COMMAND("GoTo", "'who': 'a'") ", 'with': {'to': [8, 8]}"},
    {COMMAND("Haggle", "'who': 'a'")},
    {COMMAND("LookAround", "'who': 'a'")},
    {COMMAND("LookAroundSeated", "'who': 'a'"), {A_SITS}},
    {COMMAND("LookAt", "'who': 'a', 'at': 'stall'")},
    {COMMAND("Perform", "'who': 'a'") ", 'with': {'time': 3}"},
    {COMMAND("PickUp", "'who': 'a', 'thing': 'ball'"), .is_for_keeps = true},
    {COMMAND("PutDown", "'who': 'a'")},
    {COMMAND("RaiseAlarm", "'hero': 'a', 'thief': 'c'")},
    {COMMAND("React", "'to': 'a'"), .is_endless = true},
    {COMMAND("Recover", "'hero': 'a', 'thief': 'c'"), {C_STEALS, C_IS_CHASED}},
    {COMMAND("Rest", "'who': 'a'")},
    {COMMAND("RestAndTalk", "'a': 'a', 'b': 'b'")},
    {COMMAND("Say", "'who': 'a'") ", 'with': {'line': 'Good morning'}"},
    {COMMAND("Search", "'who': 'a'"), {A_DROPS}},
    {A_SITS},
    {COMMAND("SitAndConverse", "'a': 'a', 'b': 'b'"), {A_SITS, B_SITS}},
    {COMMAND("Stand", "'who': 'a'"), {A_SITS}},
    {C_STEALS},
    {COMMAND("TendStall", "'who': 'seller'")},
    {COMMAND("WaitAt", "'who': 'a'") ", 'with': {'at': [8, 8]}", .is_endless = true},
    {COMMAND("Wander", "'who': 'a'")},
    {COMMAND("WanderAndTalk", "'a': 'a', 'b': 'b'")},
    {COMMAND("WanderTogether", "'leader': 'a', 'others': ['b', 'c']")},
    {COMMAND("Watch", "'star': 'a'"), .is_endless = true},
};

// Flags, relations, props, postures and who is held, as text to compare.
static const char *describe_state(void)
{
    Text text = {0};
    for (ObjectId object = 0; object < model_object_count(play.model); object++) {
        ObjectView view = view_object(play.sim, object, &play.arena);
        text_printf(&text, "\n%s: held %d, links %u,", model_object_name(play.model, object),
                    view.run_id != 0, view.link_count);
        for (uint32_t i = 0; i < view.state_count; i++) {
            text_printf(&text, " %s %g", view.state[i].key, view.state[i].value);
        }
        if (model_is_actor(play.model, object)) {
            ActorView actor = view_actor(play.sim, object);
            text_printf(&text, ", shows %d %d %d", (int)actor.prop, (int)actor.posture,
                        (int)actor.speech);
        }
    }
    uint32_t dropped_count = 0;
    view_dropped_props(play.sim, &play.arena, &dropped_count);
    const char *description =
        arena_printf(&play.arena, "%s\ndropped %u", text_string(&text), dropped_count);
    ARRAY_FREE(&text);
    return description;
}

// Nothing is given back twice: the records of one fact never repeat a value.
static void expect_no_repeats(void)
{
    json_t *last = json_object();
    size_t index;
    json_t *line;
    json_array_foreach (play.lines, index, line) {
        const char *key = json_string_value(json_object_get(line, "key"));
        if (key) {
            const char *fact = arena_printf(
                &play.arena, "%s.%s", json_string_value(json_object_get(line, "object")), key);
            if (json_equal(json_object_get(last, fact), json_object_get(line, "value"))) {
                cr_assert_fail("%s is set twice", fact);
            }
            json_object_set(last, fact, json_object_get(line, "value"));
        }
    }
    json_decref(last);
}

static void preempt(const char *lead, const char *level, const char *state_before,
                    const char *command)
{
    play_request(&play,
                 "{'op': 'command', 'event': 'Freeze', 'cast': {'who': '%s'}, 'level': '%s'}", lead,
                 level);
    play_until(&play, "{'kind': 'start', 'event': 'Freeze'}", 11);
    play_request(&play, "{'op': 'stop', 'actor': '%s'}", lead);
    play_tick(&play);
    // In its last tick, an event may have had nothing left to do.
    if (state_before && play_count(&play, "{'kind': 'end', 'outcome': 'preempted'}") > 0) {
        cr_assert_str_eq(describe_state(), state_before, "%s left%s\nbut found%s", command,
                         describe_state(), state_before);
    }
    expect_no_repeats();
}

static void show(const Showing *showing)
{
    play_reset(&play, 1);
    for (size_t i = 0; i < COUNT_OF(showing->preparations) && showing->preparations[i]; i++) {
        play_command(&play, showing->preparations[i]);
        play_until(&play, "{'kind': 'end', 'outcome': 'done'}", 100);
    }
    const char *state_before = describe_state();
    json_array_clear(play.lines);
    play_command(&play, showing->command);
    json_t *start = play_until(&play, "{'kind': 'start'}", 0.05);
    // The first role is never one that the event can do without.
    const char *lead = json_string_value(json_array_get(json_object_get(start, "holds"), 0));

    uint32_t ticks = showing->is_endless ? ENDLESS_TICKS : LONGEST_TICKS;
    for (; ticks > 0 && play_count(&play, "{'kind': 'end'}") == 0; ticks--) {
        Snapshot snapshot = sim_save(play.sim);
        size_t line_count = json_array_size(play.lines);
        preempt(lead, ticks % 2 ? "command" : "reflex", showing->is_for_keeps ? NULL : state_before,
                showing->command);
        while (json_array_size(play.lines) > line_count) {
            json_array_remove(play.lines, line_count);
        }
        sim_restore(play.sim, snapshot);
        free(snapshot.bytes);
        play_tick(&play);
    }
    cr_assert_eq(play_count(&play, "{'kind': 'end', 'outcome': 'done'}"), !showing->is_endless,
                 "%s", showing->command);
}

Test(library, each_event_gives_everything_back_whenever_it_is_preempted)
{
    cr_assert_eq(COUNT_OF(showings) + 1, play.model->authored_event_count, "an event is not shown");
    for (size_t i = 0; i < COUNT_OF(showings); i++) {
        show(&showings[i]);
    }
}
