#include "net/audience/bulletins.h"

#include "base/ticks.h"

#include <string.h>
#include <uv.h>

#define PLAY_EVERY_NS TICK_NS

static void replace(Bulletin *bulletin, Message *message)
{
    message_release(bulletin->message);
    bulletin->message = message;
    bulletin->edition++;
}

static void publish(Bulletin *bulletin, Writer *push)
{
    replace(bulletin, message_end_push(push));
}

void bulletins_post(Bulletins *bulletins, BulletinKind kind, Message *message)
{
    replace(&bulletins->latest[kind], message);
}

static void refresh_status(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count)
{
    if (bulletins->playback_version == playback->version &&
        bulletins->viewer_count == viewer_count) {
        return;
    }
    bulletins->playback_version = playback->version;
    bulletins->viewer_count = viewer_count;
    Writer push = {0};
    message_begin_push(&push, "status");
    playback_write_status(playback, viewer_count, &push);
    publish(&bulletins->latest[BULLETIN_STATUS], &push);
}

static Writer begin_dated_push(const char *kind, const Sim *sim)
{
    Writer push = {0};
    message_begin_push(&push, kind);
    writer_count(&push, "tick", sim_ticks(sim));
    return push;
}

static void publish_list(Bulletin *bulletin, const char *kind, const Sim *sim, const char *key,
                         const Writer *list)
{
    Writer push = begin_dated_push(kind, sim);
    writer_raw(&push, key, text_string(&list->text));
    publish(bulletin, &push);
}

static bool is_current(const Bulletin *bulletin, const Playback *playback, uint32_t version)
{
    return bulletin->message && bulletin->moment.epoch == playback->moment.epoch &&
           bulletin->version == version;
}

static void stamp(Bulletin *bulletin, const Playback *playback, uint32_t version)
{
    bulletin->version = version;
    bulletin->moment = playback->moment;
    bulletin->made_ns = uv_hrtime();
}

static void refresh_arcs(Bulletins *bulletins, const Playback *playback)
{
    const Sim *sim = playback_sim(playback);
    Bulletin *bulletin = &bulletins->latest[BULLETIN_ARCS];
    if (!is_current(bulletin, playback, view_arcs_version(sim))) {
        stamp(bulletin, playback, view_arcs_version(sim));
        writer_free(&bulletins->arcs);
        report_arcs(&bulletins->arcs, NULL, sim);
        publish_list(bulletin, "arcs", sim, "arcs", &bulletins->arcs);
    }
}

static void refresh_props(Bulletins *bulletins, const Sim *sim)
{
    Writer props = {0};
    report_dropped_props(&props, NULL, sim);
    if (strcmp(text_string(&props.text), text_string(&bulletins->props.text)) != 0) {
        publish_list(&bulletins->latest[BULLETIN_DROPPED_PROPS], "dropped_props", sim, "props",
                     &props);
    }
    writer_free(&bulletins->props);
    bulletins->props = props;
}

// Players can change these thousands of times between two ticks, and everyone would be sent each.
static bool claim_play_edition(Bulletins *bulletins, Bulletin *bulletin, const Playback *playback,
                               uint32_t version)
{
    if (is_current(bulletin, playback, version)) {
        return false;
    }
    if (bulletin->message && moment_is_same(bulletin->moment, playback->moment) &&
        uv_hrtime() - bulletin->made_ns < PLAY_EVERY_NS) {
        bulletins->is_behind = true;
        return false;
    }
    stamp(bulletin, playback, version);
    return true;
}

static void refresh_players(Bulletins *bulletins, const Playback *playback)
{
    const Sim *sim = playback_sim(playback);
    Bulletin *bulletin = &bulletins->latest[BULLETIN_PLAYERS];
    if (claim_play_edition(bulletins, bulletin, playback, view_grips_version(sim))) {
        Writer push = begin_dated_push("players", sim);
        report_grips(&push, "possessed", sim, true);
        report_grips(&push, "grasped", sim, false);
        publish(bulletin, &push);
    }
}

static void refresh_things(Bulletins *bulletins, const Playback *playback)
{
    const Sim *sim = playback_sim(playback);
    Bulletin *bulletin = &bulletins->latest[BULLETIN_THINGS];
    if (claim_play_edition(bulletins, bulletin, playback, view_things_version(sim))) {
        Writer push = begin_dated_push("things", sim);
        report_things(&push, "things", sim);
        publish(bulletin, &push);
    }
}

void bulletins_refresh(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count)
{
    refresh_status(bulletins, playback, viewer_count);
    if (!playback->is_ticking) {
        bulletins->is_behind = false;
        refresh_arcs(bulletins, playback);
        refresh_props(bulletins, playback_sim(playback));
        refresh_players(bulletins, playback);
        refresh_things(bulletins, playback);
    }
}

Message *bulletins_scene_push(Legend legend)
{
    Writer push = {0};
    message_begin_push(&push, "scene");
    writer_count(&push, "tick", legend.tick);
    writer_count(&push, "rev", legend.rev);
    writer_number(&push, "cell_m", legend.cell_m);
    if (legend.scene) {
        writer_raw(&push, "scene", legend.scene);
    }
    return message_end_push(&push);
}

void bulletins_remodel(Bulletins *bulletins, Legend legend)
{
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        bulletins->latest[kind].moment.epoch = NONE; // so that it is not current
    }
    if (legend.scene) {
        replace(&bulletins->latest[BULLETIN_SCENE], bulletins_scene_push(legend));
        legend.scene = NULL;
        replace(&bulletins->latest[BULLETIN_SCENE_NOTICE], bulletins_scene_push(legend));
    }
}

void bulletins_free(Bulletins *bulletins)
{
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        message_release(bulletins->latest[kind].message);
    }
    writer_free(&bulletins->arcs);
    writer_free(&bulletins->props);
}
