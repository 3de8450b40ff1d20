// A visitor's place in a mirror's audience, which follows the one that its owner keeps for it.
#pragma once

#include "cluster/relay/mirror.h"

// All zeroes is no seat.
typedef struct {
    Mirror *mirror;
    bool has_own_watch; // that the owner has yet to hear of
    // From the owner's word that it has joined, until the reply that must come first.
    Mirror *promised_mirror;
    Viewer promised;
    Cells promised_cells; // that its area is in
} Seat;

// Takes the rest of a LETTER_SEAT, and returns what it says. Only a client that awaits the
// reply to a `join` from the mirror's owner can be promised a seat.
Seating seat_read(Seat *seat, Client *client, Mirror *mirror, bool is_joining, Unread *letter);
// Takes the promised seat, at that revision. One who has been away is told everything afresh.
void seat_take(Seat *seat, Client *client, uint64_t rev, bool has_been_away);
void seat_leave(Seat *seat, Client *client);

// Whether it has one in the live world, so that the next can be used.
bool seat_is_live(const Seat *seat, const Client *client);
// Answers a `watch`, which the owner need not be troubled with.
void seat_watch(Seat *seat, Call *call);
// Sets a request's `area` and `rate` to the seat's.
void seat_write_watch(const Seat *seat, const Client *client, json_t *request);
