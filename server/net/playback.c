#include "net/playback.h"

#include "format/report/decimal.h"

bool playback_open(Playback *playback, HostedWorld *world)
{
    const char *text = world->document.text;
    if (!world->loaded.model) {
        load_world(world->name, text, strlen(text), world->thread_count, &world->loaded);
    }
    if (!world->loaded.terrain) {
        return false;
    }
    const Model *model = world->loaded.model;
    *playback =
        (Playback){.world = world, .model = model, .seed = model->seed, .speed = 1, .version = 1};
    playback->sim = load_create_sim(&world->loaded, playback->seed);
    return true;
}

void playback_free(Playback *playback)
{
    sim_free(playback->sim);
}

void playback_reset(Playback *playback, uint64_t seed)
{
    sim_free(playback->sim);
    playback->sim = load_create_sim(&playback->world->loaded, seed);
    playback->seed = seed;
    playback->has_played = false;
    playback->epoch++;
    playback->version++;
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
    writer_count(out, "tick", sim_ticks(playback->sim));
    writer_bool(out, "paused", playback->is_paused);
    writer_number(out, "speed", playback->speed);
    writer_count(out, "seed", playback->seed);
    writer_count(out, "epoch", playback->epoch);
    writer_bool(out, "played", playback->has_played);
    writer_decimal(out, "clock", view_clock(playback->sim), DECIMAL_SECOND_PLACES);
    writer_number(out, "clock_rate", playback->model->clock_rate);
    writer_count(out, "viewers", viewer_count);
}
