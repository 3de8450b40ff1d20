// Reading a simulation from outside. Nothing here changes it. Strings and lists are put in the
// caller's arena, or belong to the model.
#pragma once

#include "sim/sim.h"

// The position of an absent actor.
#define VIEW_NOWHERE ((Vec2){-1, -1})

static inline bool view_is_somewhere(Vec2 position)
{
    return position.x >= 0;
}

// What is needed to draw an actor. Absent ids are NONE.
typedef struct {
    Vec2 position; // or VIEW_NOWHERE
    Vec2 velocity;
    float heading;
    SymbolId clip;    // the gesture being played, else the posture, else the gait, else `idle`
    float phase;      // of a gait, the share of its cycle; of a gesture, the seconds since it began
    SymbolId posture; // what the legs do under a gesture, such as `sit`
    SymbolId prop;    // in hand
    SymbolId speech;
    ObjectId gaze;  // whom or what the head follows
    uint32_t level; // the Level at which it is held
} ActorView;

typedef struct {
    SymbolId prop;
    ObjectId owner;
    Vec2 position;
} DroppedProp;

typedef struct {
    ObjectId object;
    Vec2 position;
    const char *footing; // ground, stranded, lifted or carried
    ObjectId carrier;    // or NONE
    SymbolId posture;    // or NONE
} ThingView;

typedef struct {
    ObjectId object;
    uint32_t player;
    bool is_possessed; // or else grasped
} GripView;

typedef struct {
    const char *key;
    double value;
    bool is_flag;
} StateView;

typedef struct {
    CategoryId category;
    double wanted; // a share, from 0 to 1
    uint32_t running;
} ActivityView;

typedef struct {
    Vec2 position;
    bool is_absent;
    bool is_walking;
    Vec2 goal; // of that walk
    const StateView *state;
    uint32_t state_count;
    const Link *links; // from this object
    uint32_t link_count;
    const ObjectId *crowds; // that it belongs to
    uint32_t crowd_count;

    // The event that holds it; `run_id` is 0 when there is none.
    uint64_t run_id;
    EventId event;
    Level level;
    bool is_protected;
    bool is_cleaning_up;
    const Part *cast;
    uint32_t cast_count;
    const char *arc;   // or NULL
    const char *step;  // or NULL
    const Rule *rule;  // that started it, or NULL
    const char *doing; // the leaf that it is performing, or NULL

    // Of a crowd only.
    uint32_t member_count;
    const char *mix; // the name of the mix in force; NULL for the usual one
    const ActivityView *activities;
    uint32_t activity_count;
} ObjectView;

typedef struct {
    const char *name;
    const char *title; // or NULL
    EventId event;
    uint32_t beat; // or NONE
    const char
        *status; // pending, waiting, running, blocked, done, skipped, failed, stopped or dropped
    const char *why;  // what holds it up, or NULL
    const Part *cast; // as far as it is known
    uint32_t cast_count;
    bool is_planned;
    const char *change; // added, recast or dropped, if the last change of plan did that; else NULL
    const char *reason; // why the planner has it, or has dropped it; or NULL
    bool is_pinned;
    uint32_t pin_ticks;
    uint32_t late_ticks;   // by which it missed its pin; 0 until it has started
    uint32_t started_tick; // first; or NONE
    uint32_t status_tick;  // when it got this status
} StepView;

// The last change that the planner made to an arc.
typedef struct {
    const char *outcome; // NULL if it has made none
    const char *why;
    uint32_t tick;
    uint32_t kept_count;
} PlanView;

typedef struct {
    const char *name;
    const char *title;  // or NULL
    const char *status; // running, blocked, done, aborted or stopped
    const char *why;    // or NULL
    uint32_t started_tick;
    uint32_t status_tick; // when it got this status
    // Since when it has been blocked with no step running that may yet free it; or NONE.
    uint32_t stalled_tick;
    const StepView *steps;
    uint32_t step_count;
    const BeatTitle *beat_titles;
    uint32_t beat_title_count;
    PlanView plan;
} ArcView;

ActorView view_actor(const Sim *sim, ObjectId actor);
// Sets `positions[actor]` for the actors from `first` up to, but not including, `end`.
void view_positions(const Sim *sim, ObjectId first, ObjectId end, Vec2 *positions);
ObjectView view_object(const Sim *sim, ObjectId object, Arena *arena);
const DroppedProp *view_dropped_props(const Sim *sim, Arena *arena, uint32_t *count);
// The loose things that are in the world, and the fixed ones that show a posture.
const ThingView *view_things(const Sim *sim, Arena *arena, uint32_t *count);
const GripView *view_grips(const Sim *sim, Arena *arena, uint32_t *count);
// Each changes whenever its list would, but for the places of things that actors carry.
uint32_t view_things_version(const Sim *sim);
uint32_t view_grips_version(const Sim *sim);
// Seconds since midnight.
double view_clock(const Sim *sim);

// The model's symbols, and after them any that commands have brought. The list only grows. A
// string lasts until the next command.
uint32_t view_symbol_count(const Sim *sim);
const char *view_symbol(const Sim *sim, SymbolId symbol);

// The arcs that are playing, and the last few that have ended; oldest first.
const ArcView *view_arcs(const Sim *sim, Arena *arena, uint32_t *count);
// The same without steps and beats, at a cost that does not grow with them.
ArcView *view_arc_heads(const Sim *sim, Arena *arena, uint32_t *count);
// Changes whenever view_arcs would.
uint32_t view_arcs_version(const Sim *sim);
