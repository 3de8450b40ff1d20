#include "net/story_filter.h"

#include <string.h>

static int compare_runs(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static uint64_t *find_run(const StoryFilter *filter, uint64_t id)
{
    if (filter->runs.count == 0) {
        return NULL;
    }
    return bsearch(&id, filter->runs.items, filter->runs.count, sizeof id, compare_runs);
}

static bool note_start(StoryFilter *filter, const TraceRecord *start)
{
    if (start->level < LEVEL_CHORUS) {
        return false;
    }
    ARRAY_PUSH(&filter->runs, start->id);
    uint64_t *runs = filter->runs.items;
    for (uint32_t at = filter->runs.count - 1; at > 0 && runs[at - 1] > start->id; at--) {
        runs[at] = runs[at - 1];
        runs[at - 1] = start->id;
    }
    return true;
}

static bool note_end(StoryFilter *filter, const TraceRecord *end)
{
    uint64_t *run = find_run(filter, end->id);
    if (!run) {
        return false;
    }
    filter->runs.count--;
    memmove(run, run + 1, (size_t)(filter->runs.items + filter->runs.count - run) * sizeof *run);
    return true;
}

bool story_filter_passes(StoryFilter *filter, const TraceRecord *record)
{
    switch (record->kind) {
    case TRACE_START:
        return note_start(filter, record);
    case TRACE_END:
        return note_end(filter, record);
    case TRACE_TAKE:
    case TRACE_RELEASE:
        return find_run(filter, record->id) != NULL;
    case TRACE_ENTER:
    case TRACE_LEAVE:
    case TRACE_MIX:
        return false;
    default:
        return true;
    }
}

void story_filter_free(StoryFilter *filter)
{
    ARRAY_FREE(&filter->runs);
}
