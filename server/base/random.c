#include "base/random.h"

#include <string.h>
#include <xxhash.h>

Random random_stream(uint64_t seed, const char *name, const char *purpose)
{
    uint64_t key = XXH3_64bits_withSeed(name, strlen(name), seed);
    return (Random){XXH3_64bits_withSeed(purpose, strlen(purpose), key)};
}
