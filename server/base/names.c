#include "base/names.h"

#include <string.h>
#include <xxhash.h>

enum {
    FIRST_BUCKET_COUNT = 16
};

// The bucket that holds the name, or the empty one where it belongs.
static uint32_t *find_bucket(const Names *names, const char *name)
{
    uint32_t mask = names->buckets.count - 1;
    for (uint32_t at = (uint32_t)XXH3_64bits(name, strlen(name));; at++) {
        uint32_t *bucket = &names->buckets.items[at & mask];
        if (*bucket == NONE || strcmp(names->list.items[*bucket], name) == 0) {
            return bucket;
        }
    }
}

static void spread(Names *names)
{
    ARRAY_RESIZE(&names->buckets, max_u32(names->buckets.count * 2, FIRST_BUCKET_COUNT));
    memset(names->buckets.items, 0xff, names->buckets.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < names->list.count; i++) {
        *find_bucket(names, names->list.items[i]) = i;
    }
}

uint32_t names_add(Names *names, const char *name)
{
    if (names->list.count * 2 >= names->buckets.count) {
        spread(names);
    }
    uint32_t *bucket = find_bucket(names, name);
    if (*bucket == NONE) {
        *bucket = names->list.count;
        ARRAY_PUSH(&names->list, name);
    }
    return *bucket;
}

uint32_t names_find(const Names *names, const char *name)
{
    return names->buckets.count ? *find_bucket(names, name) : NONE;
}

void names_free(Names *names)
{
    ARRAY_FREE(&names->list);
    ARRAY_FREE(&names->buckets);
}
