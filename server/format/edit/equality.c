#include "format/edit/equality.h"

#include "base/memory.h"

#include <xxhash.h>

enum {
    // Of two lists that differ in longer stretches, only the ends are aligned.
    MOST_COMPARED_PAIRS = 4000000
};

static bool has_same_members(json_t *a, json_t *b)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (a, key, value) {
        if (!equality_holds(value, json_object_get(b, key))) {
            return false;
        }
    }
    return json_object_size(a) == json_object_size(b);
}

static bool has_same_elements(json_t *a, json_t *b)
{
    bool is_same = json_array_size(a) == json_array_size(b);
    for (size_t i = 0; is_same && i < json_array_size(a); i++) {
        is_same = equality_holds(json_array_get(a, i), json_array_get(b, i));
    }
    return is_same;
}

bool equality_holds(json_t *a, json_t *b)
{
    if (a == b) {
        return true;
    }
    if (json_is_number(a) && json_is_number(b)) {
        return json_number_value(a) == json_number_value(b);
    }
    if (json_is_object(a) && json_is_object(b)) {
        return has_same_members(a, b);
    }
    return json_is_array(a) && json_is_array(b) ? has_same_elements(a, b) : json_equal(a, b);
}

uint64_t equality_hash(json_t *json)
{
    if (json_is_number(json)) {
        double number = json_number_value(json) + 0.0; // -0 becomes 0
        return XXH3_64bits_withSeed(&number, sizeof number, JSON_REAL);
    }
    uint64_t hash = json_typeof(json);
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach (json, key, value) {
        hash += XXH3_64bits_withSeed(key, strlen(key), equality_hash(value));
    }
    json_array_foreach (json, index, value) {
        hash = XXH3_64bits_withSeed(&hash, sizeof hash, equality_hash(value));
    }
    return XXH3_64bits_withSeed(json_string_value(json), json_string_length(json), hash);
}

bool equality_is_tuple(const json_t *json)
{
    return json_is_number(json_array_get(json, 0));
}

static uint64_t *hash_elements(json_t *list, uint32_t first, uint32_t count)
{
    uint64_t *hashes = MEMORY_NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        hashes[i] = equality_hash(json_array_get(list, first + i));
    }
    return hashes;
}

// The longest common subsequence of `rows` elements of one list and `columns` of the other.
static void align_middle(json_t *from, json_t *to, uint32_t first, uint32_t rows, uint32_t columns,
                         IdArray *places)
{
    uint64_t *left = hash_elements(from, first, rows);
    uint64_t *right = hash_elements(to, first, columns);
    size_t width = (size_t)columns + 1;
    uint32_t *lengths = MEMORY_NEW(uint32_t, (rows + 1) * width); // of what follows each pair
    for (uint32_t i = rows; i-- > 0;) {
        for (uint32_t j = columns; j-- > 0;) {
            uint32_t *length = &lengths[i * width + j];
            *length =
                left[i] == right[j] ? length[width + 1] + 1 : max_u32(length[width], length[1]);
        }
    }
    for (uint32_t i = 0, j = 0; i < rows && j < columns;) {
        if (left[i] == right[j] &&
            equality_holds(json_array_get(from, first + i), json_array_get(to, first + j))) {
            places->items[first + i++] = first + j++;
        } else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) {
            i++;
        } else {
            j++;
        }
    }
    free(lengths);
    free(right);
    free(left);
}

IdArray equality_align(json_t *from, json_t *to)
{
    uint32_t from_end = (uint32_t)json_array_size(from);
    uint32_t to_end = (uint32_t)json_array_size(to);
    IdArray places = {0};
    array_pad_ids(&places, from_end);
    uint32_t first = 0;
    for (; first < min_u32(from_end, to_end) &&
           equality_holds(json_array_get(from, first), json_array_get(to, first));
         first++) {
        places.items[first] = first;
    }
    while (first < min_u32(from_end, to_end) &&
           equality_holds(json_array_get(from, from_end - 1), json_array_get(to, to_end - 1))) {
        places.items[--from_end] = --to_end;
    }
    uint64_t pair_count = (uint64_t)(from_end - first) * (to_end - first);
    if (pair_count > 0 && pair_count <= MOST_COMPARED_PAIRS) {
        align_middle(from, to, first, from_end - first, to_end - first, &places);
    }
    return places;
}
