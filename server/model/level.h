// The ladder of priorities.
#pragma once

typedef enum {
    LEVEL_ROUTINE,
    LEVEL_INDIVIDUAL,
    LEVEL_CROWD,
    LEVEL_SOCIAL,
    LEVEL_CHORUS,
    LEVEL_STORY,
    LEVEL_COMMAND,
    LEVEL_REFLEX,
    LEVEL_COUNT,
} Level;

extern const char *const level_names[LEVEL_COUNT];
