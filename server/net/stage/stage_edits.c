// How a stage follows its desk.
#include "net/stage/stage.h"

static void tell_of_deletion(Stage *stage)
{
    Writer push = {0};
    message_begin_push(&push, "deleted");
    Message *message = message_end_push(&push);
    ARRAY_EACH (Viewer, viewer, &stage->audience.viewers) {
        outbox_put(&viewer->client->outbox, message);
    }
    ARRAY_EACH (Viewer, guest, &stage->audience.guests) {
        outbox_put(&guest->client->outbox, message);
    }
    message_release(message);
}

void stage_take_news(Stage *stage)
{
    DeskNews news = desk_take_news(stage->desk);
    audience_send_edits(&stage->audience, &news.edits, news.rev);
    messages_release(&news.edits);
    if (news.file) {
        bulletins_post(&stage->audience.bulletins, BULLETIN_FILE, news.file);
    }
    if (news.takes) {
        bulletins_post(&stage->audience.bulletins, BULLETIN_TAKES, news.takes);
    }
    if (news.is_deleted && !stage->is_deleted) {
        stage->is_deleted = true;
        jobs_cancel_all(&stage->jobs);
        tell_of_deletion(stage);
    }
    stage->has_faults |= news.has_faults;
    stage->handover = news.handover ? news.handover : stage->handover;
    calls_finish_all(&news.calls);
}

void stage_follow_edits(Stage *stage)
{
    Handover *handover = stage->handover;
    if (!handover) {
        return;
    }
    Playback *playback = &stage->playback;
    Writer scene = handover->scene;
    if (stage_is_open(stage)) {
        playback_carry_over(playback, handover);
        audience_send_trace(&stage->audience, playback);
        story_filter_remap(&stage->audience.story, handover->mapping);
        playback_swap(playback, handover);
        bool is_same = strcmp(scene.text.items, stage->scene.text.items) == 0;
        audience_remodel(&stage->audience, playback, is_same ? NULL : scene.text.items);
    } else {
        playback_swap(playback, handover);
        audience_init(&stage->audience, playback);
    }
    handover->scene = stage->scene;
    stage->scene = scene;
    stage->handover = NULL;
    desk_await_handover(stage->desk, handover, playback->seed);
}
