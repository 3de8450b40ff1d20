#include "net/stage/controls.h"

#include "format/bounds.h"
#include "format/json/field.h"
#include "net/host/bounds.h"

void controls_read_pause(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "paused"));
    arguments->wants_pause = field_flag(item_get(request, "paused"), true);
}

void controls_read_step(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "ticks"));
    arguments->ticks = field_whole(item_get(request, "ticks"), (Range){1, LIMIT_STEP_TICKS}, 1);
}

void controls_read_speed(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "speed"));
    arguments->speed = field_number(item_need(request, "speed", "2"),
                                    (Range){LIMIT_SLOWEST_SPEED, LIMIT_FASTEST_SPEED}, 1);
}

void controls_read_reset(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "seed"));
    const Item *seed = item_get(request, "seed");
    arguments->has_seed = seed->json != NULL;
    arguments->seed = field_whole(seed, (Range){0, LARGEST_WHOLE}, 0);
}

void controls_read_cancel(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "job"));
    arguments->job = field_whole(item_need(request, "job", "1"), (Range){1, LIMIT_NUMBER}, 1);
}

CallNeed controls_pause(Stage *stage, Call *call)
{
    playback_pause(&stage->playback, call->arguments.wants_pause);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed controls_step(Stage *stage, Call *call)
{
    (void)call;
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    playback_pause(&stage->playback, true);
    return CALL_NEEDS_TICKS;
}

CallNeed controls_speed(Stage *stage, Call *call)
{
    playback_set_speed(&stage->playback, call->arguments.speed);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed controls_reset(Stage *stage, Call *call)
{
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    stage_start_over(stage, call->arguments.has_seed ? call->arguments.seed : stage->playback.seed);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed controls_cancel(Stage *stage, Call *call)
{
    if (jobs_cancel(&stage->jobs, call->client, call->arguments.job)) {
        call_accept(call);
    } else {
        call_refuse(call, ERROR_NOT_FOUND, "this client has no job %u; it may have ended",
                    call->arguments.job);
    }
    return CALL_NEEDS_NOTHING;
}
