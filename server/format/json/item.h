// A JSON value that knows where it stands, so that whatever reads it can say what is wrong there.
// Readers report a fault and carry on with a harmless result.
#pragma once

#include "base/vec2.h"
#include "format/fault.h"
#include "format/json/hint.h"
#include "format/json/references.h"

#include <jansson.h>

// One document that is being read.
typedef struct {
    Faults *faults;
    Arena *arena; // holds the items
    bool is_library;
    // Declarations were lost to a fault, so an unknown name may be no fault of its own.
    bool has_lost_names;
    uint64_t hint_work;
    References *references; // NULL unless they are wanted
} Source;

typedef struct Misspelling Misspelling;

// One of the copies that a layout makes of a block.
typedef struct {
    const char *prefix; // of the names that it declares
    Vec2 offset;        // of its points
} Copy;

typedef struct Item {
    Source *source;
    const struct Item *parent;
    const char *key; // NULL for an element of a list
    uint32_t index;
    json_t *json; // NULL if it is absent or null
    // A misspelt key is reported, then read as what was meant: one fault does not become many.
    Misspelling *misspellings;
    const Copy *copy;        // that it is part of, or NULL
    const char *written_key; // if the copy has given it another; else NULL
} Item;

typedef struct {
    Item *items;
    uint32_t count;
} Items;

// The keys of a record, or the words of a choice.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
bool item_is_among(const char *key, const char *const *keys);
// The fields of a request. `t` lets the lines of a script be sent as they are.
#define OP_FIELDS(...) WORDS("id", "t", __VA_ARGS__)

// Where in an item a fault is: one of these, or the offset of a byte inside its string.
#define AT_VALUE NONE
#define AT_KEY (NONE - 1)

Item *item_root(Source *source, json_t *json);
// Never NULL: an absent member is an item too.
Item *item_get(const Item *item, const char *key) __attribute__((returns_nonnull));
// The same, with a fault if it is absent. `example` shows what to write.
Item *item_need(const Item *item, const char *key, const char *example)
    __attribute__((returns_nonnull));

// Checks for an object that has no keys but these and `about`. False if it is no object.
bool item_is_record(Item *item, const char *const *keys);
// For an object that may have other keys: reports only those that look like misspellings.
void item_check_spelling(Item *item, const char *const *keys);
// The members of an object that is keyed by names, in the order of their names.
Items item_entries(const Item *item);
// The members of both; where names clash, those of `over`.
Items item_entries_over(const Item *under, const Item *over);
void item_sort_entries(Items entries);
// The elements of a list. Anything else that is given counts as a list of one.
Items item_elements(const Item *item);
// Natural order: `extra_2` comes before `extra_10`.
int item_compare_names(const char *a, const char *b);

// Notes a name that stands in the item, if references are wanted. `at` may be AT_KEY or AT_VALUE.
void item_refer(const Item *item, Reference reference);
// The same for the key of an entry.
void item_declare(const Item *entry, const char *kind);
// The kind of the names that belong to an entry, such as "role" of an event. NULL with no entry.
const char *item_kind_within(const Item *entry, const char *kind);

void item_report(const Item *item, uint32_t at, FaultKind kind, const char *format, ...)
    PRINTF_LIKE(4);
#define ITEM_FAULT(item, ...) item_report((item), AT_VALUE, FAULT_MALFORMED, __VA_ARGS__)
#define ITEM_KEY_FAULT(item, ...) item_report((item), AT_KEY, FAULT_MALFORMED, __VA_ARGS__)
#define ITEM_WARN(item, ...) item_report((item), AT_VALUE, FAULT_WARNING, __VA_ARGS__)
// "expected <wanted>, not a list"
void item_expected(const Item *item, const char *wanted);
// "unknown <what> '<name>'", and the hint.
void item_unknown(const Item *item, uint32_t at, FaultKind kind, const char *what, const char *name,
                  const Hint *hint);

static inline Hint item_hint(const Item *item, const char *word)
{
    Source *source = item->source;
    return hint_start(word, faults_are_overflowing(source->faults) ? NULL : &source->hint_work);
}
