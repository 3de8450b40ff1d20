// The market tells both stories of the Crowds paper.
#include "scenario/play.h"

PLAY_SUITE(market, "market");

#define STARTS(event) "{'kind': 'start', 'level': 'story', 'event': '" event "'}"

Test(market, the_thief_escapes)
{
    cr_assert_geq(play.model->actor_count, 150);
    cr_assert_eq(model_crowd_count(play.model), 4);
    play_arc(&play, "thief_escapes");
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 400);
    PLAY_EXPECT_ORDER(&play, STARTS("Browse"), STARTS("Drop"), STARTS("Search"),
                      STARTS("CallAndConverse"), STARTS("Sit"), STARTS("SitAndConverse"),
                      STARTS("ConverseSecretively"), STARTS("Gather"), STARTS("Perform"),
                      STARTS("Steal"));
    cr_assert_eq(play_state(&play, "businessman", "has_wallet"), 0);
    cr_assert_eq(play_state(&play, "thief", "has_loot"), 1);
}

Test(market, the_thief_is_cornered)
{
    play_arc(&play, "thief_caught");
    play_until(&play, STARTS("Chase"), 400);
    Vec2 start = play_view(&play, "thief").position;
    play_until(&play, "{'key': 'surrendered', 'value': true}", 90);
    Vec2 thief = play_view(&play, "thief").position;
    Vec2 to_hero = vec2_sub(play_view(&play, "hero").position, thief);
    Vec2 to_friend = vec2_sub(play_view(&play, "friend").position, thief);
    cr_assert_gt(vec2_distance(start, thief), 5);
    cr_assert_lt(vec2_length(to_hero), 3);
    cr_assert_lt(vec2_length(to_friend), 3);

    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 100);
    PLAY_EXPECT_ORDER(&play, STARTS("Browse"), STARTS("DropAndReturn"), STARTS("CallAndConverse"),
                      STARTS("Sit"), STARTS("SitAndConverse"), STARTS("ConverseSecretively"),
                      STARTS("Gather"), STARTS("Perform"), STARTS("Steal"), STARTS("React"),
                      STARTS("Chase"));
    cr_assert_eq(play_state(&play, "businessman", "has_wallet"), 1);
}
