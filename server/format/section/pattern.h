// One entry of the objects, the palette or the crowds, and the members that it makes.
#pragma once

#include "format/section/sections.h"

// In the order of their ids.
typedef enum {
    RANK_ACTOR,
    RANK_THING,
    RANK_CROWD,
} ObjectRank;

// What one entry says, which a whole family shares.
typedef struct {
    Item *entry;
    ObjectRank rank;
    Object object;
    BodyDraft body; // without what the type gives
    const Item *at; // NULL once it has been checked, or if there is none
} Pattern;

typedef struct {
    const char *name; // until pattern_name_members, that of its family
    Pattern *pattern;
    uint32_t number;      // in its family, from 1; or 0 for a single object
    const char *sorts_as; // its name; in the palette, the first's, so that a supply has no gaps
} Member;

typedef ARRAY(Member) Members;

Pattern pattern_blank(TypeId type);
// Lays what objects and crowds have in common over `under`.
Pattern *pattern_read(Compiler *compiler, Item *entry, Pattern under);
// The same with a body and a place.
Pattern *pattern_read_object(Compiler *compiler, Item *entry, Pattern under);
// Adds its members. A `count` of NAN is a faulty one.
void pattern_add_family(Compiler *compiler, Item *entry, Pattern blank, double count,
                        Members *members);
// Names them NAME_1 and so on. That is most of their cost, so it waits until all are known to fit.
void pattern_name_members(Compiler *compiler, Members *members);
// The number of the member that would have this name, and its family's name; or else 0.
uint32_t pattern_split_name(Compiler *compiler, const char *name, const char **family);
