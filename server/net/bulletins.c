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

static void refresh_arcs(Bulletins *bulletins, const Playback *playback)
{
    uint32_t version = view_arcs_version(playback->sim);
    if (bulletins->epoch == playback->epoch && bulletins->arcs_version == version) {
        return;
    }
    bulletins->epoch = playback->epoch;
    bulletins->arcs_version = version;
    Writer push = {0};
    message_begin_push(&push, "arcs");
    writer_count(&push, "tick", sim_ticks(playback->sim));
    report_arcs(&push, "arcs", playback->sim);
    publish(&bulletins->latest[BULLETIN_ARCS], &push);
}

static void refresh_props(Bulletins *bulletins, const Sim *sim)
{
    Writer props = {0};
    report_dropped_props(&props, NULL, sim);
    if (strcmp(text_string(&props.text), text_string(&bulletins->props.text)) != 0) {
        Writer push = {0};
        message_begin_push(&push, "dropped_props");
        writer_count(&push, "tick", sim_ticks(sim));
        writer_raw(&push, "props", text_string(&props.text));
        publish(&bulletins->latest[BULLETIN_DROPPED_PROPS], &push);
    }
    writer_free(&bulletins->props);
    bulletins->props = props;
}

void bulletins_refresh(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count)
{
    refresh_status(bulletins, playback, viewer_count);
    refresh_arcs(bulletins, playback);
    refresh_props(bulletins, playback->sim);
}

void bulletins_free(Bulletins *bulletins)
{
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        message_release(bulletins->latest[kind].message);
    }
    writer_free(&bulletins->props);
}
