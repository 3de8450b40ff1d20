// What each kind of node does.
#pragma once

#include "behavior/task.h"

// composites.c
extern const Behavior behavior_in_order, behavior_pick, behavior_together, behavior_if;
// decorators.c
extern const Behavior behavior_repeat, behavior_try, behavior_timed, behavior_while,
    behavior_bracket;
// each.c
extern const Behavior behavior_each, behavior_branch;
// calls.c
extern const Behavior behavior_use, behavior_call;
// leaves.c
extern const Behavior behavior_set, behavior_check, behavior_until, behavior_wait;
// gestures.c
extern const Behavior behavior_play, behavior_say, behavior_hold, behavior_look_at;
// things.c
extern const Behavior behavior_take, behavior_put_down, behavior_use_up;
// motion.c
extern const Behavior behavior_face, behavior_walk, behavior_vanish;

const Behavior *behavior_of(const Runner *runner, TaskId id);

// Whether the task is a bracket in its `after`, which nothing halts.
bool bracket_is_cleaning(const Runner *runner, TaskId id);

// The child_ended of a node that ends as its child does.
void behavior_pass_on(Runner *runner, TaskId id, Result result);
