#include "base/arena.h"
#include "base/bitset.h"
#include "base/chain.h"
#include "base/names.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/sparse.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <stdalign.h>

Test(arena, memory_is_aligned_and_zeroed_even_after_a_reset)
{
    Arena arena = {0};
    for (int round = 0; round < 2; round++) {
        for (size_t size = 1; size < 4 << 20; size *= 3) {
            char *bytes = ARENA_NEW(&arena, char, size);
            cr_assert_eq((uintptr_t)bytes % alignof(max_align_t), 0);
            cr_assert(bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
            memset(bytes, 0xff, size);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

Test(array, growing_again_zeroes_what_shrinking_left_behind)
{
    IdArray ids = {0};
    for (uint32_t i = 0; i < 100; i++) {
        ARRAY_PUSH(&ids, 100 - i);
    }
    ARRAY_RESIZE(&ids, 2);
    ARRAY_RESIZE(&ids, 3);
    array_pad_ids(&ids, 4);
    array_sort_ids(&ids);
    cr_expect_arr_eq(ids.items, ((uint32_t[]){0, 99, 100, NONE}), 4 * sizeof(uint32_t));
    cr_expect(array_has_id(&ids, 99) && !array_has_id(&ids, 98));
    ARRAY_FREE(&ids);
    cr_expect_not(array_has_id(&ids, 99));
}

Test(names, keep_their_numbers_as_the_table_grows)
{
    Arena arena = {0};
    Names names = {0};
    cr_expect_eq(names_find(&names, "name 0"), NONE);
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < 500; i++) {
            cr_assert_eq(names_add(&names, arena_printf(&arena, "name %u", i)), i);
        }
    }
    cr_expect_eq(names_count(&names), 500);
    cr_expect_eq(names_find(&names, "name 321"), 321);
    cr_expect_eq(names_find(&names, "Name 321"), NONE);
    names_free(&names);
    arena_free(&arena);
}

Test(text, a_pool_gives_back_each_string_and_null)
{
    Text pool = {0};
    uint32_t first = text_pool_add(&pool, "first");
    uint32_t empty = text_pool_add(&pool, "");
    cr_expect_null(text_pool_get(&pool, text_pool_add(&pool, NULL)));
    cr_expect_str_eq(text_pool_get(&pool, first), "first");
    cr_expect_str_empty(text_pool_get(&pool, empty));
    ARRAY_FREE(&pool);
}

Test(text, is_cut_between_characters)
{
    char buffer[6];
    text_copy_fitting(buffer, sizeof buffer, "商人");
    cr_expect_arr_eq(buffer, "商\0\0", sizeof buffer);
}

Test(pool, reuses_what_is_given_back)
{
    POOL(int) pool = {0};
    uint32_t first = POOL_TAKE(&pool);
    cr_expect_neq(POOL_TAKE(&pool), first);
    POOL_GIVE_BACK(&pool, first);
    cr_expect_eq(POOL_LIVE_COUNT(&pool), 1);
    cr_expect_eq(POOL_TAKE(&pool), first);
    ARRAY_FREE(&pool.all);
    ARRAY_FREE(&pool.vacant);
}

Test(chain, keeps_its_records_in_the_order_of_their_coming)
{
    struct {
        uint32_t since; // 0 while it is not in the chain
        ChainLink link;
    } records[6] = {0};
    uint32_t first = NONE;
    uint32_t count = 0;
    Random random = {1};
    for (uint32_t turn = 1; turn <= 300; turn++) {
        uint32_t chosen = random_below(&random, COUNT_OF(records));
        bool is_in = records[chosen].since != 0;
        (is_in ? chain_remove : chain_append)(&first, CHAIN_LINKS(records, link), chosen);
        records[chosen].since = is_in ? 0 : turn;
        count = is_in ? count - 1 : count + 1;

        uint32_t rising = 0;
        uint32_t last = 0;
        CHAIN_EACH (index, first, records, link) {
            cr_assert_gt(records[index].since, last);
            last = records[index].since;
            rising++;
        }
        cr_assert_eq(rising, count);
    }
}

Test(bitset, searches_cross_the_ends_of_words)
{
    enum {
        BITS = 192,
        WORDS = 4
    };
    static const uint32_t members[] = {0, 63, 64, 128, 191};
    uint64_t bits[WORDS] = {0};
    uint64_t excluded[WORDS] = {0};
    bitset_add(bits, 100);
    bitset_add(excluded, 100);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        bitset_add(bits, members[i]);
    }
    cr_assert_eq(bitset_count(bits, WORDS), COUNT_OF(members) + 1);
    uint64_t lower[WORDS] = {0};
    for (uint32_t at = 0, passed = 0; at <= BITS; at++) {
        uint32_t next = passed < COUNT_OF(members) ? members[passed] : NONE;
        cr_assert_eq(bitset_next(bits, excluded, at, WORDS), next);
        cr_assert_eq(bitset_previous(bits, excluded, at), passed ? members[passed - 1] : NONE);
        cr_assert_eq(bitset_first_missing(lower), at);
        passed += at == next;
        bitset_add(lower, at);
    }
}

Test(sparse, tables_hold_their_own_entries_and_little_else)
{
    enum {
        COUNT = 4096
    };
    static const uint32_t numbers[] = {0, 63, 64, 1000, COUNT - 1};
    Arena arena = {0};
    Sparse table = sparse_make(&arena, COUNT);
    Sparse empty = sparse_make(&arena, COUNT);
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        sparse_set(table, &arena, numbers[i], i);
    }
    uint32_t next = 0;
    for (uint32_t number = 0; number < COUNT; number++) {
        cr_assert_eq(sparse_next(table, number, COUNT), numbers[next]);
        cr_assert_eq(sparse_get(table, number), number == numbers[next] ? next++ : NONE);
        cr_assert_eq(sparse_get(empty, number), NONE);
    }
    cr_expect_eq(sparse_next(empty, 0, COUNT - 1), COUNT - 1);
    cr_expect_lt(arena_weigh(&arena), COUNT * sizeof(uint32_t));
    arena_free(&arena);
}
