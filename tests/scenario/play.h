// Plays a world for a test, auditing every tick, and answers questions about its trace.
//
// Requests and patterns are JSON with single quotes for double ones. A pattern matches a trace
// line that has all of its members: "{'kind': 'start', 'cast': {'who': 'ann'}}".
#pragma once

#include "sim/view.h"

#include <criterion/criterion.h>
#include <jansson.h>

typedef struct {
    json_t *document;
    uint64_t seed;
    Model *model;
    Terrain *terrain;
    Sim *sim;
    json_t *lines; // of the trace so far
    json_t *replies;
    Arena arena;
    Text why;        // of the last refusal
    uint32_t player; // who sends the requests
} Play;

// `world` is the stem of a file in worlds/, or the name of an example.
Play play_open(const char *world);
Play play_open_text(const char *text, size_t size);
void play_close(Play *play);

// Gives each test of a suite a fresh `play` of one world.
#define PLAY_SUITE(suite, world) \
    static Play play;            \
    static void open_play(void)  \
    {                            \
        play = play_open(world); \
    }                            \
    static void close_play(void) \
    {                            \
        play_close(&play);       \
    }                            \
    TestSuite(suite, .init = open_play, .fini = close_play)

// Starts afresh with another seed.
void play_reset(Play *play, uint64_t seed);

Verdict play_request(Play *play, const char *format, ...) PRINTF_LIKE(2);
// In a PLAY_SUITE: a request that must be accepted.
#define DO(...) \
    cr_assert_eq(play_request(&play, __VA_ARGS__), VERDICT_ACCEPTED, "%s", text_string(&play.why))
// These three fail the test if the request is refused. `fields` are the command's, after `op`.
void play_command(Play *play, const char *fields);
void play_arc(Play *play, const char *name);
// Plays an arc with these fields.
void play_new_arc(Play *play, const char *name, const char *fields);

// Edits the running world. `changes` is laid over the world file, and a null removes a key.
void play_edit(Play *play, const char *changes);
// These two return false, with the reason in `why`, if the edited world is faulty.
bool play_try_edit(Play *play, const char *changes, const Renaming *renamings, size_t count);
bool play_carry_over(Play *play, const char *text, const Renaming *renamings, size_t count);
// Replaces the name wherever the world file has those letters.
void play_rename(Play *play, NameKind kind, const char *from, const char *to);

void play_collect_trace(Play *play);
void play_tick(Play *play);
void play_for(Play *play, double seconds);
// Plays until a line matches, and returns it. Fails the test after `most_seconds`.
json_t *play_until(Play *play, const char *pattern, double most_seconds);

uint32_t play_count(const Play *play, const char *pattern);
// The first line that matches; there must be one.
json_t *play_find(const Play *play, const char *pattern);
double play_time(const Play *play, const char *pattern);
// Fails the test unless the trace has lines that match these, in this order.
#define PLAY_EXPECT_ORDER(play, ...) play_expect_order((play), (const char *[]){__VA_ARGS__, NULL})
void play_expect_order(const Play *play, const char *const *patterns);
void play_expect_why(const json_t *line, const char *part);
// NULL if the two have the same lines, or else the first that differ.
const char *play_compare_traces(Play *play, const Play *other);

ObjectId play_id(const Play *play, const char *name);
ObjectView play_view(Play *play, const char *name);
// The event that holds an object, or "nothing".
const char *play_event_of(Play *play, const char *name);
double play_state(Play *play, const char *name, const char *key);
float play_distance(Play *play, const char *name, Vec2 point);

// The reply to `why`, which lasts until the play is closed. `event` may be NULL.
json_t *play_mind(Play *play, const char *name, const char *event);
// The item of a list that has this `name`, or NULL.
json_t *play_named(const json_t *list, const char *name);
bool play_matches(const json_t *value, const char *pattern);
json_t *play_parse(const char *quoted);
// Appends `text` with every `from` replaced.
void play_replace(Text *out, const char *text, const char *from, const char *to);
