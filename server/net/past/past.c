#include "net/past/past.h"

#include "base/ticks.h"
#include "format/report/report.h"
#include "net/host/bounds.h"

enum {
    FEWEST_TICKS_PER_KEYFRAME = 2 * TICKS_PER_SECOND,
    // A large state is saved less often, so that saving takes a small part of each tick.
    MOST_SAVED_BYTES_PER_TICK = 64 << 10,
    // What a branch that is not live counts as being older by.
    SIDELINED_TICKS = 3600 * TICKS_PER_SECOND,
    // Parts of the budget.
    STATE_SHARE_DIVISOR = 8,
    JOURNAL_SHARE_DIVISOR = 4,
    KEYFRAME_SHARE_DIVISOR = 2,
};

Branch *past_live(const Past *past)
{
    return past->branches.items[past->branches.count - 1];
}

Branch *past_find(const Past *past, uint32_t epoch)
{
    ARRAY_EACH (Branch *const, branch, &past->branches) {
        if ((*branch)->epoch == epoch) {
            return *branch;
        }
    }
    return NULL;
}

size_t past_weigh(const Past *past)
{
    size_t bytes = 0;
    ARRAY_EACH (Branch *const, branch, &past->branches) {
        bytes += branch_weigh(*branch);
    }
    return bytes;
}

size_t past_largest_state_bytes(const Past *past)
{
    return past->budget_bytes / STATE_SHARE_DIVISOR;
}

static void drop_branch(Past *past, uint32_t index)
{
    branch_free(past->branches.items[index]);
    ARRAY_REMOVE(&past->branches, index);
}

// Leaves them their share, since they would otherwise all go before the first old edition.
static bool thin_keyframes(Past *past)
{
    size_t bytes = 0;
    Sparing best = {NONE};
    Keyframes *owner = NULL;
    ARRAY_EACH (Branch *, branch, &past->branches) {
        Keyframes *keyframes = &(*branch)->keyframes;
        uint64_t extra_age = *branch == past_live(past) ? 0 : SIDELINED_TICKS;
        Sparing spare = keyframes_find_spare(keyframes, (*branch)->last_tick + extra_age);
        if (spare.index != NONE && (!owner || spare.loss < best.loss)) {
            best = spare;
            owner = keyframes;
        }
        bytes += keyframes_weigh(keyframes);
    }
    if (!owner || bytes <= past->budget_bytes / KEYFRAME_SHARE_DIVISOR) {
        return false;
    }
    keyframes_remove(owner, best.index);
    return true;
}

static bool forget_oldest(Past *past)
{
    Branch *live = past_live(past);
    if (past->branches.count > 1) {
        drop_branch(past, 0);
    } else if (live->keyframes.count > 1) {
        branch_forget(live, live->has_lost_start ? 1 : 0);
    } else {
        return false;
    }
    return true;
}

static void keep_budget(Past *past)
{
    while (past_weigh(past) > past->budget_bytes && (thin_keyframes(past) || forget_oldest(past))) {
    }
}

void past_add(Past *past, Branch *branch, uint32_t epoch)
{
    const Branch *old = past->branches.count > 0 ? past_live(past) : NULL;
    if (old && (old->last_tick == old->from_tick || branch_first_tick(old) == NONE)) {
        drop_branch(past, past->branches.count - 1);
    } else if (past->branches.count == LIMIT_BRANCHES) {
        drop_branch(past, 0);
    }
    branch->epoch = epoch;
    ARRAY_PUSH(&past->branches, branch);
    past->has_new_chapter = false;
    writer_free(&past->seam);
    keep_budget(past);
}

Branch *past_take_live(Past *past)
{
    return past->branches.items[--past->branches.count];
}

void past_free(Past *past)
{
    while (past->branches.count > 0) {
        branch_free(past_take_live(past));
    }
    ARRAY_FREE(&past->branches);
    writer_free(&past->seam);
}

// Keeps the newer half of the cues, and the moments that need no others.
static void shorten_journal(Branch *branch)
{
    Journal old = branch->journal;
    uint32_t first_tick = journal_cue(&old, old.entries.count / 2).tick + 1;
    branch->journal = journal_between(&old, first_tick, NONE);
    branch->has_lost_cues = true;
    journal_free(&old);
    branch_forget(branch, keyframes_count_before(&branch->keyframes, first_tick));
}

void past_note_cue(Past *past, Cue cue)
{
    Branch *live = past_live(past);
    journal_add(&live->journal, cue);
    if (journal_weigh(&live->journal) > past->budget_bytes / JOURNAL_SHARE_DIVISOR) {
        shorten_journal(live);
    }
}

void past_note_chapter(Past *past, Chapter *chapter)
{
    Branch *live = past_live(past);
    marks_note_edit(&live->marks, chapter->tick + 1, chapter->rev);
    branch_add_chapter(live, chapter);
    past->has_new_chapter = true;
}

void past_note_trace(Past *past, Sim *sim)
{
    Branch *live = past_live(past);
    marks_note(&live->marks, sim);
    if (sim_weigh(sim) > past_largest_state_bytes(past)) {
        branch_forget(live, live->keyframes.count);
        return;
    }
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        if (record->tick > live->last_tick && past->seam.text.count < LIMIT_SEAM_BYTES) {
            report_record(&past->seam, sim_model(sim), record);
            writer_end_line(&past->seam);
        }
    }
}

bool past_begin_tick(Past *past, const Sim *sim)
{
    Branch *live = past_live(past);
    const Keyframes *keyframes = &live->keyframes;
    size_t state_bytes = sim_weigh(sim);
    if (state_bytes > past_largest_state_bytes(past)) {
        branch_forget(live, keyframes->count);
        return false;
    }
    uint32_t saved_tick = keyframes->count > 0 ? keyframes->items[keyframes->count - 1]->tick : 0;
    uint32_t every_ticks =
        max_u32(FEWEST_TICKS_PER_KEYFRAME, (uint32_t)(state_bytes / MOST_SAVED_BYTES_PER_TICK));
    return past->has_new_chapter || branch_first_tick(live) == NONE ||
           live->last_tick - saved_tick >= every_ticks;
}

static void add_keyframe(Past *past, Keyframe *keyframe)
{
    Branch *live = past_live(past);
    if (past->has_new_chapter) {
        keyframe->is_vital = true;
        keyframe->seam = past->seam.text;
        past->seam = (Writer){0};
    }
    ARRAY_PUSH(&live->keyframes, keyframe);
    if (live->keyframes.count > LIMIT_KEYFRAMES) {
        Sparing spare = keyframes_find_spare(&live->keyframes, live->last_tick);
        if (spare.index != NONE) {
            keyframes_remove(&live->keyframes, spare.index);
        }
    }
    keep_budget(past);
}

void past_end_tick(Past *past, Keyframe *keyframe)
{
    past_live(past)->last_tick++;
    if (keyframe) {
        add_keyframe(past, keyframe);
    }
    past->has_new_chapter = false;
    writer_free(&past->seam);
}
