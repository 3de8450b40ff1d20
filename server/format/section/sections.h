// The sections of a world file. Each reader fills its part of the draft; world_file.c has their
// order.
#pragma once

#include "format/compiler.h"

// Its size and look. Obstacles come after the layouts, which add to them.
void ground_read(Compiler *compiler);
void layouts_read(Compiler *compiler);
void obstacles_read(Compiler *compiler);
void zones_read(Compiler *compiler);
void types_read(Compiler *compiler);
// Also gives crowds what they have in common with other objects.
void objects_read(Compiler *compiler);
void relations_read(Compiler *compiler);
// Only their names, so that types can have routines.
void events_declare(Compiler *compiler);
void events_read(Compiler *compiler);
void crowds_read(Compiler *compiler);
void uses_add(Compiler *compiler);
void rules_read(Compiler *compiler);
void contexts_read(Compiler *compiler);
void feelings_read(Compiler *compiler);
void arcs_read(Compiler *compiler);
void cameras_read(Compiler *compiler);
void shots_read(Compiler *compiler);

// NULL if the item is absent.
const Seen *seen_read(Compiler *compiler, TreeId tree, Item *item);

typedef struct {
    bool are_given;
    double from_s;
    double until_s;
} Hours;

Hours hours_read(const Item *record);
Condition hours_add(Arena *arena, Hours hours, Condition when);

// `name` must last as long as the arc.
Arc arc_read(Compiler *compiler, Item *item, const char *name);
// The `event`, `cast` and `with` of a step or a command. `variables` gathers the `?names` of an
// arc, and is NULL for a command.
Order order_read(Compiler *compiler, const Item *item, Names *variables);
// The role, or else the parameter, that an entry of `cast` or `with` gives; or NONE.
uint32_t order_find_slot(Compiler *compiler, TreeId tree, const Item *entry, bool is_role);
// The faults of a cast: a role is given too many or too few, or someone of the wrong type.
void order_report_count(const Item *entry, const Slot *role, uint32_t count);
void order_report_type(const Compiler *compiler, const Item *item, const char *name, TypeId type,
                       const Slot *role);
// Reports the parameters that an order lacks.
void order_check_arguments(Compiler *compiler, TreeId id, const Item *order);

// Gives every type its state, spots, shows and affordances. `order` has each after its ancestors.
void traits_read(Compiler *compiler, Type *types, const IdArray *order);
// The start value of a state key. False if it is faulty.
bool traits_read_start(Item *item, Field *field);

#define BODY_KEYS "speed", "radius", "footprint", "height", "routine", "motives", "sight", "look"
#define BODY_UNSET \
    ((BodyDraft){{NAN, NAN}, NAN, {NAN, NAN}, NAN, .sight_m = NAN, .sight_degrees = NAN})
#define HEADING_RANGE ((Range){-3600, 3600})

// What a type or an object of that type says of its body. The look is left to the caller.
BodyDraft body_read(Compiler *compiler, const Item *item, TypeId type);
// Whatever `over` gives, and the rest from `under`.
BodyDraft body_over(BodyDraft under, BodyDraft over);
// Once events have their roles: reports the routines that an actor could not run.
void body_check_routines(Compiler *compiler);

// Murray's twenty. Any other is declared by being ranked.
void senses_declare_motives(Compiler *compiler);
// NONE, with a fault, if it is no name or there are too many.
MotiveId senses_declare_motive(Compiler *compiler, const Item *item);
// The `sight` and `motives` of a type or an object.
void senses_read(Compiler *compiler, const Item *item, BodyDraft *body);
void senses_give(Compiler *compiler, const BodyDraft *body, bool is_actor, Object *object);

// Where things stand, and what ground they take up.
typedef struct {
    Compiler *compiler;
    uint64_t work; // spent on looking for obstacles
} Placement;

// Draws whatever its entry left to chance, and adds its footprint to the obstacles.
void placement_add_thing(Placement *placement, ObjectId id, Object *thing, const BodyDraft *body,
                         const Item *entry);
// Warns if an actor that is put at this point will have to be moved.
void placement_check_actor(Placement *placement, Vec2 at, const Item *item);
