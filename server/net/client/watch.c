#include "net/client/watch.h"

#include "base/ticks.h"
#include "format/json/field.h"
#include "net/host/bounds.h"

const uint32_t watch_rates_hz[WATCH_RATE_COUNT] = {TICKS_PER_SECOND, 10, 5, 2, 1};

static const Box everywhere = {{0, 0}, {LIMIT_GROUND_M, LIMIT_GROUND_M}};

static Box read_box(const Item *area)
{
    if (json_is_string(area->json)) {
        bool is_all = field_choice(area, "area", WORDS("none", "all"), 0);
        return is_all ? everywhere : (Box){0};
    }
    float sides[4] = {0};
    if (json_array_size(area->json) != COUNT_OF(sides)) {
        item_expected(area, "[west, south, east, north] in metres, \"all\" or \"none\"");
        return (Box){0};
    }
    Items items = item_elements(area);
    for (uint32_t i = 0; i < items.count; i++) {
        if (!items.items[i].json) {
            item_expected(&items.items[i], "a number");
        }
        sides[i] = (float)field_number(&items.items[i], ANY_NUMBER, 0);
    }
    Box box = {{sides[0], sides[1]}, {sides[2], sides[3]}};
    if (box.low.x > box.high.x || box.low.y > box.high.y) {
        ITEM_FAULT(area, "an area is [west, south, east, north], so the lower numbers come first");
    }
    return box;
}

WatchChange watch_read(const Item *request)
{
    const Item *area = item_get(request, "area");
    return (WatchChange){
        .has_box = area->json != NULL,
        .box = area->json ? read_box(area) : (Box){0},
        .rate_hz = field_number(item_get(request, "rate"), (Range){1, TICKS_PER_SECOND}, 0),
    };
}

Watch watch_default(Stream stream, const Model *model, Cells cells)
{
    if (model->actor_count <= LIMIT_ACTORS_SHOWN_UNASKED) {
        return (Watch){stream, .area = cells_covering(cells, everywhere)};
    }
    Vec2 middle = vec2_scale(model->ground.size, 0.5f);
    Vec2 reach = vec2_scale(middle, sqrtf((float)LIMIT_ACTORS_SHOWN_UNASKED / model->actor_count));
    Box box = {vec2_sub(middle, reach), vec2_add(middle, reach)};
    return (Watch){stream, .area = cells_covering(cells, box)};
}

void watch_change(Watch *watch, const WatchChange *change, Cells cells)
{
    if (change->has_box) {
        watch->area = cells_covering(cells, change->box);
    }
    for (uint32_t rate = 0; change->rate_hz > 0 && rate < WATCH_RATE_COUNT; rate++) {
        if (watch_rates_hz[rate] >= change->rate_hz) {
            watch->rate = rate;
        }
    }
}

void watch_move(Watch *watch, Cells from, Cells to)
{
    bool is_all = cells_is_all(from, watch->area);
    watch->area = cells_covering(to, is_all ? everywhere : cells_box(from, watch->area));
}

void watch_write(const Watch *watch, Cells cells, Writer *out)
{
    Box box = cells_box(cells, watch->area);
    writer_begin_list(out, "area");
    writer_number(out, NULL, box.low.x);
    writer_number(out, NULL, box.low.y);
    writer_number(out, NULL, box.high.x);
    writer_number(out, NULL, box.high.y);
    writer_end_list(out);
    writer_count(out, "rate", watch_rates_hz[watch->rate]);
}
