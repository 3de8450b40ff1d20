#include "net/stage/travel.h"

#include "format/json/field.h"
#include "net/client/op.h"
#include "net/host/bounds.h"
#include "net/stage/booth.h"

uint32_t travel_read_count(const Item *item)
{
    return field_whole(item, (Range){0, NONE - 1}, NONE);
}

void travel_read_timeline(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "epoch"));
    arguments->epoch = travel_read_count(item_get(request, "epoch"));
}

void travel_read_seek(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "tick", "epoch", "play", "speed"));
    arguments->epoch = travel_read_count(item_get(request, "epoch"));
    arguments->tick = travel_read_count(item_get(request, "tick"));
    arguments->wants_pause = !field_flag(item_get(request, "play"), false);
    arguments->speed = field_number(item_get(request, "speed"),
                                    (Range){LIMIT_SLOWEST_SPEED, LIMIT_FASTEST_SPEED}, 1);
}

void travel_read_branch(Item *request, Arguments *arguments)
{
    travel_read_replay(request, arguments);
    item_need(request, "tick", "200");
}

void travel_read_replay(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "tick", "epoch"));
    arguments->epoch = travel_read_count(item_get(request, "epoch"));
    arguments->tick = travel_read_count(item_get(request, "tick"));
}

const Branch *travel_find_epoch(Stage *stage, Call *call)
{
    uint32_t epoch = call->arguments.epoch;
    const Branch *branch = epoch == NONE ? past_live(&stage->past) : past_find(&stage->past, epoch);
    if (!branch) {
        call_refuse(call, ERROR_NOT_FOUND, "no branch has the epoch %u; 'timeline' lists them",
                    epoch);
    }
    return branch;
}

const Branch *travel_find_branch(Stage *stage, Call *call)
{
    const Branch *branch = travel_find_epoch(stage, call);
    if (branch && branch_first_tick(branch) == NONE) {
        call_refuse(call, ERROR_LIMIT,
                    "no past is kept of a world whose state is over %g MB; start the daemon with a "
                    "larger --history",
                    (double)past_largest_state_bytes(&stage->past) / (1 << 20));
        return NULL;
    }
    return branch;
}

static void write_branch(Writer *out, const Branch *branch)
{
    static const char *const causes[] = {
        [CAUSE_START] = "start",
        [CAUSE_RESET] = "reset",
        [CAUSE_BRANCH] = "branch",
        [CAUSE_REPLAY] = "replay",
    };
    writer_begin_object(out, NULL);
    writer_count(out, "epoch", branch->epoch);
    writer_count_or_null(out, "parent", branch->parent);
    writer_count(out, "from", branch->from_tick);
    writer_count(out, "last", branch->last_tick);
    writer_count(out, "seed", branch_chapter(branch, NONE)->seed);
    writer_string(out, "cause", causes[branch->cause]);
    writer_end_object(out);
}

CallNeed travel_timeline(Stage *stage, Call *call)
{
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    // The marks are made from the trace as it is sent.
    audience_send_news(&stage->audience, &stage->playback);
    const Branch *branch = travel_find_epoch(stage, call);
    if (branch) {
        Writer *reply = call_accept(call);
        writer_count(reply, "epoch", branch->epoch);
        writer_count_or_null(reply, "first", branch_first_tick(branch));
        writer_count(reply, "last", branch->last_tick);
        report_marks(reply, "marks", &branch->marks);
        writer_begin_list(reply, "branches");
        ARRAY_EACH (Branch *const, each, &stage->past.branches) {
            write_branch(reply, *each);
        }
        writer_end_list(reply);
        writer_count(reply, "bytes", past_weigh(&stage->past));
    }
    return CALL_NEEDS_NOTHING;
}

static Booth *find_booth(Stage *stage, Call *call)
{
    Client *client = call->client;
    if (!client->booth && stage->booths.count < LIMIT_BOOTHS) {
        client->booth =
            booth_open(client, &stage->audience, playback_chapter(&stage->playback), stage->bell);
        if (client->booth) {
            ARRAY_PUSH(&stage->booths, client);
        }
    }
    if (!client->booth) {
        call_refuse(call, ERROR_LIMIT, "at most %d clients can be in a world's past at once",
                    LIMIT_BOOTHS);
    }
    return client->booth;
}

void travel_return(Stage *stage, Client *client)
{
    for (uint32_t i = 0; i < stage->booths.count; i++) {
        if (stage->booths.items[i] == client) {
            booth_close(client->booth, &stage->audience, &stage->playback);
            client->booth = NULL;
            ARRAY_SWAP_REMOVE(&stage->booths, i);
        }
    }
}

// Returns the branch once the client's booth is at the call's moment. Until then the call is held,
// and comes here again.
static const Branch *arrive(Stage *stage, Call *call)
{
    Arguments *arguments = &call->arguments;
    const Branch *branch = travel_find_branch(stage, call);
    bool may_be_under_way = branch == past_live(&stage->past) && stage->playback.is_ticking &&
                            arguments->tick > branch->last_tick;
    Booth *booth = branch && !may_be_under_way ? find_booth(stage, call) : NULL;
    if (!booth) {
        return NULL;
    }
    playback_pause(&booth->playback, true);
    arguments->epoch = branch->epoch;
    arguments->tick =
        max_u32(branch_first_tick(branch), min_u32(arguments->tick, branch->last_tick));
    if (booth->playback.is_ticking) {
        return NULL;
    }
    if (!booth_is_at(booth, branch, arguments->tick)) {
        booth_jump(booth, branch, arguments->tick);
        return NULL;
    }
    return branch;
}

CallNeed travel_seek(Stage *stage, Call *call)
{
    if (call->arguments.tick == NONE) {
        travel_return(stage, call->client);
    } else if (arrive(stage, call)) {
        booth_play(call->client->booth, !call->arguments.wants_pause, call->arguments.speed);
        booth_give_out(call->client->booth, &stage->past, audience_count(&stage->audience));
    } else {
        return call->is_refused ? CALL_NEEDS_NOTHING : CALL_NEEDS_SIM;
    }
    stage_accept_with_status(stage, stage_playback_of(stage, call->client), call);
    return CALL_NEEDS_NOTHING;
}

void travel_go_on(Stage *stage, Branch *branch, Sim *sim)
{
    audience_send_news(&stage->audience, &stage->playback);
    playback_go_on(&stage->playback, branch, sim);
    frames_cut(&stage->audience.frames);
}

CallNeed travel_branch(Stage *stage, Call *call)
{
    const Branch *parent = arrive(stage, call);
    if (!parent || stage->playback.is_ticking) {
        return call->is_refused ? CALL_NEEDS_NOTHING : CALL_NEEDS_SIM;
    }
    Sim *sim = booth_take_sim(call->client->booth);
    trace_clear(sim_trace(sim));
    // The fork's marks are made from the trace as it is sent.
    audience_send_news(&stage->audience, &stage->playback);
    travel_go_on(stage, branch_fork(parent, call->arguments.tick), sim);
    travel_return(stage, call->client);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}
