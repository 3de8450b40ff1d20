#include "cli/runner.h"

#include "base/ticks.h"
#include "cli/cli.h"
#include "format/report/report.h"

#include <uv.h>

enum {
    MILLISECOND_PLACES = 6,
    TAIL_PERCENT = 99,
};

bool runner_play_arc(Runner *runner, const Arc *arc)
{
    Command command = {.kind = COMMAND_PLAY_ARC, .arc = arc};
    uint32_t ticket = NONE;
    Text why = {0};
    runner->is_arc_chosen = sim_command(runner->sim, &command, &ticket, &why) == VERDICT_ACCEPTED;
    if (runner->is_arc_chosen) {
        progress_watch_arc(&runner->progress, arc->name);
    } else {
        cli_complain("cannot play '%s': %s", arc->name, text_string(&why));
    }
    ARRAY_FREE(&why);
    return runner->is_arc_chosen;
}

static void give_cue(Runner *runner, const Cue *cue)
{
    uint32_t ticket = NONE;
    Text why = {0};
    if (sim_command(runner->sim, &cue->command, &ticket, &why) != VERDICT_ACCEPTED) {
        script_report_refusal(&runner->script, cue, text_string(&why));
    } else if (cue->command.kind == COMMAND_EVENT) {
        progress_watch_command(&runner->progress, ticket);
    } else if (cue->command.kind == COMMAND_PLAY_ARC && !runner->is_arc_chosen) {
        progress_watch_arc(&runner->progress, cue->command.arc->name);
    }
    ARRAY_FREE(&why);
}

static bool has_cues_left(const Runner *runner)
{
    return runner->next_cue < runner->script.cues.count;
}

static void tick(Runner *runner)
{
    uint64_t start_ns = uv_hrtime();
    const Cue *cues = runner->script.cues.items;
    while (has_cues_left(runner) && cues[runner->next_cue].tick <= sim_ticks(runner->sim) + 1) {
        give_cue(runner, &cues[runner->next_cue++]);
    }
    sim_tick(runner->sim);
    timings_add(&runner->timings, uv_hrtime() - start_ns);
    progress_update(&runner->progress, runner->sim);
}

static void drain_trace(Runner *runner)
{
    const Model *model = sim_model(runner->sim);
    Trace *trace = sim_trace(runner->sim);
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        if (runner->trace.file) {
            report_record(&runner->lines, model, record);
            writer_end_line(&runner->lines);
        }
        report_trouble(stderr, NULL, model, record);
    }
    trace_clear(trace);
    output_write(&runner->trace, &runner->lines.text);
}

static bool has_waited_too_long(const Runner *runner)
{
    uint32_t cue_count = runner->script.cues.count;
    uint32_t last_cue_tick = cue_count ? runner->script.cues.items[cue_count - 1].tick : 0;
    if (sim_ticks(runner->sim) < last_cue_tick + RUNNER_LONGEST_WAIT_SECONDS * TICKS_PER_SECOND) {
        return false;
    }
    cli_complain(
        "stopped waiting for the end after %d simulated seconds; --seconds sets the length",
        RUNNER_LONGEST_WAIT_SECONDS);
    return true;
}

static bool is_over(const Runner *runner)
{
    const Progress *progress = &runner->progress;
    uint32_t now = sim_ticks(runner->sim);
    if (runner->until == UNTIL_TICK) {
        return now >= runner->last_tick;
    }
    if (runner->until == UNTIL_ARC_ENDS && progress_has_arc_ended(progress)) {
        return true;
    }
    bool is_settled = runner->until == UNTIL_ARC_ENDS ? progress_is_arc_stuck(progress, now)
                                                      : progress_is_all_over(progress, now);
    return !has_cues_left(runner) && (is_settled || has_waited_too_long(runner));
}

bool runner_run(Runner *runner)
{
    drain_trace(runner);
    report_tracks_header(&runner->lines.text);
    output_write(&runner->tracks, &runner->lines.text);
    while (!runner->trace.has_failed && !runner->tracks.has_failed && !is_over(runner)) {
        tick(runner);
        drain_trace(runner);
        if (runner->tracks.file) {
            report_tracks(&runner->lines.text, runner->sim);
            output_write(&runner->tracks, &runner->lines.text);
        }
    }
    bool is_trace_whole = output_close(&runner->trace);
    return output_close(&runner->tracks) && is_trace_whole;
}

void runner_print_result(const Runner *runner)
{
    const ArcProgress *arc = &runner->progress.arc;
    const char *outcome = arc->name ? progress_outcome_names[arc->outcome] : NULL;
    Writer out = {0};
    writer_begin_object(&out, NULL);
    writer_count(&out, "ticks", sim_ticks(runner->sim));
    writer_count(&out, "actors", sim_model(runner->sim)->actor_count);
    writer_hash(&out, "hash", sim_hash(runner->sim));
    writer_string(&out, "arc", outcome);
    if (arc->why.count > 0) {
        writer_string(&out, "why", text_string(&arc->why));
        cli_complain("the arc '%s' is %s: %s", arc->name, outcome, text_string(&arc->why));
    }
    writer_begin_object(&out, "tick_ms");
    writer_decimal(&out, "mean", timings_mean_ms(&runner->timings), MILLISECOND_PLACES);
    writer_decimal(&out, "p99", timings_percentile_ms(&runner->timings, TAIL_PERCENT),
                   MILLISECOND_PLACES);
    writer_end_object(&out);
    writer_end_object(&out);
    puts(text_string(&out.text));
    writer_free(&out);
}

void runner_free(Runner *runner)
{
    output_close(&runner->trace);
    output_close(&runner->tracks);
    script_free(&runner->script);
    progress_free(&runner->progress);
    writer_free(&runner->lines);
    sim_free(runner->sim);
}
