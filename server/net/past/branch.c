#include "net/past/branch.h"

#include "base/memory.h"

Branch *branch_create(Chapter *chapter, BranchCause cause)
{
    Branch *branch = MEMORY_NEW(Branch, 1);
    *branch = (Branch){.parent = NONE, .cause = cause};
    ARRAY_PUSH(&branch->chapters, chapter);
    return branch;
}

static uint32_t chapter_index(const Branch *branch, uint32_t tick)
{
    uint32_t index = branch->chapters.count - 1;
    while (index > 0 && branch->chapters.items[index]->tick >= tick) {
        index--;
    }
    return index;
}

Chapter *branch_chapter(const Branch *branch, uint32_t tick)
{
    return branch->chapters.items[chapter_index(branch, tick)];
}

static Branch *copy_states(const Branch *branch, uint32_t first_tick, uint32_t last_tick)
{
    Branch *copy = MEMORY_NEW(Branch, 1);
    *copy = (Branch){branch->epoch, branch->parent, branch->cause, branch->from_tick, last_tick};
    uint32_t last_chapter = chapter_index(branch, last_tick);
    for (uint32_t i = chapter_index(branch, first_tick); i <= last_chapter; i++) {
        ARRAY_PUSH(&copy->chapters, chapter_hold(branch->chapters.items[i]));
    }
    uint32_t earlier_count = keyframes_count_before(&branch->keyframes, first_tick);
    uint32_t end = keyframes_count_before(&branch->keyframes, last_tick);
    for (uint32_t i = earlier_count - (earlier_count > 0); i < end; i++) {
        ARRAY_PUSH(&copy->keyframes, keyframe_hold(branch->keyframes.items[i]));
    }
    copy->has_lost_start = branch->has_lost_start || earlier_count > 0;
    return copy;
}

Branch *branch_excerpt(const Branch *branch, uint32_t first_tick, uint32_t last_tick)
{
    assert(branch_first_tick(branch) <= first_tick && last_tick <= branch->last_tick);
    Branch *excerpt = copy_states(branch, first_tick, last_tick);
    uint32_t start_tick = excerpt->has_lost_start ? excerpt->keyframes.items[0]->tick : 0;
    excerpt->journal = journal_between(&branch->journal, start_tick, last_tick);
    return excerpt;
}

Branch *branch_fork(const Branch *branch, uint32_t tick)
{
    Branch *fork = copy_states(branch, 0, tick);
    fork->parent = branch->epoch;
    fork->cause = CAUSE_BRANCH;
    fork->from_tick = tick;
    fork->has_lost_cues = branch->has_lost_cues;
    fork->journal = journal_between(&branch->journal, 0, tick);
    fork->marks = marks_between(&branch->marks, 0, tick);
    return fork;
}

void branch_free(Branch *branch)
{
    if (!branch) {
        return;
    }
    ARRAY_EACH (Chapter *, chapter, &branch->chapters) {
        chapter_release(*chapter);
    }
    ARRAY_FREE(&branch->chapters);
    keyframes_free(&branch->keyframes);
    journal_free(&branch->journal);
    marks_free(&branch->marks);
    free(branch);
}

uint32_t branch_first_tick(const Branch *branch)
{
    if (!branch->has_lost_start) {
        return 0;
    }
    return branch->keyframes.count > 0 ? branch->keyframes.items[0]->tick + 1 : NONE;
}

bool branch_has_played(const Branch *branch, uint32_t tick)
{
    return branch->has_lost_cues || journal_count_before(&branch->journal, tick) > 0;
}

static void drop_chapter(Branch *branch, uint32_t index)
{
    chapter_release(branch->chapters.items[index]);
    ARRAY_REMOVE(&branch->chapters, index);
}

void branch_add_chapter(Branch *branch, Chapter *chapter)
{
    if (branch_chapter(branch, NONE)->tick == chapter->tick || branch_first_tick(branch) == NONE) {
        drop_chapter(branch, branch->chapters.count - 1);
    }
    ARRAY_PUSH(&branch->chapters, chapter);
}

void branch_forget(Branch *branch, uint32_t keyframe_count)
{
    branch->has_lost_start = true;
    for (uint32_t i = 0; i < keyframe_count; i++) {
        keyframes_remove(&branch->keyframes, 0);
    }
    while (chapter_index(branch, branch_first_tick(branch)) > 0) {
        drop_chapter(branch, 0);
    }
}

size_t branch_weigh(const Branch *branch)
{
    size_t bytes = keyframes_weigh(&branch->keyframes) + journal_weigh(&branch->journal);
    ARRAY_EACH (Chapter *const, chapter, &branch->chapters) {
        bytes += (*chapter)->bytes / (*chapter)->holders;
    }
    return bytes;
}
