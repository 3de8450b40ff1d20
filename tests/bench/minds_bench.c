// 10,000 wanderers on one thread, without and with 50 reactions and 1,000 episodes; and then a
// warning shot among them.
#include "measure.h"
#include "table.h"

#include "base/ticks.h"
#include "format/world_file.h"
#include "sim/view_mind.h"

#include <stdio.h>

#define HEADING                                                                         \
    "World                      |Mean tick, ms|p99, ms|Ratio|Walking, %|Rules begun a " \
    "second|Round, s"
#define SHOT_HEADING "Heard by|Reflexes in the next tick|Longest tick, ms"
#define WALKING_MPS 0.2f

enum {
    ACTORS = 10000,
    TRAITS = 10,
    REACTIONS = 50,
    EPISODES = 1000,
    MOTIVES = 20,
    WARM_UP_TICKS = 10 * TICKS_PER_SECOND,
    MEASURED_TICKS = 40 * TICKS_PER_SECOND,
};

// JSON with single quotes. The shot reaches about 2,000, as wanderers crowd the middle.
static const char common[] =
    "'walkon': 1, 'ground': {'size': [141, 141]},"
    "'zones': {'west': {'polygon': [[0, 0], [70, 0], [70, 141], [0, 141]]}},"
    "'objects': {'guard': {'type': 'actor', 'at': [70, 70]}, 'p': {'type': 'person', 'count': "
    "9999}},"
    "'events': {'Roam': {'roles': {'who': 'actor'}, 'do': 'who: wander'},"
    "'Stroll': {'roles': {'who': 'actor'}, 'do': {'for': '10s..30s', 'do': 'who: wander'}},"
    "'Pause': {'roles': {'who': 'actor'}, 'do': 'who: play think 1s'},"
    "'Glare': {'roles': {'who': 'actor', 'at': 'passive actor'}, 'do': ['who: face at', 'wait "
    "1s']},"
    "'Wave': {'roles': {'who': 'actor'}, 'do': 'who: play wave 1s', 'seen': {'change': {'t0': "
    "-0.2}}},"
    "'Duck': {'roles': {'who': 'actor'}, 'do': 'who: play cower 2s'},"
    "'Shoot': {'roles': {'who': 'actor'}, 'do': 'wait 1s', 'seen': {'heard': 21.5, 'change': "
    "{'t1': 0.5}}}}";

static void write_reaction(Text *text, uint32_t number, Random *random)
{
    static const char *const glare = "'event': 'Glare', 'cast': {'who': 'self', 'at': 'other'}";
    uint32_t own = random_below(random, TRAITS);
    uint32_t theirs = random_below(random, TRAITS);
    text_printf(text, ", 'r%u': {'for': 'person', 'cooldown': '60s', 'when': ['self.t%u > 0.9', ",
                number, own);
    switch (number % 5) {
    case 0:
        text_printf(text, "'sees(self, other)', 'opinion(self, other, t%u) < 0.01'], %s}", theirs,
                    glare);
        break;
    case 1:
        text_printf(text, "'near(self, other, 1.5)', 'other.t%u > self.t%u'], %s}", theirs, own,
                    glare);
        break;
    case 2:
        text_printf(text, "'remembers(self, other, Wave, 5s)'], %s}", glare);
        break;
    case 3:
        text_printf(text, "'other.t%u > 0.5'], 'on': 'Wave', %s}", theirs, glare);
        break;
    default:
        text_printf(text, "'self.t%u > 0.9', 'idle(self)'], 'event': 'Wave'}", (own + 1) % TRAITS);
        break;
    }
}

// Each suits about one actor in fifty.
static void write_episode(Text *text, uint32_t number, Random *random)
{
    static const char *const extras[] = {"",
                                         "",
                                         "",
                                         "",
                                         ", 'time >= 12:00'",
                                         ", 'time < 08:00'",
                                         ", 'inside(self, west)'",
                                         ", 'other.t0 > 0.98'"};
    uint32_t first = random_below(random, TRAITS);
    double low = random_between(random, 0, 0.96);
    text_printf(text,
                "%s'e%u': {'for': 'person', 'motive': 'm%u', 'level': '%s', 'cooldown': '120s',"
                "'when': ['self.t%u > %.3f', 'self.t%u < %.3f', 'self.t%u > 0.5'%s],"
                "'tree': {'before': 'Pause', 'and': ['Stroll', {'or': ['Stroll', 'Pause']}], "
                "'after': 'Pause'}}",
                number ? ", " : "", number, number % MOTIVES, number % 4 ? "individual" : "social",
                first, low, first, low + 0.04,
                (first + 1 + random_below(random, TRAITS - 1)) % TRAITS,
                extras[random_below(random, COUNT_OF(extras))]);
}

static void write_rules(Text *text)
{
    Random random = random_stream(1, "minds", "rules");
    text_printf(text,
                ", 'reactions': {'duck': {'on': 'Shoot', 'level': 'reflex', 'event': 'Duck'}");
    for (uint32_t i = 1; i < REACTIONS; i++) {
        write_reaction(text, i, &random);
    }
    text_printf(text, "}, 'episodes': {");
    for (uint32_t i = 0; i < EPISODES; i++) {
        write_episode(text, i, &random);
    }
    text_printf(text, "}");
}

static Model *compile(bool has_rules)
{
    Text text = {0};
    text_printf(&text, "{%s, 'types': {'person': {'is': 'actor', 'routine': 'Roam', 'state': {",
                common);
    for (int i = 0; i < TRAITS; i++) {
        text_printf(&text, "%s't%d': {'between': [0, 1]}", i ? ", " : "", i);
    }
    text_printf(&text, "}, 'motives': [");
    for (int i = 0; i < MOTIVES; i++) {
        text_printf(&text, "%s'm%d'", i ? ", " : "", i);
    }
    text_printf(&text, "]}}");
    if (has_rules) {
        write_rules(&text);
    }
    text_printf(&text, "}");
    for (char *quote = text.items; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Faults faults = {0};
    Model *model = world_load("minds", text.items, text.count, &faults);
    faults_print(&faults, stderr);
    faults_free(&faults);
    ARRAY_FREE(&text);
    return model;
}

static double time_tick_ms(Sim *sim)
{
    double start_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
    sim_tick(sim);
    return (measure_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / 1e6;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double walking_percent(const Sim *sim)
{
    uint32_t count = 0;
    for (ObjectId actor = 0; actor < ACTORS; actor++) {
        count += vec2_length(view_actor(sim, actor).velocity) > WALKING_MPS;
    }
    return 100.0 * count / ACTORS;
}

// In a second of its own, so that the trace costs the timed ticks nothing.
static uint32_t count_rules_begun(Sim *sim)
{
    Trace *trace = sim_trace(sim);
    trace->is_on = true;
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        sim_tick(sim);
    }
    uint32_t count = 0;
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        count += record->kind == TRACE_EPISODE ? strcmp(record->outcome, "begun") == 0
                                               : record->rule && !record->rule->is_episode;
    }
    trace_clear(trace);
    trace->is_on = false;
    return count;
}

typedef struct {
    Model *model;
    Terrain *terrain;
    Sim *sim;
    double times_ms[MEASURED_TICKS];
    double mean_ms;
} Subject;

// The worlds take turns of a second, so that whatever else the machine does hits both alike.
static void time_in_turns(Subject subjects[2])
{
    for (int first = -WARM_UP_TICKS; first < MEASURED_TICKS; first += TICKS_PER_SECOND) {
        for (Subject *subject = subjects; subject < subjects + 2; subject++) {
            for (int tick = first; tick < first + TICKS_PER_SECOND; tick++) {
                double spent_ms = time_tick_ms(subject->sim);
                subject->times_ms[tick < 0 ? 0 : tick] = spent_ms;
                subject->mean_ms += tick < 0 ? 0 : spent_ms / MEASURED_TICKS;
            }
        }
    }
}

static void print_row(Subject *subject, const char *name, double baseline_ms)
{
    qsort(subject->times_ms, MEASURED_TICKS, sizeof *subject->times_ms, compare_times);
    table_row(HEADING, "%s|%.2f|%.2f|%.2f|%.0f|%u|%.2f", name, subject->mean_ms,
              subject->times_ms[MEASURED_TICKS * 99 / 100], subject->mean_ms / baseline_ms,
              walking_percent(subject->sim), count_rules_begun(subject->sim),
              ticks_to_seconds(view_round_ticks(subject->sim)));
}

static void measure_shot(Sim *sim)
{
    const Model *model = sim_model(sim);
    EventId shoot = names_find(&model->event_names, "Shoot");
    Binding guard = {0, value_object(names_find(&model->object_names, "guard")), .variable = NONE};
    Command command = {COMMAND_EVENT, .order = {shoot, &guard, 1}, .level = LEVEL_COMMAND};
    uint32_t ticket = NONE;
    Text why = {0};
    sim_command(sim, &command, &ticket, &why);
    ARRAY_FREE(&why);

    sim_trace(sim)->is_on = true;
    uint32_t shot_tick = sim_ticks(sim) + 1;
    double longest_ms = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        longest_ms = fmax(longest_ms, time_tick_ms(sim));
    }
    uint32_t witness_count = 0;
    uint32_t reflex_count = 0;
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        bool is_next = record->tick == shot_tick + 1;
        witness_count += is_next && record->kind == TRACE_WITNESS && record->event == shoot;
        reflex_count += is_next && record->kind == TRACE_START && record->level == LEVEL_REFLEX;
    }
    printf("\n");
    table_begin(SHOT_HEADING);
    table_row(SHOT_HEADING, "%u|%u|%.1f", witness_count, reflex_count, longest_ms);
}

int main(void)
{
    Subject subjects[2] = {{compile(false)}, {compile(true)}};
    for (Subject *subject = subjects; subject < subjects + 2; subject++) {
        const char *why = NULL;
        subject->terrain = terrain_build(&subject->model->ground, NULL, &why);
        subject->sim = sim_create(subject->model, subject->terrain, 1, false);
    }
    time_in_turns(subjects);
    table_begin(HEADING);
    print_row(&subjects[0], "Without", subjects[0].mean_ms);
    print_row(&subjects[1], "With reactions and episodes", subjects[0].mean_ms);
    measure_shot(subjects[1].sim);
    for (Subject *subject = subjects; subject < subjects + 2; subject++) {
        sim_free(subject->sim);
        terrain_free(subject->terrain);
        model_free(subject->model);
    }
    return 0;
}
