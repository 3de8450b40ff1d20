// Finding the way through an episode tree: which leaf is next, and who would play it.
#pragma once

#include "direct/mind/minds.h"

// A place in a rule's tree, whether or not a pursuit has begun.
typedef struct {
    const Minds *minds;
    RuleId rule;
    Reading roles;
    const uint8_t *marks;
    uint32_t entered;    // or NONE
    ObjectId as_if_free; // or NONE
    Text *why;           // gets the reason for a refusal; or NULL
} Course;

Course course_from_start(const Minds *minds, RuleId rule, Reading roles);
Course course_of_pursuit(const Minds *minds, const Pursuit *pursuit);

// MARK_DONE or MARK_FAILED, if a passage is over.
PassageMark course_mark(const Course *course, uint32_t passage);
// The leaf whose turn it is, if it or its preparation can start now; else NONE.
uint32_t course_next_leaf(const Course *course);
// The outermost passage on the way to a leaf that has not been entered; NONE if the leaf has.
uint32_t course_next_gate(const Course *course, uint32_t leaf);
// Fills the whole cast of an errand with objects that the level can take.
bool course_cast(const Course *course, const Errand *errand, Level level, Cast *cast);
// Whether a condition over the rule's slots holds.
bool course_holds(const Course *course, const Condition *condition);
