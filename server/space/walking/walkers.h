// The bodies of actors: they follow paths, avoid each other and the walls, and turn. A walker's
// number is its actor's ObjectId.
#pragma once

#include "base/ledger.h"
#include "base/workers.h"
#include "model/mapping.h"
#include "space/terrain.h"

#define RUNNING_MPS 2.4f
#define TOP_SPEED_MPS 10.0f

typedef struct Walkers Walkers;

typedef struct {
    Vec2 point;
    float speed_mps;
    // It arrives this near the point, with no wall between; or behind others who already stand
    // around the point; or, for a point in an obstacle, at the nearest place that it can reach.
    float within_m;
    // It goes all the way, to within a few centimetres, and whoever stands there gives way. Once
    // there, it cannot be pushed for a second.
    bool is_exact;
    // It keeps its facing, as set by walkers_face, instead of looking where it goes.
    bool keeps_facing;
    // The point moves: the walker keeps after it, and never reports that it has arrived.
    bool is_endless;
    // Those without it do most of the avoiding: a principal gets through an audience.
    bool has_right_of_way;
} Goal;

typedef enum {
    WALK_ARRIVED,
    WALK_STUCK,  // it got no nearer for a long while, and has stopped
    WALK_TURNED, // a standing walker now faces as walkers_face asked
} WalkNews;

typedef struct {
    uint32_t walker;
    WalkNews news;
} WalkReport;

typedef struct {
    const WalkReport *items;
    uint32_t count;
} WalkReports;

// Enters all of its state in the ledger. Place every walker before the first step or query.
Walkers *walkers_create(const Terrain *terrain, uint32_t count, Ledger *ledger);
// Call after ledger_free.
void walkers_free(Walkers *walkers);
// Call after placing the walkers, and after ledger_restore: rebuilds what follows from the state.
void walkers_refresh(Walkers *walkers);
// The vector path is on wherever the processor has it, and gives the same bits as the scalar one.
// Returns whether it is now in use.
bool walkers_use_vectors(Walkers *walkers, bool wanted);
// Steps are shared out among the workers, which must outlive the last one. The bits are the same
// for any number.
void walkers_use_workers(Walkers *walkers, Workers *workers);

// `next` has been placed. Those who are new or were moved stay there, and the rest go on as they
// were in `old`. `births` gives each a number that no other has had. Call walkers_refresh after
// these three.
void walkers_carry_over(Walkers *next, Walkers *old, const Mapping *mapping,
                        const uint32_t *births);
// Appends those who are near a change of the ground, or whose route is.
void walkers_find_disturbed(const Walkers *walkers, const GroundChange *ground_change,
                            IdArray *found);
// Moves one out of any obstacle, and finds a new route if it walks.
void walkers_meet_new_ground(Walkers *walkers, uint32_t walker);

// `at` is free ground.
void walkers_place(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 facing, float radius_m);

// Nobody meets or finds an absent walker. It must be standing. Call walkers_refresh after these
// two.
void walkers_leave(Walkers *walkers, uint32_t walker);
void walkers_enter(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 facing);

// Call just before each step, in which the walker then goes nowhere else, and others do all of the
// avoiding. It may be in an obstacle. Its walks and turns do not move it, but they still end.
void walkers_drive(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 velocity, Vec2 facing);
// It steps out of any obstacle, and moves by itself again.
void walkers_end_drive(Walkers *walkers, uint32_t walker);

// Stops a walker and puts it anywhere on the ground. One that is in an obstacle must be fixed
// before the next step.
void walkers_move(Walkers *walkers, uint32_t walker, Vec2 to);

// Replaces any walk. Cheap to call every tick with a point that has moved a little. Returns false,
// and stops the walker, if the point is walled off. When very many need a route round obstacles at
// once, some stand for a few ticks before they set out.
bool walkers_go(Walkers *walkers, uint32_t walker, const Goal *goal);
// Ends any walk or turn. No report follows. Whoever stands steps aside for others, and then back.
void walkers_stop(Walkers *walkers, uint32_t walker);
// Turns at a human rate to a unit vector. Returns true if it already faces that way; if not, and
// it is standing, WALK_TURNED follows.
bool walkers_face(Walkers *walkers, uint32_t walker, Vec2 facing);
// A fixed walker, such as a seated one, is not pushed and does not give way. It must not be
// walking.
void walkers_fix(Walkers *walkers, uint32_t walker, bool is_fixed);

// Moves everyone by one tick. The reports are in the order of the walkers, and last until the next
// step.
WalkReports walkers_step(Walkers *walkers);

// Starts to load a walker into the cache.
void walkers_prefetch(const Walkers *walkers, uint32_t walker);
Vec2 walkers_position(const Walkers *walkers, uint32_t walker);
Vec2 walkers_velocity(const Walkers *walkers, uint32_t walker);
Vec2 walkers_facing(const Walkers *walkers, uint32_t walker);
// The share of a cycle of two steps, from 0 up to 1.
float walkers_phase(const Walkers *walkers, uint32_t walker);
// Whether it is on a walk, and if so to which point.
bool walkers_destination(const Walkers *walkers, uint32_t walker, Vec2 *point);
// Appends the walkers inside a box, in an order that depends on the state alone.
void walkers_in_box(const Walkers *walkers, Box box, IdArray *found);
