// Layouts: a map of letters, each of which stands for a copy of a block. A copy's entries join the
// world's own sections, moved to its cell and named after it.
#include "format/section/sections.h"

#include "format/json/encoding.h"

#include <string.h>

#define MAP_EXAMPLE "[\"aab\", \"a.a\"]"

enum {
    EMPTY_CELL = '.',
    LETTERS = 128,
};

typedef struct {
    const Item *item; // NULL if the letter has no block
    uint64_t value_count;
} Block;

typedef struct {
    Compiler *compiler;
    const Item *item;
    Block blocks[LETTERS];
    Items rows; // from north to south
    uint32_t width;
    Vec2 at;
    Vec2 cell_m;
} Layout;

static uint64_t count_values(json_t *json)
{
    uint64_t count = 1;
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach (json, key, value) {
        count += count_values(value);
    }
    json_array_foreach (json, index, value) {
        count += count_values(value);
    }
    return count;
}

static bool is_letter(char byte)
{
    return byte > ' ' && byte < LETTERS - 1 && byte != EMPTY_CELL;
}

static void read_blocks(Layout *layout)
{
    Items entries = item_entries(item_need(layout->item, "blocks", "{\"a\": {\"obstacles\": {}}}"));
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry, WORDS("obstacles", "zones", "objects", "relations", "crowds"));
        if (is_letter(entry->key[0]) && entry->key[1] == '\0') {
            layout->blocks[(int)entry->key[0]] = (Block){entry, count_values(entry->json)};
        } else {
            ITEM_KEY_FAULT(entry,
                           "a block is named by its letter on the map; use one ASCII letter, "
                           "digit or sign other than '%c'",
                           EMPTY_CELL);
        }
    }
}

static bool check_row(const Layout *layout, const Item *row)
{
    const char *letters = field_string(row, "a row of letters such as \"aab\"", LIMIT_GROUND_M);
    for (uint32_t at = 0; letters && letters[at]; at++) {
        if (letters[at] != EMPTY_CELL &&
            !(is_letter(letters[at]) && layout->blocks[(int)letters[at]].item)) {
            int length = 1;
            while (!encoding_starts_character(letters[at + length])) {
                length++;
            }
            item_report(
                row, at, FAULT_MALFORMED,
                "no block is named '%.*s'; add it to \"blocks\", or write '%c' for an empty cell",
                length, letters + at, EMPTY_CELL);
            return false;
        }
    }
    if (letters && strlen(letters) != layout->width) {
        ITEM_FAULT(row, "this row has %zu cells, but the first has %u; fill up with '%c'",
                   strlen(letters), layout->width, EMPTY_CELL);
        return false;
    }
    return letters;
}

static bool read_map(Layout *layout)
{
    layout->rows = item_elements(item_need(layout->item, "map", MAP_EXAMPLE));
    layout->width =
        layout->rows.count ? (uint32_t)json_string_length(layout->rows.items[0].json) : 0;
    bool is_sound = true;
    ARRAY_EACH (const Item, row, &layout->rows) {
        is_sound = check_row(layout, row) && is_sound;
    }
    return is_sound;
}

// Columns count from the west and rows from the south, both from 0.
static bool add_copy(const Layout *layout, uint32_t column, uint32_t row)
{
    Compiler *compiler = layout->compiler;
    const Item *letters = &layout->rows.items[layout->rows.count - 1 - row % layout->rows.count];
    const Block *block =
        &layout->blocks[(int)json_string_value(letters->json)[column % layout->width]];
    if (!compiler_spend(compiler, BUDGET_COPIED, 1 + block->value_count, layout->item)) {
        return false;
    }
    if (block->item) {
        Copy copy = {
            arena_printf(&compiler->scratch, "%s_%u_%u_", layout->item->key, column + 1, row + 1),
            {layout->at.x + layout->cell_m.x * (float)column,
             layout->at.y + layout->cell_m.y * (float)row},
        };
        Item item = *block->item;
        item.copy = arena_copy(&compiler->scratch, &copy, 1, sizeof copy);
        ARRAY_PUSH(&compiler->copies, item);
    }
    return true;
}

static void check_fit(const Layout *layout, uint32_t columns, uint32_t rows)
{
    Vec2 size = layout->compiler->model->ground.size;
    Vec2 end = {layout->at.x + layout->cell_m.x * (float)columns,
                layout->at.y + layout->cell_m.y * (float)rows};
    if (end.x > size.x + layout->cell_m.x / 2 || end.y > size.y + layout->cell_m.y / 2) {
        ITEM_WARN(
            layout->item,
            "this layout reaches [%g, %g], off the ground; make the ground's \"size\" that large",
            end.x, end.y);
    }
}

static bool read_layout(Compiler *compiler, Item *item)
{
    if (!item_is_record(item, WORDS("map", "blocks", "cell", "at", "repeat"))) {
        return false;
    }
    Layout layout = {compiler, item};
    Range counts = {1, LIMIT_GROUND_M};
    Vec2 repeat = {1, 1};
    const Item *times = item_get(item, "repeat");
    if (field_pair(times, counts, "[times eastward, times northward]", &repeat)) {
        Items both = item_elements(times);
        repeat = (Vec2){(float)field_whole(&both.items[0], counts, 1),
                        (float)field_whole(&both.items[1], counts, 1)};
    }
    field_point(item_get(item, "at"), &layout.at);
    bool has_cell = field_pair(item_need(item, "cell", "[50, 50]"), counts,
                               "[width, depth] in metres", &layout.cell_m);
    read_blocks(&layout);
    if (!read_map(&layout) || !has_cell) {
        return false;
    }
    uint32_t columns = layout.width * (uint32_t)repeat.x;
    uint32_t rows = min_u32(layout.rows.count, LIMIT_GROUND_M) * (uint32_t)repeat.y;
    check_fit(&layout, columns, rows);
    for (uint64_t cell = 0; cell < (uint64_t)columns * rows; cell++) {
        if (!add_copy(&layout, (uint32_t)(cell / rows), (uint32_t)(cell % rows))) {
            compiler->copies.count = 0;
            return false;
        }
    }
    return true;
}

void layouts_read(Compiler *compiler)
{
    Items entries = item_entries(item_get(compiler->world, "layouts"));
    ARRAY_EACH (Item, entry, &entries) {
        item_declare(entry, "layout");
        if (!read_layout(compiler, entry)) {
            entry->source->has_lost_names = true;
        }
    }
}
