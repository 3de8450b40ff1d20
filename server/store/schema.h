// The database's tables, as the steps that make them. A database at version N has had the first N.
#pragma once

#include <stdint.h>

extern const char *const schema_steps[];
extern const uint32_t schema_version;
