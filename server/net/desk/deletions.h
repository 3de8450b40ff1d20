// Explains an edit's faults where they come of deleting something that is in use.
#pragma once

#include "format/fault.h"

#include <jansson.h>

// `faults` are those of the document with the changes made. Rewords them, if that is their cause.
void deletions_explain(json_t *document, const json_t *changes, Faults *faults);
