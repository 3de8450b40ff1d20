#include "mangle.h"

void sites_list(json_t *json, Sites *sites)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach (json, key, value) {
        ARRAY_PUSH(sites, (Site){json, key, 0, value});
        sites_list(value, sites);
    }
    json_array_foreach (json, index, value) {
        ARRAY_PUSH(sites, (Site){json, NULL, index, value});
        sites_list(value, sites);
    }
}

const Site *sites_draw(const Sites *sites, Random *random)
{
    return &sites->items[random_below(random, sites->count)];
}

void site_set(Site site, json_t *value)
{
    if (site.key) {
        (void)(value ? json_object_set_new(site.parent, site.key, value)
                     : json_object_del(site.parent, site.key));
    } else {
        (void)(value ? json_array_set_new(site.parent, site.index, value)
                     : json_array_remove(site.parent, site.index));
    }
}

// Where a word starts or ends.
static size_t draw_cut(const char *text, Random *random)
{
    size_t at = random_below(random, (uint32_t)strlen(text) + 1);
    return at + strcspn(text + at, " .:(,)");
}

static json_t *splice(const char *head, const Sites *sites, Random *random)
{
    const char *tail = NULL;
    while (!tail) {
        const Site *site = sites_draw(sites, random);
        tail = json_is_string(site->value) ? json_string_value(site->value) : site->key;
    }
    int length = (int)draw_cut(head, random);
    return json_sprintf("%.*s%s", length, head, tail + (length ? draw_cut(tail, random) : 0));
}

static json_t *draw_oddity(Random *random)
{
    static const char *const oddities[] = {
        "null", "true",   "0",     "-1",     "0.5",        "1e300",
        "\"\"", "\" \"",  "\"'\"", "\"?x\"", "\"actor\"",  "\"crowd\"",
        "[]",   "[null]", "[[]]",  "{}",     "{\"\": {}}", "{\"do\": null}"};
    return json_loads(oddities[random_below(random, COUNT_OF(oddities))], JSON_DECODE_ANY, NULL);
}

void mangle(json_t *json, Random *random)
{
    Sites sites = {0};
    sites_list(json, &sites);
    Site site = *sites_draw(&sites, random);
    const Site *other = sites_draw(&sites, random);
    uint32_t way = random_below(random, 6);
    json_t *value = NULL;
    if (way < 2 && json_is_string(site.value)) {
        value = splice(json_string_value(site.value), &sites, random);
    } else if (way < 3) {
        value = draw_oddity(random);
    } else if (way < 5) {
        value = json_deep_copy(other->value);
    }
    if (way == 4 && site.key && other->key) {
        site.key = other->key;
    }
    site_set(site, value);
    ARRAY_FREE(&sites);
}
