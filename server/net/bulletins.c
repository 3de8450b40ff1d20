#include "net/bulletins.h"

#include <string.h>

static void publish(Bulletin *bulletin, Writer *push)
{
    message_release(bulletin->message);
    bulletin->message = message_end_push(push);
    bulletin->edition++;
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

static void publish_list(Bulletin *bulletin, const char *kind, const Sim *sim, const char *key,
                         const Writer *list)
{
    Writer push = {0};
    message_begin_push(&push, kind);
    writer_count(&push, "tick", sim_ticks(sim));
    writer_raw(&push, key, text_string(&list->text));
    publish(bulletin, &push);
}

static void refresh_arcs(Bulletins *bulletins, const Sim *sim, uint32_t epoch)
{
    if (bulletins->latest[BULLETIN_ARCS].message && bulletins->epoch == epoch &&
        bulletins->arcs_version == view_arcs_version(sim)) {
        return;
    }
    bulletins->epoch = epoch;
    bulletins->arcs_version = view_arcs_version(sim);
    writer_free(&bulletins->arcs);
    report_arcs(&bulletins->arcs, NULL, sim);
    publish_list(&bulletins->latest[BULLETIN_ARCS], "arcs", sim, "arcs", &bulletins->arcs);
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

void bulletins_refresh(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count)
{
    refresh_status(bulletins, playback, viewer_count);
    if (!playback->is_ticking) {
        refresh_arcs(bulletins, playback_sim(playback), playback->moment.epoch);
        refresh_props(bulletins, playback_sim(playback));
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
