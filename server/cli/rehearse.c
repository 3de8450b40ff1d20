#include "base/memory.h"
#include "base/ticks.h"
#include "cli/batch.h"
#include "cli/input.h"
#include "format/bounds.h"
#include "format/report/decimal.h"
#include "net/bounds.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <unistd.h>
#include <uv.h>

enum {
    USUAL_SEEDS = 20,
    LIMIT_SEEDS = 1000000,
    MOST_SEEDS_SHOWN = 10, // of one cause
};

typedef struct {
    uint32_t ticks;
    char *why; // NULL if the arc was done
} Showing;

typedef struct {
    const LoadedWorld *world;
    const Arc *arc;
    uint64_t first_seed;
    uint32_t count;
    uint32_t most_ticks;
    Showing *showings;
    atomic_uint played_count;
} Rehearsal;

// It ends just where `walkon run --arc` does.
static void play_seed(void *context, uint32_t number, uint32_t worker)
{
    (void)worker;
    Rehearsal *rehearsal = context;
    const LoadedWorld *world = rehearsal->world;
    Batch batch = {sim_create(world->model, world->terrain, rehearsal->first_seed + number, false)};
    Progress *progress = &batch.progress;
    bool is_playing = batch_play_arc(&batch, rehearsal->arc);
    while (is_playing && sim_ticks(batch.sim) < rehearsal->most_ticks) {
        sim_tick(batch.sim);
        progress_update(progress, batch.sim);
        is_playing = !progress_has_arc_ended(progress) &&
                     !progress_is_arc_stuck(progress, sim_ticks(batch.sim));
    }
    Text *why = &progress->arc.why;
    if (progress->arc.standing == STANDING_RUNNING) {
        text_printf(why, "it was still playing after %g s", ticks_to_seconds(sim_ticks(batch.sim)));
    }
    rehearsal->showings[number] =
        (Showing){sim_ticks(batch.sim),
                  progress->arc.standing == STANDING_DONE ? NULL : memory_strdup(text_string(why))};
    batch_free(&batch);
    uint32_t played = ++rehearsal->played_count;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, played < rehearsal->count ? "\r%u of %u seeds" : "\r\033[K", played,
                rehearsal->count);
    }
}

static const struct {
    const char *name;
    uint32_t percent;
} quantiles[] = {{"min", 0}, {"p10", 10}, {"median", 50}, {"p90", 90}, {"max", 100}};

static double quantile_s(const IdArray *ticks, size_t nth)
{
    return ticks_to_seconds(
        ticks->items[((uint64_t)(ticks->count - 1) * quantiles[nth].percent + 50) / 100]);
}

static void print_json(const Rehearsal *rehearsal, const IdArray *ticks)
{
    Writer out = {0};
    writer_begin_object(&out, NULL);
    writer_count(&out, "done", ticks->count);
    writer_begin_list(&out, "failed");
    for (uint32_t i = 0; i < rehearsal->count; i++) {
        if (rehearsal->showings[i].why) {
            writer_begin_object(&out, NULL);
            writer_count(&out, "seed", rehearsal->first_seed + i);
            writer_string(&out, "why", rehearsal->showings[i].why);
            writer_end_object(&out);
        }
    }
    writer_end_list(&out);
    if (ticks->count > 0) {
        writer_begin_object(&out, "seconds");
        for (size_t i = 0; i < COUNT_OF(quantiles); i++) {
            writer_decimal(&out, quantiles[i].name, quantile_s(ticks, i), DECIMAL_SECOND_PLACES);
        }
        writer_end_object(&out);
    }
    writer_end_object(&out);
    puts(text_string(&out.text));
    writer_free(&out);
}

static void print_causes(const Rehearsal *rehearsal)
{
    Names causes = {0};
    ARRAY(IdArray) seeds = {0};
    for (uint32_t i = 0; i < rehearsal->count; i++) {
        if (rehearsal->showings[i].why) {
            uint32_t cause = names_add(&causes, rehearsal->showings[i].why);
            ARRAY_RESIZE(&seeds, names_count(&causes));
            ARRAY_PUSH(&seeds.items[cause], i);
        }
    }
    for (uint32_t cause = 0; cause < seeds.count; cause++) {
        IdArray *own = &seeds.items[cause];
        printf("\n%u failed: %s\n  seed", own->count, names_get(&causes, cause));
        for (uint32_t i = 0; i < min_u32(own->count, MOST_SEEDS_SHOWN); i++) {
            printf("%s %" PRIu64, i ? "," : "", rehearsal->first_seed + own->items[i]);
        }
        puts(own->count > MOST_SEEDS_SHOWN ? " and more" : "");
        ARRAY_FREE(own);
    }
    ARRAY_FREE(&seeds);
    names_free(&causes);
}

static void print_words(const Rehearsal *rehearsal, const IdArray *ticks)
{
    printf("'%s' was done on %u of %u seeds.\n", rehearsal->arc->name, ticks->count,
           rehearsal->count);
    for (size_t i = 0; ticks->count > 0 && i < COUNT_OF(quantiles); i++) {
        printf("%s%s %.1f%s", i ? ", " : "Seconds: ", quantiles[i].name, quantile_s(ticks, i),
               i + 1 == COUNT_OF(quantiles) ? ".\n" : "");
    }
    print_causes(rehearsal);
    if (ticks->count < rehearsal->count) {
        puts("\n'walkon run' with --seed plays any of them again.");
    }
}

static void rehearse_arc(Rehearsal *rehearsal, uint32_t thread_count, bool as_json)
{
    rehearsal->showings = MEMORY_NEW(Showing, rehearsal->count);
    Workers *workers = workers_create(thread_count);
    workers_run(workers, play_seed, rehearsal, rehearsal->count);
    workers_free(workers);

    IdArray ticks = {0};
    for (uint32_t i = 0; i < rehearsal->count; i++) {
        if (!rehearsal->showings[i].why) {
            ARRAY_PUSH(&ticks, rehearsal->showings[i].ticks);
        }
    }
    array_sort_ids(&ticks);
    (as_json ? print_json : print_words)(rehearsal, &ticks);
    for (uint32_t i = 0; i < rehearsal->count; i++) {
        free(rehearsal->showings[i].why);
    }
    free(rehearsal->showings);
    ARRAY_FREE(&ticks);
}

static ExitCode rehearse(const Invocation *invocation)
{
    double count = USUAL_SEEDS;
    double first_seed = 1;
    double seconds = BATCH_LONGEST_WAIT_SECONDS;
    double threads = min_u32(uv_available_parallelism(), LIMIT_THREADS);
    if (!cli_whole(invocation, "--seeds", 1, LIMIT_SEEDS, &count) ||
        !cli_whole(invocation, "--first-seed", 0, LARGEST_SEED - LIMIT_SEEDS, &first_seed) ||
        !cli_number(invocation, "--seconds", 1, LIMIT_SECONDS, &seconds) ||
        !cli_whole(invocation, "--threads", 1, LIMIT_THREADS, &threads)) {
        return EXIT_BAD_USAGE;
    }
    if (!cli_flag(invocation, "--arc")) {
        return cli_misuse(&cli_rehearse, "say which arc, with --arc NAME");
    }
    LoadedWorld world;
    Rehearsal rehearsal = {&world, NULL, (uint64_t)first_seed, (uint32_t)count,
                           ticks_from_seconds(seconds)};
    if (input_load_world(invocation->operands.items[0], LOAD_FITTING_THREADS, &world)) {
        rehearsal.arc = input_find_arc(world.model, cli_flag(invocation, "--arc"));
    }
    if (rehearsal.arc) {
        rehearse_arc(&rehearsal, (uint32_t)threads, cli_flag(invocation, "--json"));
    }
    load_free(&world);
    return rehearsal.arc ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_rehearse = {
    .name = "rehearse",
    .operands = "WORLD.json --arc NAME",
    .summary = "Play an arc on many seeds, and say how often it is done",
    .details =
        "Each seed is played as 'walkon run --arc --seed' would. It prints how many were done,\n"
        "the spread of their length in simulated seconds, and the cause of each failure.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {"--arc", "NAME", "The arc to play."},
            {"--seeds", "N", "How many seeds. By default 20."},
            {"--first-seed", "N", "The first of them. By default 1."},
            {"--seconds", "N", "Count a longer run as failed. By default 3600."},
            {"--threads", "N", "Seeds to play at once. By default one for each core."},
            {"--json", NULL, "Print {\"done\", \"failed\": [{\"seed\", \"why\"}], \"seconds\"}."},
        },
    .run = rehearse,
};
