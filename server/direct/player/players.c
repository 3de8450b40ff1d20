#include "direct/player/players.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "logic/recast.h"

void players_init(Players *players, Scheduler *scheduler, Ledger *ledger)
{
    players->scheduler = scheduler;
    LEDGER_POOL(ledger, &players->claims);
    LEDGER_ARRAY(ledger, &players->first_claim);
    LEDGER_VALUE(ledger, &players->ticket_count);
    LEDGER_VALUE(ledger, &players->open_count);
}

static Proposal next_proposal(const Players *players, uint32_t player, Level level)
{
    return (Proposal){
        .origin = {SOURCE_PLAYER, player, players->ticket_count + 1},
        .rank = rank_of(level, false),
        .zone = NONE,
        .patience_ticks = COMMAND_PATIENCE_SECONDS * TICKS_PER_SECOND,
    };
}

bool players_weigh(const Players *players, uint32_t player, Level level, const Order *order,
                   Text *why)
{
    Proposal proposal = next_proposal(players, player, level);
    Cast cast;
    cast_from_order(&cast, players->scheduler->scene, order, NULL);
    return scheduler_weigh(players->scheduler, &proposal, &cast, why) != PROSPECT_IMPOSSIBLE;
}

static bool is_unstarted(const Run *run, const PlayerClaim *claim)
{
    return (run->phase == RUN_WAITING || run->phase == RUN_RESERVED) &&
           run->proposal.origin.source == SOURCE_PLAYER &&
           run->proposal.origin.item == claim->ticket;
}

// The scheduler lets a newer command displace a running one. One that still waits is dropped here,
// or it would start when the newer one is over.
static void replace_claims(Players *players, const Proposal *newer, ObjectId object)
{
    PlayerClaim *claims = players->claims.all.items;
    uint32_t next = players->first_claim.items[object];
    while (next != NONE) {
        uint32_t id = next;
        next = claims[id].link.next;
        const Run *older = scheduler_run(players->scheduler, claims[id].run);
        if (is_unstarted(older, &claims[id]) &&
            older->proposal.origin.owner == newer->origin.owner &&
            older->proposal.rank <= newer->rank && claims[id].ticket < newer->origin.item) {
            scheduler_stop(players->scheduler, claims[id].run, OUTCOME_PREEMPTED);
        }
        if (!is_unstarted(older, &claims[id])) {
            chain_remove(&players->first_claim.items[object], CHAIN_LINKS(claims, link), id);
            POOL_GIVE_BACK(&players->claims, id);
        }
    }
}

static void add_claim(Players *players, RunId run, uint32_t ticket, ObjectId object)
{
    uint32_t id = POOL_TAKE(&players->claims);
    PlayerClaim *claims = players->claims.all.items;
    claims[id] = (PlayerClaim){run, ticket};
    chain_append(&players->first_claim.items[object], CHAIN_LINKS(claims, link), id);
}

static void propose(Players *players, const Proposal *proposal, const Cast *cast)
{
    players->open_count++;
    RunId run = scheduler_propose(players->scheduler, proposal, cast);
    for (CastWalk walk = cast_walk_of(cast, players->scheduler->scene);
         cast_next_controlled(&walk);) {
        array_pad_ids(&players->first_claim, walk.object + 1);
        replace_claims(players, proposal, walk.object);
        add_claim(players, run, proposal->origin.item, walk.object);
    }
}

uint32_t players_command(Players *players, uint32_t player, Level level, const Order *order)
{
    Scene *scene = players->scheduler->scene;
    Proposal proposal = next_proposal(players, player, level);
    Cast cast;
    cast_from_order(&cast, scene, order, &scene->world.symbols);
    propose(players, &proposal, &cast);
    return ++players->ticket_count;
}

void players_stop_own(Players *players, uint32_t player, ObjectId object)
{
    Scheduler *scheduler = players->scheduler;
    for (RunId id = 0; id < scheduler->runs.all.count; id++) {
        const Run *run = scheduler_run(scheduler, id);
        if (run->phase != RUN_VACANT && run->proposal.origin.source == SOURCE_PLAYER &&
            (player == NONE || run->proposal.origin.owner == player) &&
            (object == NONE || scheduler_involves(scheduler, id, object))) {
            scheduler_stop(scheduler, id, OUTCOME_STOPPED);
        }
    }
}

void players_stop(Players *players, ObjectId object)
{
    players_stop_own(players, NONE, object);
}

void players_hear(Players *players, const News *news)
{
    World *world = &players->scheduler->scene->world;
    players->open_count -= news->kind == NEWS_ENDED || news->kind == NEWS_REFUSED;
    if (news->kind == NEWS_STARTED && news->record != NONE) {
        world->trace.records.items[news->record].ticket = news->origin.item;
    }
    TraceRecord *record = news->kind == NEWS_REFUSED ? world_trace(world, TRACE_DROPPED) : NULL;
    if (record) {
        record->ticket = news->origin.item;
        record->event = news->event;
        record->why = trace_keep(&world->trace, news->why);
    }
}

void players_stop_for_edit(Players *players, const Mapping *mapping, RunId id, Encores *encores)
{
    Scheduler *scheduler = players->scheduler;
    Run *run = scheduler_run(scheduler, id);
    Text why = {0};
    bool is_encore = run->phase != RUN_ENDING && run->asked != NONE &&
                     recast_fits(scheduler->scene, mapping, run->event, run->asked, &why);
    ARRAY_FREE(&why);
    bool has_started = run->phase >= RUN_RUNNING;
    if (is_encore) {
        ARRAY_PUSH(encores, (Encore){run->proposal, run->event, run->asked});
        run->asked = NONE;
    }
    scheduler_stop_for_edit(scheduler, id);
    if (is_encore && !has_started) {
        // Its player is not to hear that it was dropped.
        scheduler->news.count--;
        players->open_count--;
    }
}

void players_carry_over(Players *next, Players *old, const Mapping *mapping, const Encores *encores)
{
    for (ObjectId object = 0; object < old->first_claim.count; object++) {
        uint32_t first =
            mapping_loses(mapping, NAME_OBJECT, object) ? old->first_claim.items[object] : NONE;
        CHAIN_EACH (id, first, old->claims.all.items, link) {
            POOL_GIVE_BACK(&old->claims, id);
        }
    }
    MEMORY_SWAP(&next->claims, &old->claims);
    mapping_copy_sparse(mapping, &next->first_claim, &old->first_claim);
    next->ticket_count = old->ticket_count;
    next->open_count = old->open_count;

    Scene *scene = next->scheduler->scene;
    ARRAY_EACH (const Encore, encore, encores) {
        Cast cast;
        recast_load(&cast, scene, mapping, encore->event, encore->asked);
        scope_drop(&scene->world.scopes, encore->asked);
        propose(next, &encore->proposal, &cast);
    }
}
