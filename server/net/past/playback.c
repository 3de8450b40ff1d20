#include "net/past/playback.h"

#include "base/ticks.h"
#include "format/report/decimal.h"

#define SECONDS_PER_DAY 86400.0

static void take_sim(Playback *playback, Sim *sim, uint64_t seed)
{
    if (!playback->workers) {
        playback->workers = load_create_workers(playback->model, playback->thread_count);
    }
    sim_use_workers(sim, playback->workers);
    playback->sim = sim;
    playback->seed = seed;
    playback->moment.tick = sim_ticks(sim);
    playback->clock_s = view_clock(sim);
    playback->version++;
}

void playback_carry_over(Playback *playback, Handover *handover)
{
    // A reset may have changed the seed since the handover was asked for.
    uint64_t seed = handover_seed(playback->edition, handover->edition, playback->seed);
    if (seed != handover->seed) {
        sim_free(handover->sim);
        handover->sim = load_create_sim(&handover->edition->loaded, seed);
        handover->seed = seed;
    }
    sim_carry_over(handover->sim, playback_sim(playback), handover->mapping);
}

static void begin_chapter(Playback *playback, const Handover *handover, bool is_first)
{
    playback->renamings = is_first ? json_array() : playback->renamings;
    json_array_extend(playback->renamings, handover->renamings);
    Chapter *chapter = chapter_create(&(Chapter){
        .tick = playback->moment.tick,
        .rev = playback->rev,
        .seed = playback->seed,
        .renaming_count = (uint32_t)json_array_size(playback->renamings),
        .edition = playback->edition,
        .scene = text_string(&handover->scene.text),
    });
    if (is_first) {
        past_add(playback->past, branch_create(chapter, CAUSE_START), 0);
    } else {
        past_note_chapter(playback->past, chapter);
    }
}

void playback_swap(Playback *playback, Handover *handover)
{
    Playback old = *playback;
    playback->rev = handover->rev;
    playback->edition = handover->edition;
    playback->model = handover->edition->loaded.model;
    playback->speed = old.sim ? old.speed : 1;
    take_sim(playback, handover->sim, handover->seed);
    handover->edition = old.edition;
    handover->sim = old.sim;
    begin_chapter(playback, handover, old.sim == NULL);
}

void playback_free(Playback *playback)
{
    sim_free(playback->sim);
    workers_free(playback->workers);
    edition_release(playback->edition);
    keyframe_release(playback->keyframe);
    json_decref(playback->renamings);
}

void playback_begin_tick(Playback *playback)
{
    Sim *sim = playback_sim(playback);
    double clock_s = view_clock(sim) + ticks_to_seconds(1) * playback->model->clock_rate;
    playback->clock_s = fmod(clock_s, SECONDS_PER_DAY);
    playback->moment.tick++;
    playback->is_ticking = true;
    playback->wants_keyframe = past_begin_tick(playback->past, sim);
}

void playback_run_tick(Playback *playback)
{
    playback->keyframe = playback->wants_keyframe ? keyframe_save(playback->sim) : NULL;
    sim_tick(playback->sim);
}

void playback_end_tick(Playback *playback)
{
    playback->is_ticking = false;
    past_end_tick(playback->past, playback->keyframe);
    playback->keyframe = NULL;
}

Verdict playback_command(Playback *playback, const Command *command, const char *request,
                         uint32_t *ticket, Text *why)
{
    Verdict verdict = sim_command(playback_sim(playback), command, ticket, why);
    if (verdict == VERDICT_ACCEPTED) {
        past_note_cue(playback->past,
                      (Cue){playback->moment.tick, command->player, command->spares_others, request,
                            (uint32_t)json_array_size(playback->renamings)});
    }
    return verdict;
}

void playback_release(Playback *playback, uint32_t player)
{
    Command release = {COMMAND_RELEASE, .player = player, .object = NONE};
    Text why = {0};
    playback_command(playback, &release, "{\"op\":\"release\"}", &(uint32_t){NONE}, &why);
    ARRAY_FREE(&why);
}

void playback_clear_trace(const Playback *playback)
{
    if (playback->past) {
        past_note_trace(playback->past, playback_sim(playback));
    }
    trace_clear(sim_trace(playback_sim(playback)));
}

Chapter *playback_chapter(const Playback *playback)
{
    return branch_chapter(past_live(playback->past), NONE);
}

void playback_reset(Playback *playback, uint64_t seed)
{
    Chapter *chapter = chapter_restart(playback_chapter(playback), 0, seed);
    // First, so that a large world is never in memory twice.
    sim_free(playback_sim(playback));
    playback->sim = NULL;
    playback_go_on(playback, branch_create(chapter, CAUSE_RESET), chapter_create_sim(chapter));
}

// Returns the simulation that takes the place of `old`.
static Sim *carry_to_present(Playback *playback, Sim *old, const Chapter *present)
{
    const Chapter *then = playback_chapter(playback);
    uint64_t seed = handover_seed(then->edition, present->edition, then->seed);
    Chapter *chapter = chapter_restart(present, sim_ticks(old), seed);
    Sim *next = chapter_create_sim(chapter);
    Mapping *mapping =
        handover_map(sim_model(old), sim_model(next), playback->renamings, then->renaming_count);
    sim_carry_over(next, old, mapping);
    past_note_trace(playback->past, old);
    sim_free(old);
    mapping_free(mapping);
    past_note_chapter(playback->past, chapter);
    return next;
}

// Those players may have left since, or have gone on to other parts.
static void release_everyone(Playback *playback)
{
    Arena arena = {0};
    uint32_t count = 0;
    const GripView *grips = view_grips(playback_sim(playback), &arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        playback_release(playback, grips[i].player);
    }
    arena_free(&arena);
}

void playback_go_on(Playback *playback, Branch *branch, Sim *sim)
{
    Chapter *present = chapter_hold(playback_chapter(playback));
    sim_free(playback_sim(playback));
    past_add(playback->past, branch, ++playback->moment.epoch);
    if (sim_model(sim) != playback->model) {
        sim = carry_to_present(playback, sim, present);
    }
    chapter_release(present);
    playback->has_played = branch_has_played(branch, NONE);
    take_sim(playback, sim, playback_chapter(playback)->seed);
    release_everyone(playback);
}

void playback_show(Playback *playback, const Replay *replay)
{
    playback->is_ticking = false;
    playback->sim = replay->sim;
    playback->model = sim_model(replay->sim);
    playback->rev = replay->chapter->rev;
    playback->seed = replay->chapter->seed;
    playback->moment = (Moment){replay->epoch, sim_ticks(replay->sim)};
    playback->clock_s = view_clock(replay->sim);
}

void playback_pause(Playback *playback, bool is_paused)
{
    playback->version += is_paused != playback->is_paused;
    playback->is_paused = is_paused;
}

void playback_set_speed(Playback *playback, double speed)
{
    playback->version += speed != playback->speed;
    playback->speed = speed;
}

void playback_note_played(Playback *playback)
{
    playback->version += !playback->has_played;
    playback->has_played = true;
}

void playback_write_status(const Playback *playback, uint32_t viewer_count, Writer *out)
{
    writer_count(out, "tick", playback->moment.tick);
    writer_bool(out, "paused", playback->is_paused);
    writer_number(out, "speed", playback->speed);
    writer_count(out, "seed", playback->seed);
    writer_count(out, "epoch", playback->moment.epoch);
    writer_bool(out, "played", playback->has_played);
    writer_decimal(out, "clock", playback->clock_s, DECIMAL_SECOND_PLACES);
    writer_number(out, "clock_rate", playback->model->clock_rate);
    writer_count(out, "viewers", viewer_count);
    if (!playback->past) {
        writer_bool(out, "past", true);
    }
}
