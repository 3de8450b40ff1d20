// The ids of a compiled world, and the values that roles and parameters hold.
#pragma once

#include "base/ledger.h"
#include "base/vec2.h"

// Each is the number of a name in the matching table of the Model.
typedef uint32_t ObjectId;
typedef uint32_t TypeId;
typedef uint32_t KeyId;
typedef uint32_t RelationId;
typedef uint32_t AffordanceId;
typedef uint32_t EventId;
typedef uint32_t CategoryId;
typedef uint32_t ZoneId;
typedef uint32_t SymbolId; // a clip, prop, spot, parameter name or line of speech

typedef enum {
    VALUE_NONE,
    VALUE_OBJECT,
    VALUE_GROUP, // the members of a role that is variable in number; made at run time only
    VALUE_ZONE,
    VALUE_SYMBOL,
    VALUE_NUMBER, // also flags (0 or 1), times (seconds) and paces
    VALUE_POINT,
} ValueKind;

STATE_BEGIN
typedef struct {
    uint32_t kind; // ValueKind
    uint32_t id;   // the object, zone or symbol; or where a group's members start
    union {
        double number;
        Vec2 point;
        uint64_t count; // of a group
    };
} Value;
STATE_END

static inline Value value_object(ObjectId object)
{
    return (Value){.kind = VALUE_OBJECT, .id = object};
}

static inline Value value_zone(ZoneId zone)
{
    return (Value){.kind = VALUE_ZONE, .id = zone};
}

static inline Value value_symbol(SymbolId symbol)
{
    return (Value){.kind = VALUE_SYMBOL, .id = symbol};
}

static inline Value value_number(double number)
{
    return (Value){.kind = VALUE_NUMBER, .number = number};
}

static inline Value value_point(Vec2 point)
{
    return (Value){.kind = VALUE_POINT, .point = point};
}
