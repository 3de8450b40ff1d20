#include "cli/batch.h"

#include "base/ticks.h"
#include "cli/cli.h"
#include "format/report/report.h"
#include "format/take/notes.h"

#include <uv.h>

enum {
    MILLISECOND_PLACES = 6,
    TAIL_PERCENT = 99,
    // A blocked arc waits no longer than this for a command, since it may never end.
    LONGEST_RESCUE_SECONDS = 300,
};

bool batch_play_arc(Batch *batch, const Arc *arc)
{
    Command command = {.kind = COMMAND_PLAY_ARC, .arc = arc};
    uint32_t ticket = NONE;
    Text why = {0};
    batch->is_arc_chosen = sim_command(batch->sim, &command, &ticket, &why) == VERDICT_ACCEPTED;
    if (batch->is_arc_chosen) {
        progress_watch_arc(&batch->progress, arc->name);
    } else {
        cli_complain("cannot play '%s': %s", arc->name, text_string(&why));
    }
    ARRAY_FREE(&why);
    return batch->is_arc_chosen;
}

static void give_cue(Batch *batch, const ScriptCue *cue)
{
    uint32_t ticket = NONE;
    Text why = {0};
    if (sim_command(batch->sim, &cue->command, &ticket, &why) != VERDICT_ACCEPTED) {
        script_report_refusal(&batch->script, cue, text_string(&why));
    } else if (cue->command.kind == COMMAND_EVENT) {
        progress_watch_command(&batch->progress, ticket);
    } else if (cue->command.kind == COMMAND_PLAY_ARC && !batch->is_arc_chosen) {
        progress_watch_arc(&batch->progress, cue->command.arc->name);
    } else if (cue->command.kind >= COMMAND_POSSESS) {
        progress_watch_play(&batch->progress, &cue->command, cue->tick);
    }
    ARRAY_FREE(&why);
}

// Takes the next cue if it is due by that tick; else NULL.
static const ScriptCue *take_due(const Cues *cues, uint32_t *next, uint32_t tick)
{
    return *next < cues->count && cues->items[*next].tick <= tick ? &cues->items[(*next)++] : NULL;
}

static void tick(Batch *batch)
{
    uint64_t start_ns = uv_hrtime();
    uint32_t coming = sim_ticks(batch->sim) + 1;
    for (const ScriptCue *cue;
         (cue = take_due(&batch->script.commands, &batch->next_command, coming));) {
        give_cue(batch, cue);
    }
    sim_tick(batch->sim);
    timings_add(&batch->timings, uv_hrtime() - start_ns);
    progress_update(&batch->progress, batch->sim);
    if (batch->progress.commands.count > 0) {
        batch->last_commanded_tick = coming;
    }
}

static void record_moment(Batch *batch)
{
    if (batch->recorder) {
        marks_note(&batch->marks, batch->sim);
        recorder_add(batch->recorder, batch->sim);
        output_write(&batch->take, recorder_output(batch->recorder));
    }
}

static bool close_take(Batch *batch)
{
    if (batch->recorder) {
        TakeFacts facts = {batch->progress.arc.name, batch->seed, &batch->marks};
        recorder_finish(batch->recorder, &facts);
        notes_write(recorder_output(batch->recorder), NULL, "[]", "[]");
        output_write(&batch->take, recorder_output(batch->recorder));
    }
    return output_close(&batch->take);
}

static void drain_trace(Batch *batch)
{
    const Model *model = sim_model(batch->sim);
    Trace *trace = sim_trace(batch->sim);
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        if (batch->trace.file) {
            report_record(&batch->lines, model, record);
            writer_end_line(&batch->lines);
        }
        Text trouble = {0};
        if (report_trouble(&trouble, model, record)) {
            cli_complain("%s", trouble.items);
        }
        ARRAY_FREE(&trouble);
    }
    trace_clear(trace);
    output_write(&batch->trace, &batch->lines.text);
}

static void answer_questions(Batch *batch)
{
    uint32_t now = sim_ticks(batch->sim);
    for (const ScriptCue *cue;
         (cue = take_due(&batch->script.questions, &batch->next_question, now));) {
        question_trace(&cue->question, batch->sim, &batch->lines);
        writer_end_line(&batch->lines);
        output_write(&batch->trace, &batch->lines.text);
    }
}

static bool has_waited_too_long(const Batch *batch)
{
    uint32_t last_cue_tick = script_last_tick(&batch->script);
    if (sim_ticks(batch->sim) < last_cue_tick + PROGRESS_LONGEST_WAIT_SECONDS * TICKS_PER_SECOND) {
        return false;
    }
    cli_complain(
        "stopped waiting for the end after %d simulated seconds; --seconds sets the length",
        PROGRESS_LONGEST_WAIT_SECONDS);
    return true;
}

// What a script asks for may free the arc, so it is given its time again after that.
static bool is_arc_stuck_for_good(const Batch *batch)
{
    uint32_t now = sim_ticks(batch->sim);
    uint32_t last_cue_tick = script_last_tick(&batch->script);
    uint32_t quiet_tick = min_u32(max_u32(last_cue_tick, batch->last_commanded_tick),
                                  last_cue_tick + LONGEST_RESCUE_SECONDS * TICKS_PER_SECOND);
    return progress_is_arc_stuck(&batch->progress, now) &&
           now >= quiet_tick + PROGRESS_BLOCKED_SECONDS * TICKS_PER_SECOND;
}

static bool is_over(const Batch *batch)
{
    const Progress *progress = &batch->progress;
    uint32_t now = sim_ticks(batch->sim);
    if (batch->until == UNTIL_TICK) {
        return now >= batch->last_tick;
    }
    if (batch->until == UNTIL_ARC_ENDS && progress_has_arc_ended(progress)) {
        return true;
    }
    bool is_settled = batch->until == UNTIL_ARC_ENDS ? is_arc_stuck_for_good(batch)
                                                     : progress_is_all_over(progress, now);
    return now >= script_last_tick(&batch->script) && (is_settled || has_waited_too_long(batch));
}

bool batch_run(Batch *batch)
{
    if (batch->script.questions.count > 0 && !batch->trace.file) {
        cli_complain("warning: 'why' and 'offers' are answered in the trace; add --trace FILE");
    }
    batch->recorder = batch->take.file ? recorder_create(batch->world) : NULL;
    record_moment(batch);
    drain_trace(batch);
    report_tracks_header(&batch->lines.text);
    output_write(&batch->tracks, &batch->lines.text);
    while (!batch->trace.has_failed && !batch->tracks.has_failed && !batch->take.has_failed &&
           !is_over(batch)) {
        tick(batch);
        record_moment(batch);
        drain_trace(batch);
        answer_questions(batch);
        if (batch->tracks.file) {
            report_tracks(&batch->lines.text, batch->sim);
            output_write(&batch->tracks, &batch->lines.text);
        }
    }
    bool is_trace_whole = output_close(&batch->trace);
    bool is_take_whole = close_take(batch);
    return output_close(&batch->tracks) && is_trace_whole && is_take_whole;
}

void batch_print_result(const Batch *batch)
{
    const ArcProgress *arc = &batch->progress.arc;
    const char *standing = arc->name ? progress_standing_names[arc->standing] : NULL;
    Writer out = {0};
    writer_begin_object(&out, NULL);
    writer_count(&out, "ticks", sim_ticks(batch->sim));
    writer_count(&out, "actors", sim_model(batch->sim)->actor_count);
    writer_hash(&out, "hash", sim_hash(batch->sim));
    writer_string(&out, "arc", standing);
    if (arc->why.count > 0) {
        writer_string(&out, "why", text_string(&arc->why));
        cli_complain("the arc '%s' is %s: %s", arc->name, standing, text_string(&arc->why));
    }
    writer_begin_object(&out, "tick_ms");
    writer_decimal(&out, "mean", timings_mean_ms(&batch->timings), MILLISECOND_PLACES);
    writer_decimal(&out, "p99", timings_percentile_ms(&batch->timings, TAIL_PERCENT),
                   MILLISECOND_PLACES);
    writer_end_object(&out);
    writer_end_object(&out);
    puts(text_string(&out.text));
    writer_free(&out);
}

void batch_free(Batch *batch)
{
    output_close(&batch->trace);
    output_close(&batch->tracks);
    output_close(&batch->take);
    recorder_free(batch->recorder);
    marks_free(&batch->marks);
    script_free(&batch->script);
    progress_free(&batch->progress);
    writer_free(&batch->lines);
    sim_free(batch->sim);
}
