// People in company: queues, groups and audiences.
#include "scenario/play.h"

PLAY_SUITE(company, "street");

#define ALL_BUY "'event': 'Buy', 'cast': {'all': 'shoppers'}, 'level': 'crowd'"
#define SALE "{'key': 'has_food', 'value': true}"

enum {
    SHOPPERS = 8,
    PALS = 4,
    FANS = 70,
    RING_SECTORS = 12,
};

static const char *nth(const char *family, int index)
{
    return arena_printf(&play.arena, "%s_%d", family, index + 1);
}

static Vec2 position_of(const char *name)
{
    return play_view(&play, name).position;
}

// Follows the queue back from the counter, from each shopper to the nearest of the rest.
static void read_queue(int order[SHOPPERS])
{
    bool is_found[SHOPPERS] = {0};
    Vec2 last = {3.95f, 5};
    for (int place = 0; place < SHOPPERS; place++) {
        float least_m = INFINITY;
        for (int i = 0; i < SHOPPERS; i++) {
            if (!is_found[i] && play_distance(&play, nth("shopper", i), last) < least_m) {
                least_m = play_distance(&play, nth("shopper", i), last);
                order[place] = i;
            }
        }
        cr_assert(place == 0 ? least_m < 0.2f : least_m > 0.5f && least_m < 1.6f,
                  "place %d is %.2f m from the one before", place, least_m);
        is_found[order[place]] = true;
        last = position_of(nth("shopper", order[place]));
    }
}

Test(company, a_queue_bends_at_a_wall_and_is_served_in_order)
{
    play_command(&play, ALL_BUY);
    play_until(&play, "{'key': 'serving', 'value': true}", 20);
    play_for(&play, 7);
    int order[SHOPPERS];
    read_queue(order);
    cr_expect_gt(fabsf(position_of(nth("shopper", order[SHOPPERS - 1])).y - 5), 1);

    for (int place = 0; place < SHOPPERS; place++) {
        json_t *sale = play_until(&play, SALE, 20);
        cr_assert_str_eq(json_string_value(json_object_get(sale, "object")),
                         nth("shopper", order[place]));
    }
}

Test(company, a_principal_goes_next_and_the_queue_closes_up_behind_one_who_leaves)
{
    play_command(&play, ALL_BUY);
    play_until(&play, "{'key': 'serving', 'value': true}", 20);
    play_for(&play, 7);
    int order[SHOPPERS];
    read_queue(order);
    play_request(
        &play, "{'op': 'command', 'event': 'GoTo', 'cast': {'who': '%s'}, 'with': {'to': [2, 25]}}",
        nth("shopper", order[SHOPPERS / 2]));
    play_command(&play, "'event': 'Browse', 'cast': {'who': 'pal_1'}");
    play_until(&play, "{'object': 'pal_1', 'key': 'has_food', 'value': true}", 45);
    cr_expect_leq(play_count(&play, SALE), 4);
    play_until(&play, "{'kind': 'end', 'event': 'Buy', 'outcome': 'done'}", 120);
    cr_expect_eq(play_count(&play, SALE), SHOPPERS);
}

Test(company, a_group_walks_abreast_and_files_through_a_passage)
{
    play_command(&play, "'event': 'Escort', 'cast': {'lead': 'lead', "
                        "'pals': ['pal_1', 'pal_2', 'pal_3', 'pal_4']}");
    play_for(&play, 12);
    while (position_of("lead").x < 45) {
        int on_left = 0;
        int on_right = 0;
        for (int i = 0; i < PALS; i++) {
            Vec2 offset = vec2_sub(position_of(nth("pal", i)), position_of("lead"));
            cr_assert_lt(vec2_length(offset), 1.8f);
            on_left += fabsf(offset.x) < 0.5f && offset.y > 0;
            on_right += fabsf(offset.x) < 0.5f && offset.y < 0;
        }
        cr_assert(on_left == 1 && on_right == 1, "at x = %.1f", position_of("lead").x);
        play_for(&play, 1);
    }
    play_until(&play, "{'kind': 'end', 'outcome': 'done'}", 25);
    for (int i = 0; i < PALS; i++) {
        cr_expect_lt(play_distance(&play, nth("pal", i), position_of("lead")), 4);
    }
}

Test(company, an_audience_forms_a_ring_that_a_principal_gets_through)
{
    Vec2 stage = {31, 9};
    play_new_arc(
        &play, "show",
        "'steps': {'dance': {'event': 'Perform', 'cast': {'who': 'star'}, 'with': {'time': 99}},"
        "'gather': {'event': 'Gather', 'cast': {'crowd': 'fans', 'around': 'star'}},"
        "'watch': {'event': 'Watch', 'cast': {'crowd': 'fans', 'star': 'star'},"
        "'after': 'gather', 'ends_with': 'dance'}}");
    play_until(&play, "{'kind': 'start', 'event': 'Watch'}", 26);
    play_for(&play, 3);
    int in_sector[RING_SECTORS] = {0};
    for (int i = 0; i < FANS; i++) {
        Vec2 offset = vec2_sub(position_of(nth("fan", i)), stage);
        cr_expect(vec2_length(offset) > 2.2f && vec2_length(offset) < 6.5f, "%.1f m",
                  vec2_length(offset));
        in_sector[(int)(vec2_heading(offset) * RING_SECTORS / 360)]++;
    }
    for (int sector = 0; sector < RING_SECTORS; sector++) {
        cr_expect_geq(in_sector[sector], 2, "sector %d", sector);
    }

    // Half as long again as the walk would take with nobody there.
    double seconds = 1.5 * play_distance(&play, "lead", stage) / 1.1;
    play_command(&play, "'event': 'GoTo', 'cast': {'who': 'lead'}, 'with': {'to': [30, 9.5]}");
    play_until(&play, "{'kind': 'end', 'event': 'GoTo', 'outcome': 'done'}", seconds);
    cr_expect_lt(play_distance(&play, "lead", (Vec2){30, 9.5f}), 0.5f);
}
