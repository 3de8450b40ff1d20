// Plays a storyline in the mind: each step is cast and checked by the world's own rules, against
// the state that those before it will leave. Circumstances are taken on trust.
#pragma once

#include "plan/story/storyline.h"

typedef struct {
    Storyline *storyline;
    Supposition supposition;
    IdArray variables;
    IdArray engaged; // who have been picked for this beat, and so had better not be again
    uint32_t beat;
    Cast cast; // of the step that was last tried
} Forecast;

void forecast_begin(Forecast *forecast, Storyline *storyline);
void forecast_free(Forecast *forecast);
Reading forecast_reading(const Forecast *forecast);

// Whether a step could start with its picks. Roles that have none are filled, and the picks with
// them; never by `barred`, which may be NONE.
bool forecast_try(Forecast *forecast, StoryStep *step, ObjectId barred);
// The same, but picks that are not firm give way to others if need be.
bool forecast_try_loosely(Forecast *forecast, StoryStep *step);
// Says why a step that was just tried cannot start.
void forecast_explain(Forecast *forecast, const StoryStep *step, Text *why);
// Goes on as if the step that was just tried had ended well.
void forecast_pass(Forecast *forecast, const StoryStep *step);
// The first clause of the goal that is false by now, or NULL.
const Clause *forecast_judge_goal(const Forecast *forecast);
