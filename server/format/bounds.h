// The compiler's own limits, beside those of model/bounds.h. docs/world-file.md states each figure.
#pragma once

enum {
    // Of one value.
    LIMIT_NUMBER = 1000000000,
    LIMIT_SECONDS = 10000000,
    LIMIT_COORDINATE_M = 100000,
    LIMIT_LINE_BYTES = 4096, // of a leaf, a condition or an effect
    LIMIT_LINE_LITERALS = 256,
    LIMIT_LINE_DEPTH = 32, // of parentheses
    LIMIT_LOOK_BYTES = 4096,
    LIMIT_ANCESTORS = 64,
    LIMIT_SPOTS = 256,   // that one type declares
    LIMIT_FOLLOWED = 16, // by one camera
    // Of a whole world.
    LIMIT_CAMERAS = 2000,
    LIMIT_SHOTS = 2000,
    LIMIT_AFFORDANCE_NAMES = 4096,
    LIMIT_OBSTACLES = 100000,
    LIMIT_POLYGON_POINTS = 1000000,
    LIMIT_NODES = 200000,
    LIMIT_LITERALS = 500000,
    // State keys, spots, shows and affordances, counted again wherever they are inherited.
    LIMIT_TRAITS = 2000000,
    LIMIT_SHARES = 1000000,       // for each crowd, its mixes times its categories
    LIMIT_FEELINGS = 1024,        // over all keys, the motives that each shifts
    LIMIT_RULE_PAIRS = 400000000, // objects times rules
    LIMIT_COPIED = 2000000,       // cells of layouts, and the JSON values of the block in each
};

#define LARGEST_WHOLE 9007199254740991.0 // that a JSON number holds exactly
