#include "world/trace.h"

const char *const trace_kind_names[TRACE_KIND_COUNT] = {
    [TRACE_START] = "start",     [TRACE_TAKE] = "take",         [TRACE_RELEASE] = "release",
    [TRACE_END] = "end",         [TRACE_STATE] = "state",       [TRACE_ARC] = "arc",
    [TRACE_STEP] = "step",       [TRACE_DROPPED] = "dropped",   [TRACE_SAY] = "say",
    [TRACE_ENTER] = "enter",     [TRACE_LEAVE] = "leave",       [TRACE_MIX] = "mix",
    [TRACE_WARNING] = "warning", [TRACE_WITNESS] = "witness",   [TRACE_EPISODE] = "episode",
    [TRACE_PLAYER] = "player",   [TRACE_GESTURE] = "gesture",   [TRACE_PLAN] = "plan",
    [TRACE_CHANGE] = "change",   [TRACE_STIMULUS] = "stimulus", [TRACE_SPAWN] = "spawn",
    [TRACE_REMOVE] = "remove",
};

TraceRecord *trace_add(Trace *trace, TraceKind kind, uint32_t tick)
{
    if (!trace->is_on) {
        return NULL;
    }
    TraceRecord blank = {
        .kind = kind,
        .tick = tick,
        .event = NONE,
        .object = NONE,
        .other = NONE,
        .crowd = NONE,
        .ticket = NONE,
    };
    ARRAY_PUSH(&trace->records, blank);
    return &trace->records.items[trace->records.count - 1];
}

const char *trace_keep(Trace *trace, const char *text)
{
    return arena_strdup_optional(&trace->arena, text);
}

void trace_clear(Trace *trace)
{
    trace->records.count = 0;
    arena_reset(&trace->arena);
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(&trace->records);
    arena_free(&trace->arena);
}
