#include "timeline/journal.h"

void journal_add(Journal *journal, Cue cue)
{
    uint32_t request = text_pool_add(&journal->requests, cue.request);
    cue.request = NULL;
    ARRAY_PUSH(&journal->entries, (JournalEntry){cue, request});
}

Cue journal_cue(const Journal *journal, uint32_t index)
{
    const JournalEntry *entry = &journal->entries.items[index];
    Cue cue = entry->cue;
    cue.request = text_pool_get(&journal->requests, entry->request);
    return cue;
}

uint32_t journal_count_before(const Journal *journal, uint32_t tick)
{
    uint32_t low = 0;
    uint32_t high = journal->entries.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (journal->entries.items[middle].cue.tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Journal journal_between(const Journal *journal, uint32_t first_tick, uint32_t end_tick)
{
    Journal copy = {0};
    uint32_t end = journal_count_before(journal, end_tick);
    for (uint32_t i = journal_count_before(journal, first_tick); i < end; i++) {
        journal_add(&copy, journal_cue(journal, i));
    }
    return copy;
}

size_t journal_weigh(const Journal *journal)
{
    return journal->entries.count * sizeof(JournalEntry) + journal->requests.count;
}

void journal_free(Journal *journal)
{
    ARRAY_FREE(&journal->entries);
    ARRAY_FREE(&journal->requests);
}
