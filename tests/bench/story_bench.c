// The planner in worlds: completing arcs in the city, and repairing the bank's heist as a seeded
// player meddles with it, beside planning afresh from the same state. Times are processor time.
#include "clock.h"
#include "plan_check.h"
#include "table.h"

#include "base/ticks.h"
#include "direct/arc/plans.h"
#include "direct/arc/rewrite.h"
#include "format/request.h"
#include "format/world_file.h"
#include "sim/internal.h"
#include "worlds/embedded.h"

#define CITY_HEADING \
    "Arc in the city                 |Steps added|In all, ms|Ticks|Longest slice, ms"
#define BANK_HEADING                                                                               \
    "Outcome      |Count|Median, ms|p99, ms|Steps kept, %|Afresh: median, ms|p99, ms|Steps kept, " \
    "%"

enum {
    INTERFERENCES = 1000,
    MOST_LULL_TICKS = 25 * TICKS_PER_SECOND,
    MOST_ERRAND_TICKS = 40 * TICKS_PER_SECOND,
    UNHARMED = PLAN_CLEARED + 1,
    ALL,
};

typedef struct {
    Model *model;
    Terrain *terrain;
    FILE *validator;
} Example;

typedef ARRAY(double) Times;

typedef struct {
    Times times_ms;
    uint32_t kept_count;
} Side;

typedef struct {
    Side mended;
    Side afresh;
    uint32_t step_count; // that the planner had, and that were yet to end
} Row;

static Example example_open(const char *name)
{
    Example example = {.validator = validator_open("plan_check.mjs", name)};
    for (size_t i = 0; i < embedded_example_count; i++) {
        if (strcmp(embedded_examples[i].name, name) == 0) {
            Faults faults = {0};
            example.model =
                world_load(name, embedded_examples[i].bytes, embedded_examples[i].size, &faults);
            faults_free(&faults);
        }
    }
    assert(example.model);
    const char *why = NULL;
    example.terrain = terrain_build(&example.model->ground, NULL, &why);
    return example;
}

static bool example_close(Example *example)
{
    terrain_free(example->terrain);
    model_free(example->model);
    return validator_close(example->validator);
}

static bool give(Sim *sim, Command command)
{
    uint32_t ticket = NONE;
    Text why = {0};
    bool is_accepted = sim_command(sim, &command, &ticket, &why) == VERDICT_ACCEPTED;
    ARRAY_FREE(&why);
    return is_accepted;
}

static double now_ms(void)
{
    return measure_ns(CLOCK_THREAD_CPUTIME_ID) / 1e6;
}

// What the planner has yet to do, a tick's worth at a time. Returns the time of each slice.
static Times let_plan(Sim *sim)
{
    Times slices = {0};
    Telling *telling = sim->arcs.tellings;
    // A player's taking of an actor would otherwise be seen some ticks later.
    telling->plan.is_stirred |= !plans_are_pending(&sim->arcs, telling);
    do {
        double start_ms = now_ms();
        plans_review(&sim->arcs);
        ARRAY_PUSH(&slices, now_ms() - start_ms);
    } while (telling->plan.is_repairing);
    sim_spread_news(sim);
    return slices;
}

static double sum_of(const Times *times)
{
    double sum = 0;
    ARRAY_EACH (const double, time, times) {
        sum += *time;
    }
    return sum;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(Times *times, double share)
{
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    return times->items[min_u32((uint32_t)(share * times->count), times->count - 1)];
}

// The order is the one that the arc plays by.
static void validate(Sim *sim, FILE *validator)
{
    const Telling *telling = sim->arcs.tellings;
    Storyline storyline = rewrite_read(&sim->arcs, telling);
    ARRAY_EACH (StoryStep, step, &storyline.steps) {
        Stretch waits = telling->steps.items[step->id].waits;
        uint32_t *places = ARENA_NEW(&storyline.arena, uint32_t, waits.count);
        for (uint32_t i = 0; i < waits.count; i++) {
            places[i] = story_steps_find(&storyline.steps, telling->waits.items[waits.first + i]);
        }
        step->waits = (StepIds){places, waits.count};
    }
    plan_check_send(validator, &storyline, telling_word(telling, telling->head.name));
    storyline_free(&storyline);
}

static void complete_in_city(const Example *city, const char *title, const char *arc)
{
    Sim *sim = sim_create(city->model, city->terrain, city->model->seed, false);
    json_t *request = json_pack("{ss so}", "op", "play_arc", "arc", json_loads(arc, 0, NULL));
    Arena arena = {0};
    Faults faults = {0};
    Command command;
    if (!request_compile(city->model, request, &arena, &command, &faults) || !give(sim, command)) {
        faults_print(&faults, stderr);
        exit(EXIT_FAILURE);
    }
    Times slices = let_plan(sim);
    const Telling *telling = sim->arcs.tellings;
    Text added = {0};
    if (telling->plan.trouble[0]) {
        text_printf(&added, "%s", plan_outcome_names[telling->plan.outcome]);
    } else {
        text_printf(&added, "%u", telling->steps.count - telling->head.authored_count);
        validate(sim, city->validator);
    }
    table_row(CITY_HEADING, "%s|%s|%.1f|%u|%.1f", title, text_string(&added), sum_of(&slices),
              slices.count, quantile(&slices, 1));
    ARRAY_FREE(&added);
    ARRAY_FREE(&slices);
    arena_free(&arena);
    json_decref(request);
    sim_free(sim);
}

static bool bench_city(void)
{
    Example city = example_open("city");
    table_begin(CITY_HEADING);
    complete_in_city(
        &city, "A talk on a bench, then a chase",
        "{\"steps\": {\"chat\": {\"beat\": 1, \"event\": \"SitAndConverse\", \"cast\": "
        "{\"a\": \"hero\", \"b\": \"friend\"}}, \"chase\": {\"beat\": 2, \"event\": "
        "\"Chase\", \"cast\": {\"hero\": \"hero\", \"friend\": \"friend\"}}}}");
    complete_in_city(&city, "Only the ending: Recover, uncast",
                     "{\"steps\": {\"end\": {\"event\": \"Recover\"}}}");
    complete_in_city(&city, "A goal that nothing brings about", "{\"goal\": \"hero.has_loot\"}");
    return example_close(&city);
}

static bool is_unended(const ToldStep *step)
{
    return step->is_planned && step->status < STEP_DONE;
}

static uint32_t count_kept(const StorySteps *before, const StorySteps *after)
{
    uint32_t count = 0;
    ARRAY_EACH (const StoryStep, old, before) {
        bool is_kept = false;
        ARRAY_EACH (const StoryStep, step, after) {
            is_kept |= old->is_planned && step->is_planned &&
                       step->order.event == old->order.event &&
                       picks_are_same(&step->picks, &old->picks);
        }
        count += is_kept;
    }
    return count;
}

static double plan_afresh(Sim *sim, const StorySteps *before, uint32_t *kept_count)
{
    double start_ms = now_ms();
    Storyline storyline = rewrite_read(&sim->arcs, sim->arcs.tellings);
    story_steps_drop_planned(&storyline.steps);
    Repair repair = {0};
    repair_begin(&repair, OCCASION_PROGRESS, LIMIT_STORY_EFFORT);
    while (!repair_run(&repair, &storyline, LIMIT_STORY_EFFORT)) {
    }
    double time_ms = now_ms() - start_ms;
    *kept_count = count_kept(before, &storyline.steps);
    repair_free(&repair);
    storyline_free(&storyline);
    return time_ms;
}

static void measure_repair(Sim *sim, FILE *validator, Row *rows)
{
    const Telling *telling = sim->arcs.tellings;
    Storyline before = rewrite_read(&sim->arcs, telling);
    uint32_t kept_afresh = 0;
    double afresh_ms = plan_afresh(sim, &before.steps, &kept_afresh);
    uint32_t serial = telling->plan.serial;
    Times slices = let_plan(sim);
    Storyline after = rewrite_read(&sim->arcs, telling);
    uint32_t outcome = telling->plan.serial == serial ? UNHARMED : telling->plan.outcome;
    Row *both[] = {&rows[outcome], &rows[ALL]};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        ARRAY_PUSH(&both[i]->mended.times_ms, sum_of(&slices));
        ARRAY_PUSH(&both[i]->afresh.times_ms, afresh_ms);
        both[i]->mended.kept_count += count_kept(&before.steps, &after.steps);
        both[i]->afresh.kept_count += kept_afresh;
        both[i]->step_count += count_kept(&before.steps, &before.steps);
    }
    if (!telling->plan.trouble[0]) {
        validate(sim, validator);
    }
    ARRAY_FREE(&slices);
    storyline_free(&before);
    storyline_free(&after);
}

static bool is_going_on(const Sim *sim)
{
    const Telling *telling = sim->arcs.tellings;
    return telling->head.status == ARC_RUNNING && !telling->plan.trouble[0];
}

// Takes over someone whom the plan has cast.
static bool possess_one(Sim *sim, Random *random)
{
    const Telling *telling = sim->arcs.tellings;
    const ToldStep *step = &telling->steps.items[random_below(random, telling->steps.count)];
    ObjectId object = step->picks.items[random_below(random, step->picks.count)].object;
    return is_unended(step) && step->picks.count > 0 && model_is_actor(sim_model(sim), object) &&
           give(sim, (Command){COMMAND_POSSESS, .player = 1, .object = object});
}

// Has any event of the players' menu that changes something played, and waits for its end.
static bool command_one(Sim *sim, Random *random)
{
    const Model *model = sim_model(sim);
    EventId event = random_below(random, model->authored_event_count);
    if (!model->events[event].menu || model->events[event].post_count == 0 ||
        !give(sim,
              (Command){COMMAND_EVENT, .order = {event}, .level = LEVEL_COMMAND, .object = NONE})) {
        return false;
    }
    for (uint32_t tick = 0; sim->players.open_count > 0 && tick < MOST_ERRAND_TICKS; tick++) {
        sim_tick(sim);
    }
    return sim->players.open_count == 0;
}

static void meddle_with_heist(const Example *bank, uint64_t seed, Row *rows)
{
    const Model *model = bank->model;
    Sim *sim = sim_create(model, bank->terrain, seed, false);
    Random random = random_stream(seed, "player", "meddling");
    give(sim, (Command){COMMAND_PLAY_ARC, &model->arcs[names_find(&model->arc_names, "heist")]});
    while (is_going_on(sim) && rows[ALL].mended.times_ms.count < INTERFERENCES) {
        for (uint32_t lull = 1 + random_below(&random, MOST_LULL_TICKS); lull > 0; lull--) {
            sim_tick(sim);
        }
        bool is_possession = random_below(&random, 4) == 0;
        bool has_meddled = false;
        for (uint32_t i = 0; !has_meddled && is_going_on(sim) && i < model->authored_event_count;
             i++) {
            has_meddled = is_possession ? possess_one(sim, &random) : command_one(sim, &random);
        }
        if (has_meddled && is_going_on(sim) && !sim->arcs.tellings->plan.is_repairing) {
            measure_repair(sim, bank->validator, rows);
        }
    }
    sim_free(sim);
}

static void print_row(const char *title, Row *row)
{
    double percent = 100.0 / max_u32(row->step_count, 1);
    table_row(BANK_HEADING, "%s|%u|%.2f|%.2f|%.0f|%.2f|%.2f|%.0f", title,
              row->mended.times_ms.count, quantile(&row->mended.times_ms, 0.5),
              quantile(&row->mended.times_ms, 0.99), percent * row->mended.kept_count,
              quantile(&row->afresh.times_ms, 0.5), quantile(&row->afresh.times_ms, 0.99),
              percent * row->afresh.kept_count);
    ARRAY_FREE(&row->mended.times_ms);
    ARRAY_FREE(&row->afresh.times_ms);
}

static bool bench_bank(void)
{
    Example bank = example_open("bank");
    Row rows[ALL + 1] = {0};
    for (uint64_t seed = 1; rows[ALL].mended.times_ms.count < INTERFERENCES; seed++) {
        meddle_with_heist(&bank, seed, rows);
    }
    table_begin(BANK_HEADING);
    for (uint32_t i = 0; i <= ALL; i++) {
        if (rows[i].mended.times_ms.count > 0) {
            print_row(i == ALL        ? "All"
                      : i == UNHARMED ? "unharmed"
                                      : plan_outcome_names[i],
                      &rows[i]);
        }
    }
    return example_close(&bank);
}

int main(void)
{
    bool is_city_valid = bench_city();
    return bench_bank() && is_city_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
