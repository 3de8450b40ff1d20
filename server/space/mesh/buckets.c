#include "space/mesh/buckets.h"

#include "base/memory.h"

Buckets buckets_pack(Listings *listings, uint32_t bucket_count)
{
    Buckets buckets = {MEMORY_NEW(uint32_t, bucket_count + 1),
                       MEMORY_NEW(uint32_t, listings->count)};
    ARRAY_EACH (const Listing, listing, listings) {
        buckets.starts[listing->bucket]++;
    }
    for (uint32_t i = 1; i <= bucket_count; i++) {
        buckets.starts[i] += buckets.starts[i - 1];
    }
    ARRAY_EACH (const Listing, listing, listings) {
        buckets.ids[--buckets.starts[listing->bucket]] = listing->id;
    }
    ARRAY_FREE(listings);
    return buckets;
}

void buckets_free(Buckets *buckets)
{
    free(buckets->starts);
    free(buckets->ids);
}
