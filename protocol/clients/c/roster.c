#include "roster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OBJECTS = 1000000,
    MOST_SUFFIX_BYTES = 24
};

static json_int_t size_of(const json_t *entry)
{
    const json_t *count = json_object_get(entry, "count");
    return count ? json_integer_value(count) : 1;
}

static bool add_entry(Roster *roster, const json_t *entry, int32_t index)
{
    const char *stem = json_string_value(json_object_get(entry, "name"));
    const json_t *first = json_object_get(entry, "first");
    for (uint32_t member = 0; member < size_of(entry); member++) {
        char *name = stem ? malloc(strlen(stem) + MOST_SUFFIX_BYTES) : NULL;
        if (!name) {
            return false;
        }
        int length = sprintf(name, "%s", stem);
        if (first) {
            sprintf(name + length, "_%u", (uint32_t)json_integer_value(first) + member);
        }
        roster->objects[roster->count++] = (RosterObject){name, index};
    }
    return true;
}

static bool add_entries(Roster *roster, const json_t *entries)
{
    size_t index;
    const json_t *entry;
    json_int_t total = 0;
    json_array_foreach (entries, index, entry) {
        if (size_of(entry) < 0 || size_of(entry) > MOST_OBJECTS - total) {
            return false;
        }
        total += size_of(entry);
    }
    roster->objects = calloc((size_t)total + 1, sizeof *roster->objects);
    json_array_foreach (entries, index, entry) {
        if (!roster->objects || !add_entry(roster, entry, (int32_t)index)) {
            return false;
        }
    }
    return json_is_array(entries);
}

bool roster_fill(Roster *roster, json_t *entries)
{
    // Most edits leave the objects alone, and a family may be very large.
    if (json_equal(entries, roster->entries)) {
        return true;
    }
    Roster next = {.entries = json_incref(entries)};
    if (!add_entries(&next, entries)) {
        roster_free(&next);
        return false;
    }
    roster_free(roster);
    *roster = next;
    return true;
}

void roster_free(Roster *roster)
{
    for (int32_t id = 0; id < roster->count; id++) {
        free(roster->objects[id].name);
    }
    free(roster->objects);
    json_decref(roster->entries);
}
