// Lists of ids, one for each cell of a grid, packed end to end.
#pragma once

#include "base/array.h"

typedef struct {
    uint32_t bucket;
    uint32_t id;
} Listing;

typedef ARRAY(Listing) Listings;

typedef struct {
    uint32_t *starts; // into `ids`, with one more for the end
    uint32_t *ids;
} Buckets;

typedef struct {
    const uint32_t *items;
    uint32_t count;
} Bucket;

// Frees the listings. A bucket holds its ids in the reverse of their order there.
Buckets buckets_pack(Listings *listings, uint32_t bucket_count);
void buckets_free(Buckets *buckets);

static inline Bucket buckets_get(const Buckets *buckets, uint32_t bucket)
{
    uint32_t start = buckets->starts[bucket];
    return (Bucket){buckets->ids + start, buckets->starts[bucket + 1] - start};
}
