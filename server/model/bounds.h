// What a world may hold. The loader refuses more; docs/world-file.md states each figure.
#pragma once

enum {
    LIMIT_OBJECTS = 1000000,
    LIMIT_TYPES = 4096,
    LIMIT_KEYS = 4096,
    LIMIT_CROWDS = 10000,
    LIMIT_GROUND_M = 4096, // along either side
    LIMIT_NAME_BYTES = 256,
    LIMIT_TEXT_BYTES = 2000,
    LIMIT_TREE_DEPTH = 64,
    // Roles, parameters and `each` names that one tree has in reach at once.
    LIMIT_SLOTS = 64,
    // Members of one role that is variable in number. Crowds have no such limit.
    LIMIT_GROUP = 64,
    LIMIT_CHILDREN = 10000, // of one node
    LIMIT_ARC_STEPS = 10000,
    LIMIT_RULES = 8192,   // reactions and episodes
    LIMIT_PASSAGES = 128, // nodes of one episode
    LIMIT_MOTIVES = 256,
    LIMIT_SIGHT_M = 500,
    LIMIT_LINE_POINTS = 256, // of a line that a player draws
};
