#include "net/playback.h"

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
}

void playback_free(Playback *playback)
{
    sim_free(playback->sim);
    workers_free(playback->workers);
    edition_release(playback->edition);
}

Sim *playback_begin_tick(Playback *playback)
{
    Sim *sim = playback_sim(playback);
    double clock_s = view_clock(sim) + ticks_to_seconds(1) * playback->model->clock_rate;
    playback->clock_s = fmod(clock_s, SECONDS_PER_DAY);
    playback->moment.tick++;
    playback->is_ticking = true;
    return sim;
}

void playback_end_tick(Playback *playback)
{
    playback->is_ticking = false;
}

void playback_reset(Playback *playback, uint64_t seed)
{
    sim_free(playback_sim(playback));
    playback->moment.epoch++;
    playback->has_played = false;
    take_sim(playback, load_create_sim(&playback->edition->loaded, seed), seed);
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
}
