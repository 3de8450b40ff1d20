#include "base/ticks.h"
#include "cli/input.h"
#include "format/bounds.h"
#include "net/host/bounds.h"
#include "rehearsal/progress.h"
#include "rehearsal/rehearsal.h"
#include "rehearsal/summary.h"

#include <stdatomic.h>
#include <unistd.h>
#include <uv.h>

enum {
    LIMIT_SEEDS = 1000000
};

static bool show_progress(void *shown_count, uint32_t played_count, uint32_t seed_count)
{
    if (atomic_exchange((atomic_uint *)shown_count, played_count) != played_count) {
        fprintf(stderr, "\r%u of %u seeds", played_count, seed_count);
    }
    return true;
}

static void print_review(const Review *review, bool as_json)
{
    Writer out = {0};
    if (as_json) {
        writer_begin_object(&out, NULL);
        summary_write(&out, review);
        writer_end_object(&out);
        writer_end_line(&out);
    } else {
        summary_tell(&out.text, review);
    }
    fputs(text_string(&out.text), stdout);
    if (!as_json && review->failures.count > 0) {
        puts("\n'walkon run' with --seed plays any of them again.");
    }
    writer_free(&out);
}

static void rehearse_arc(Rehearsal rehearsal, bool as_json)
{
    atomic_uint shown_count = NONE;
    rehearsal.listener = isatty(STDERR_FILENO) ? show_progress : NULL;
    rehearsal.context = &shown_count;
    Review review = rehearsal_run(&rehearsal);
    if (rehearsal.listener) {
        fputs("\r\033[K", stderr);
    }
    print_review(&review, as_json);
    review_free(&review);
}

static ExitCode rehearse(const Invocation *invocation)
{
    double count = REHEARSAL_USUAL_SEEDS;
    double first_seed = 1;
    double seconds = PROGRESS_LONGEST_WAIT_SECONDS;
    double threads = min_u32(uv_available_parallelism(), LIMIT_THREADS);
    if (!cli_whole(invocation, "--seeds", 1, LIMIT_SEEDS, &count) ||
        !cli_whole(invocation, "--first-seed", 0, LARGEST_WHOLE - LIMIT_SEEDS, &first_seed) ||
        !cli_number(invocation, "--seconds", 1, LIMIT_SECONDS, &seconds) ||
        !cli_whole(invocation, "--threads", 1, LIMIT_THREADS, &threads)) {
        return EXIT_BAD_USAGE;
    }
    if (!cli_flag(invocation, "--arc")) {
        return cli_misuse(&cli_rehearse, "say which arc, with --arc NAME");
    }
    LoadedWorld world;
    const Arc *arc = input_load_world(invocation->operands.items[0], LOAD_FITTING_THREADS, &world)
                         ? input_find_arc(world.model, cli_flag(invocation, "--arc"))
                         : NULL;
    if (arc) {
        rehearse_arc((Rehearsal){world.model, world.terrain, arc, (uint64_t)first_seed,
                                 (uint32_t)count, ticks_from_seconds(seconds), (uint32_t)threads},
                     cli_flag(invocation, "--json"));
    }
    load_free(&world);
    return arc ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_rehearse = {
    .name = "rehearse",
    .operands = "WORLD.json --arc NAME",
    .summary = "Play an arc on many seeds, and say how often it is done",
    .details =
        "Each seed is played as 'walkon run --arc --seed' would. It prints how many were done,\n"
        "the spread of their length in simulated seconds, when each beat was over, how late\n"
        "the pinned steps were, and the cause of each failure.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {"--arc", "NAME", "The arc to play."},
            {"--seeds", "N", "How many seeds. By default 20."},
            {"--first-seed", "N", "The first of them. By default 1."},
            {"--seconds", "N", "Count a longer run as failed. By default 3600."},
            {"--threads", "N", "Seeds to play at once. By default one for each core."},
            {"--json", NULL,
             "Print {\"done\", \"failed\": [{\"seed\", \"why\"}], \"seconds\", ...}."},
        },
    .run = rehearse,
};
