// Compiles a world file, and finds all of its faults in one pass.
#pragma once

#include "format/document.h"
#include "format/json/references.h"
#include "model/model.h"

// NULL if any fault is an error. Faults are added in file order; a world that loads may still add
// warnings. Release the model with model_free.
Model *world_load(const char *file_name, const char *bytes, size_t size, Faults *faults);
// The same with another reader than document_read.
Model *world_load_with(DocumentReader *read, const char *file_name, const char *bytes, size_t size,
                       Faults *faults);
// The same from JSON, so that faults have only their pointers. `references` may be NULL.
Model *world_compile(json_t *json, References *references, Faults *faults);
