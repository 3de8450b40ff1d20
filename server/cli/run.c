#include "base/ticks.h"
#include "cli/batch.h"
#include "cli/input.h"
#include "format/bounds.h"
#include "net/host/bounds.h"

typedef struct {
    double seconds;
    double seed;
    uint32_t thread_count;
} Numbers;

static bool play_named_arc(Batch *batch, const char *name)
{
    const Arc *arc = input_find_arc(sim_model(batch->sim), name);
    return arc && batch_play_arc(batch, arc);
}

static Until choose_ending(const Invocation *invocation)
{
    if (cli_flag(invocation, "--seconds")) {
        return UNTIL_TICK;
    }
    if (cli_flag(invocation, "--arc")) {
        return UNTIL_ARC_ENDS;
    }
    return cli_flag(invocation, "--script") ? UNTIL_SCRIPT_ENDS : UNTIL_TICK;
}

// Outputs are opened last, so that a mistake in the rest leaves the old ones as they were.
static bool prepare(Batch *batch, const Invocation *invocation)
{
    const char *arc = cli_flag(invocation, "--arc");
    const char *script = cli_flag(invocation, "--script");
    const char *trace = cli_flag(invocation, "--trace");
    const char *tracks = cli_flag(invocation, "--tracks");
    const char *taken[] = {invocation->operands.items[0], script, trace, tracks};
    bool has_script = !script || script_load(&batch->script, script, sim_model(batch->sim));
    bool has_arc = !arc || play_named_arc(batch, arc);
    return has_script && has_arc && output_open(&batch->trace, trace, taken, COUNT_OF(taken) - 2) &&
           output_open(&batch->tracks, tracks, taken, COUNT_OF(taken) - 1) &&
           output_open(&batch->take, cli_flag(invocation, "--take"), taken, COUNT_OF(taken));
}

static bool simulate(const Invocation *invocation, const LoadedWorld *world, Numbers numbers)
{
    uint64_t seed = cli_flag(invocation, "--seed") ? (uint64_t)numbers.seed : world->model->seed;
    Arena arena = {0};
    Batch batch = {
        .sim = load_create_sim(world, seed),
        .until = choose_ending(invocation),
        .last_tick = ticks_from_seconds(numbers.seconds),
        .world = input_stem(invocation->operands.items[0], &arena),
        .seed = seed,
    };
    sim_use_vectors(batch.sim, !cli_flag(invocation, "--scalar"));
    bool has_run = prepare(&batch, invocation) && batch_run(&batch);
    if (has_run) {
        batch_print_result(&batch);
    }
    batch_free(&batch);
    arena_free(&arena);
    return has_run;
}

static ExitCode run(const Invocation *invocation)
{
    Numbers numbers = {.seconds = BATCH_IDLE_SECONDS};
    if (!cli_number(invocation, "--seconds", 0, LIMIT_SECONDS, &numbers.seconds) ||
        !cli_whole(invocation, "--seed", 0, LARGEST_WHOLE, &numbers.seed) ||
        !input_thread_count(invocation, &numbers.thread_count)) {
        return EXIT_BAD_USAGE;
    }
    if (cli_is_standard_stream(cli_flag(invocation, "--trace")) &&
        cli_is_standard_stream(cli_flag(invocation, "--tracks"))) {
        return cli_misuse(&cli_run, "--trace and --tracks cannot both go to standard output");
    }
    if (cli_is_standard_stream(cli_flag(invocation, "--take"))) {
        return cli_misuse(&cli_run,
                          "--take needs a file, since the result goes to standard output");
    }
    LoadedWorld world;
    bool has_run = input_load_world(invocation->operands.items[0], numbers.thread_count, &world) &&
                   simulate(invocation, &world, numbers);
    load_free(&world);
    return has_run ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_run = {
    .name = "run",
    .operands = "WORLD.json",
    .summary = "Simulate a world flat out, with no network",
    .details =
        "Prints one JSON object: ticks, actors, hash (of the final state), arc (done,\n"
        "blocked, aborted, running or null), why (if it is blocked or aborted) and tick_ms.\n"
        "\n"
        "Without --seconds it runs until the --arc ends or has been blocked for 10 s with the\n"
        "--script over; else until all that the --script started is over, and 10 s\n"
        "after any walk or gesture; else for 60 s. It waits for an end no longer than 3600 s\n"
        "after the last request. All of these are simulated seconds.\n"
        "\n"
        "As a FILE, - is standard input or output.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {"--arc", "NAME", "Play this arc from the start."},
            {"--seconds", "N", "Simulate exactly this long."},
            {"--seed", "N", "Use this seed in place of the world's."},
            {"--script", "FILE",
             "Read requests as JSON Lines, each with its time:\n"
             "{\"t\": 2, \"op\": \"play_arc\", \"arc\": \"theft\"}"},
            {"--trace", "FILE", "Write what happens, as JSON Lines."},
            {"--tracks", "FILE", "Write every actor's place at every tick, as CSV."},
            {"--take", "FILE", "Write all that is seen and happens, as a take."},
            INPUT_THREADS_FLAG,
            {"--scalar", NULL, "Do without vector instructions. The result is the same."},
        },
    .run = run,
};
