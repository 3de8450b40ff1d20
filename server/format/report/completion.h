// The planner's proposal for an arc.
#pragma once

#include "format/report/writer.h"
#include "sim/view_completion.h"

// The arc as its author wrote it, with the planner's cast and steps. It can stand in a world file.
json_t *completion_to_arc(const Model *model, const Arc *arc, const CompletionView *view);
// Adds the members of the reply to `plan` to an open object.
void completion_report(Writer *out, const Model *model, const Arc *arc, const CompletionView *view);
