#include "net/audience/story_filter.h"

// The number of billings of earlier runs.
static uint32_t count_before(const StoryFilter *filter, uint64_t run)
{
    uint32_t low = 0;
    uint32_t high = filter->billings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (filter->billings.items[middle].run < run) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_of_story(const StoryFilter *filter, uint64_t run)
{
    uint32_t at = count_before(filter, run);
    return at < filter->billings.count && filter->billings.items[at].run == run;
}

static void bill(StoryFilter *filter, Billing billing)
{
    uint32_t at = count_before(filter, billing.run + 1);
    ARRAY_PUSH(&filter->billings, billing);
    Billing *billings = filter->billings.items;
    memmove(&billings[at + 1], &billings[at], (filter->billings.count - 1 - at) * sizeof billing);
    billings[at] = billing;
    if (billing.object != NONE) {
        ARRAY_RESIZE(&filter->billing_counts,
                     max_u32(filter->billing_counts.count, billing.object + 1));
        filter->billing_counts.items[billing.object]++;
    }
}

static bool note_start(StoryFilter *filter, const TraceRecord *start)
{
    if (start->ticket == NONE && !start->arc) {
        return false;
    }
    bill(filter, (Billing){start->id, NONE});
    for (uint32_t i = 0; i < start->cast_count; i++) {
        bill(filter, (Billing){start->id, start->cast[i].object});
    }
    return true;
}

static bool note_end(StoryFilter *filter, const TraceRecord *end)
{
    uint32_t first = count_before(filter, end->id);
    uint32_t past = count_before(filter, end->id + 1);
    for (uint32_t at = past; at-- > first;) {
        if (filter->billings.items[at].object != NONE) {
            filter->billing_counts.items[filter->billings.items[at].object]--;
        }
        ARRAY_REMOVE(&filter->billings, at);
    }
    return past > first;
}

static bool is_billed(const StoryFilter *filter, ObjectId object)
{
    return object < filter->billing_counts.count && filter->billing_counts.items[object] > 0;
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
    case TRACE_SAY:
        return is_of_story(filter, record->id);
    case TRACE_STIMULUS:
        filter->stimulus = record->id;
        return true;
    case TRACE_WITNESS:
        return record->id == filter->stimulus || is_of_story(filter, record->id);
    case TRACE_STATE:
    case TRACE_EPISODE:
        return is_billed(filter, record->object);
    case TRACE_ENTER:
    case TRACE_LEAVE:
    case TRACE_MIX:
        return false;
    default:
        return true;
    }
}

void story_filter_remap(StoryFilter *filter, const Mapping *mapping)
{
    StoryFilter old = *filter;
    *filter = (StoryFilter){0};
    ARRAY_EACH (const Billing, billing, &old.billings) {
        if (!mapping_loses(mapping, NAME_OBJECT, billing->object)) {
            bill(filter, (Billing){billing->run, mapping_object(mapping, billing->object)});
        }
    }
    story_filter_free(&old);
}

void story_filter_free(StoryFilter *filter)
{
    ARRAY_FREE(&filter->billings);
    ARRAY_FREE(&filter->billing_counts);
}
