// Compiles a world file, and finds all of its faults in one pass.
#pragma once

#include "format/document.h"
#include "model/model.h"

// NULL if any fault is an error. Faults are added in file order; a world that loads may still add
// warnings. Release the model with model_free.
Model *world_load(const char *file_name, const char *bytes, size_t size, Faults *faults);
// The same. With a model, `json` gets the file as plain JSON, which the caller must json_decref.
Model *world_load_with_json(const char *file_name, const char *bytes, size_t size, json_t **json,
                            Faults *faults);
