// The bank shows the Planner paper: a player helps or thwarts a heist, and its plan follows.
#include "scenario/play.h"

PLAY_SUITE(bank, "bank");

enum {
    PAPERS_OBJECTS = 37,
    PAPERS_GROUND_ACTIONS = 7257,
    MOST_ROLES = 4,
    HEIST_SECONDS = 300,
};

#define STARTS(event) "{'kind': 'start', 'level': 'story', 'event': '" event "'}"
#define CHANGE(event, change) "{'kind': 'change', 'event': '" event "', 'outcome': '" change "'}"
#define EXPECT_PLAYED(event) cr_expect_gt(play_count(&play, STARTS(event)), 0, event)
#define EXPECT_UNPLAYED(event) cr_expect_eq(play_count(&play, STARTS(event)), 0, event)

// The ways to fill the slots from `slot` on with objects that are not in `cast` already.
static uint32_t count_casts(const Tree *tree, uint32_t slot, ObjectId cast[static MOST_ROLES])
{
    if (slot == tree->slot_count || tree->slots[slot].kind != SLOT_OBJECT) {
        return 1;
    }
    cr_assert_lt(slot, MOST_ROLES);
    uint32_t count = 0;
    for (ObjectId object = 0; object < model_object_count(play.model); object++) {
        bool fits = model_object_is(play.model, object, tree->slots[slot].type);
        for (uint32_t earlier = 0; earlier < slot; earlier++) {
            fits = fits && cast[earlier] != object;
        }
        cast[slot] = object;
        count += fits ? count_casts(tree, slot + 1, cast) : 0;
    }
    return count;
}

static void possess(const char *actor)
{
    cr_assert_eq(play_request(&play, "{'op': 'possess', 'actor': '%s'}", actor), VERDICT_ACCEPTED);
}

static void start(const char *arc)
{
    possess("robin");
    play_arc(&play, arc);
    play_until(&play, "{'kind': 'plan', 'outcome': 'planned'}", 1);
}

// Returns once it is done.
static void robin_does(const char *event)
{
    play_command(&play,
                 arena_printf(&play.arena, "'event': '%s', 'cast': {'who': 'robin'}", event));
    json_t *line = play_until(
        &play, arena_printf(&play.arena, "{'level': 'command', 'event': '%s'}", event), 1);
    play_until(&play,
               arena_printf(&play.arena, "{'kind': 'end', 'outcome': 'done', 'id': %lld}",
                            json_integer_value(json_object_get(line, "id"))),
               40);
}

static json_t *until_plan(const char *outcome)
{
    return play_until(&play,
                      arena_printf(&play.arena, "{'kind': 'plan', 'outcome': '%s'}", outcome), 2);
}

static void finish(void)
{
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", HEIST_SECONDS);
}

// These four have enough casts by themselves, so the count owes nothing to the library.
Test(bank, it_is_as_large_as_the_papers_world)
{
    const char *plannable[] = {"SpreadSlander", "PickQuarrel", "BribeBystander", "DistractGuard"};
    uint32_t ground_count = 0;
    for (size_t i = 0; i < COUNT_OF(plannable); i++) {
        EventId event = names_find(&play.model->event_names, plannable[i]);
        cr_assert(play.model->events[event].post_count > 0 &&
                  !play.model->events[event].is_withheld);
        ground_count +=
            count_casts(model_event_tree(play.model, event), 0, (ObjectId[MOST_ROLES]){0});
    }
    cr_assert_geq(ground_count, PAPERS_GROUND_ACTIONS);
    cr_assert_geq(model_object_count(play.model), PAPERS_OBJECTS);
}

Test(bank, left_alone_the_gang_follows_one_plan)
{
    start("heist");
    finish();
    cr_expect_eq(play_count(&play, "{'kind': 'plan'}"), 1);
    cr_expect_eq(play_count(&play, "{'kind': 'change', 'outcome': 'added'}"), 12);
    cr_expect_lt(play_time(&play, STARTS("BuyPistol")),
                 play_time(&play, "{'step': 'bribe_bystander', 'outcome': 'done'}"),
                 "errands run side by side");
    PLAY_EXPECT_ORDER(&play, STARTS("BribeBystander"), STARTS("DistractGuard"), STARTS("CutAlarm"),
                      STARTS("HoldUp"), "{'reaction': 'hands_up'}", STARTS("UnlockVault"),
                      STARTS("LoadVan"), STARTS("GetAway"));
    cr_expect_geq(play_count(&play, "{'kind': 'start', 'reaction': 'hands_up'}"), 10);
}

Test(bank, customers_queue_at_the_tills)
{
    play_until(&play, "{'kind': 'start', 'event': 'DoBanking'}", 5);
}

Test(bank, opening_the_office_saves_the_gang_a_step)
{
    start("heist");
    robin_does("OpenDoor");
    play_expect_why(until_plan("pruned"), "`office_door.open`");
    finish();
    EXPECT_UNPLAYED("OpenOffice");
    EXPECT_PLAYED("TakeKey");
}

Test(bank, distracting_the_guard_saves_the_bribe)
{
    start("heist");
    robin_does("CryKitten");
    until_plan("pruned");
    finish();
    EXPECT_UNPLAYED("DistractGuard");
    cr_expect_eq(play_state(&play, "moose", "has_cash"), 1);
}

Test(bank, a_key_that_is_handed_over_need_not_be_fetched)
{
    start("heist");
    robin_does("BorrowSpareKey");
    play_command(&play, "'event': 'HandOverKey', 'cast': {'who': 'robin', 'to': 'sly'}");
    finish();
    play_find(&play, CHANGE("TakeKey", "dropped"));
    EXPECT_UNPLAYED("TakeKey");
    EXPECT_PLAYED("UnlockVault");
}

Test(bank, a_locked_office_is_picked)
{
    start("heist");
    robin_does("LockDoor");
    until_plan("bridged");
    finish();
    PLAY_EXPECT_ORDER(&play, STARTS("PickLock"), STARTS("OpenOffice"));
}

Test(bank, without_the_key_on_the_desk_they_lift_the_managers)
{
    start("heist");
    robin_does("OpenDoor");
    robin_does("PocketKey");
    finish();
    PLAY_EXPECT_ORDER(&play, STARTS("LiftSpareKey"), STARTS("UnlockVault"));
}

static void take_both_keys(void)
{
    robin_does("BorrowSpareKey");
    robin_does("OpenDoor");
    robin_does("PocketKey");
}

Test(bank, without_either_key_they_get_the_combination)
{
    start("heist");
    take_both_keys();
    finish();
    PLAY_EXPECT_ORDER(&play, STARTS("DemandCode"), STARTS("DialCode"));
}

Test(bank, without_the_manager_too_they_drill)
{
    start("heist");
    take_both_keys();
    play.player++;
    possess("grimsby");
    finish();
    play_find(&play, "{'kind': 'plan', 'outcome': 'replanned'}");
    PLAY_EXPECT_ORDER(&play, STARTS("FetchDrill"), STARTS("DrillVault"));
}

Test(bank, without_pliers_they_charm_a_teller)
{
    start("heist");
    robin_does("PinchPliers");
    finish();
    PLAY_EXPECT_ORDER(&play, STARTS("CharmTeller"), STARTS("SwitchOffAlarm"), STARTS("HoldUp"));
}

Test(bank, a_guard_who_is_warned_early_is_bribed)
{
    start("heist");
    robin_does("WarnGuard");
    finish();
    EXPECT_UNPLAYED("DistractGuard");
    EXPECT_PLAYED("BribeGuard");
}

Test(bank, a_guard_who_is_warned_when_the_money_is_spent_is_held_up)
{
    start("heist");
    play_until(&play, "{'object': 'otto', 'key': 'watchful', 'value': false}", 90);
    robin_does("WarnGuard");
    finish();
    EXPECT_PLAYED("HoldUpGuard");
}

Test(bank, moose_stands_in_for_a_possessed_sly)
{
    start("heist");
    possess("sly");
    until_plan("recast");
    finish();
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'level': 'story', 'cast': {'who': 'sly'}}"),
                 0);
}

Test(bank, without_moose_and_his_money_sly_starts_a_quarrel)
{
    start("heist");
    possess("moose");
    finish();
    PLAY_EXPECT_ORDER(&play, STARTS("SpreadSlander"), STARTS("PickQuarrel"), STARTS("HeaveGold"));
}

Test(bank, the_heist_waits_for_as_long_as_robin_has_the_only_pistol)
{
    start("heist");
    robin_does("SnapUpPistol");
    play_expect_why(until_plan("impossible"), "`shop.has_pistol`");
    play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 60);
    EXPECT_UNPLAYED("HoldUp");
    robin_does("ReturnPistol");
    finish();
}

Test(bank, the_shopping_shrinks_when_the_office_opens_and_stops_when_the_pistol_goes)
{
    start("shopping");
    robin_does("OpenDoor");
    until_plan("pruned");
    finish();
    EXPECT_UNPLAYED("OpenOffice");

    play_reset(&play, 1);
    start("shopping");
    robin_does("SnapUpPistol");
    play_expect_why(play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 2),
                    "`shop.has_pistol`");
}
