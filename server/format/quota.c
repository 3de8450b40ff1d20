#include "format/quota.h"

#include "format/bounds.h"
#include "model/bounds.h"

#include <string.h>

enum {
    MOST_PATHS = 4
};

typedef struct {
    const char *name;
    uint32_t limit;
    const char *paths[MOST_PATHS]; // of the entries that count; * is any step, and # any index
    bool is_for_each;              // list or record by itself
} Quota;

static const Quota quotas[] = {
    {"types", LIMIT_TYPES, {"/types/*"}},
    {"state keys", LIMIT_KEYS, {"/types/*/state/*"}, .is_for_each = true},
    {"affordances", LIMIT_AFFORDANCE_NAMES, {"/types/*/affordances/*"}, .is_for_each = true},
    {"crowds", LIMIT_CROWDS, {"/crowds/*"}},
    {"cameras", LIMIT_CAMERAS, {"/cameras/*"}},
    {"shots", LIMIT_SHOTS, {"/shots/*"}},
    {"reactions and episodes", LIMIT_RULES, {"/reactions/*", "/episodes/*"}},
    {"steps of one arc", LIMIT_ARC_STEPS, {"/arcs/*/steps/*"}, .is_for_each = true},
    {"nodes of trees", LIMIT_NODES, {"/events/*/do/#", "/trees/*/do/#"}},
    {"obstacles and footprints", LIMIT_OBSTACLES, {"/ground/obstacles/*"}},
    {"points of polygons",
     LIMIT_POLYGON_POINTS,
     {"/zones/*/polygon/#", "/zones/*/holes/#/#", "/ground/obstacles/*/polygon/#",
      "/ground/obstacles/*/holes/#/#"}},
};

// A path that leads through a value.
typedef struct {
    uint32_t quota;
    uint32_t depth;   // of the value that it has got to
    const char *rest; // what follows that
} Lead;

typedef ARRAY(Lead) Leads;

// What is left of the path if its first step is the value at the cursor, or else NULL.
static const char *follow(const char *path, const JsonCursor *cursor)
{
    bool has_key = cursor->here.key_at != NONE;
    if (path[1] == '*' || (path[1] == '#' && !has_key)) {
        return path + 2;
    }
    if (!has_key || path[1] == '#') {
        return NULL;
    }
    const char *key = cursor->text + cursor->here.key_at + 1;
    size_t length = strcspn(path + 1, "/");
    return strncmp(key, path + 1, length) == 0 && key[length] == '"' ? path + 1 + length : NULL;
}

static Leads start_leads(void)
{
    Leads leads = {0};
    for (uint32_t quota = 0; quota < COUNT_OF(quotas); quota++) {
        for (uint32_t i = 0; i < MOST_PATHS && quotas[quota].paths[i]; i++) {
            ARRAY_PUSH(&leads, (Lead){quota, 0, quotas[quota].paths[i]});
        }
    }
    return leads;
}

// Takes the leads of its parent into the value at the cursor, which is not the root. Returns the
// quota that the value counts against, or NONE.
static uint32_t enter(Leads *leads, JsonCursor *cursor)
{
    uint32_t depth = cursor->around.count;
    while (leads->items[leads->count - 1].depth >= depth) {
        leads->count--;
    }
    uint32_t outer_count = leads->count;
    uint32_t quota = NONE;
    for (uint32_t i = outer_count; i-- > 0 && leads->items[i].depth == depth - 1;) {
        Lead lead = {leads->items[i].quota, depth, follow(leads->items[i].rest, cursor)};
        if (lead.rest && *lead.rest) {
            ARRAY_PUSH(leads, lead);
        } else if (lead.rest) {
            quota = lead.quota;
        }
    }
    if (leads->count == outer_count) {
        cursor_skip(cursor);
    }
    return quota;
}

bool quota_check(JsonCursor *cursor, Text *why)
{
    uint32_t counts[COUNT_OF(quotas)] = {0};
    Leads leads = start_leads();
    bool fits = true;
    while (fits && cursor_next(cursor)) {
        uint32_t quota = cursor->around.count ? enter(&leads, cursor) : NONE;
        if (quota == NONE) {
            continue;
        }
        if (quotas[quota].is_for_each && cursor->here.index == 0) {
            counts[quota] = 0;
        }
        // A null is an entry that is absent.
        counts[quota] += cursor->text[cursor->here.value_at] != 'n';
        fits = counts[quota] <= quotas[quota].limit;
        if (!fits) {
            text_printf(why, "this takes the world over the limit of %u %s; use fewer",
                        quotas[quota].limit, quotas[quota].name);
        }
    }
    ARRAY_FREE(&leads);
    return fits;
}
