#include "net/playback.h"

#include "base/ticks.h"
#include "format/report/decimal.h"

#define SECONDS_PER_DAY 86400.0

static void start_afresh(Playback *playback, uint64_t seed)
{
    playback->sim = load_create_sim(&playback->world->loaded, seed);
    playback->seed = seed;
    playback->moment.tick = 0;
    playback->clock_s = view_clock(playback->sim);
    playback->has_played = false;
    playback->version++;
}

void playback_open(Playback *playback, HostedWorld *world)
{
    *playback = (Playback){.world = world, .model = world->loaded.model, .speed = 1};
    start_afresh(playback, playback->model->seed);
}

void playback_free(Playback *playback)
{
    sim_free(playback->sim);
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
    start_afresh(playback, seed);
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
