// A relay's client. It is a guest of one daemon, its *home*, which answers its requests; and for
// the length of one request it may be a guest of another too. All of this is for the loop thread.
#pragma once

#include "cluster/relay/seat.h"
#include "net/web/house.h"

enum {
    VISITOR_REASON_BYTES = 124 // all that a WebSocket's close frame can carry
};

// All zeroes is none.
typedef struct {
    Uplink *uplink;
    uint32_t guest;
} Leg;

struct Visitor {
    Caller caller;
    Atlas *atlas;
    Leg home;
    Leg visit;
    Calls sent; // and not yet answered: by the visit if there is one, and else by the home
    Seat seat;
    uint64_t patience_end_ns; // of the first waiting call, for its daemon to turn up; or 0
    uint32_t asked_count;     // of the daemons that a `sign_in` has been shown to
    bool has_reported_backlog;
    char expulsion[VISITOR_REASON_BYTES]; // why it must go, if it must

    // What makes it the same client at the next daemon.
    Text token;
    Text name;
    json_t *join; // the request that brought it into its world, or NULL
    bool is_lost; // that world's owner is out of reach
    uint64_t rejoin_ns;
};

Visitor *visitor_create(House *house, Atlas *atlas);

// A relay's rules for its callers.
bool visitor_hand_on(Caller *caller);
const char *visitor_check_on(Caller *caller);
void visitor_see_off(Caller *caller);

// Each takes the rest of its kind of letter, from a daemon of which the visitor is a guest.
void visitor_read_message(Visitor *visitor, const Uplink *from, Unread *letter);
void visitor_read_seat(Visitor *visitor, const Uplink *from, Mirror *mirror, Unread *letter);
void visitor_read_expulsion(Visitor *visitor, const Uplink *from, Unread *letter);
// The line to that daemon has ended.
void visitor_cut_off(Visitor *visitor, const Uplink *from, const char *why);

// Within visitor*.c: sends a call that has begun, and makes the visitor a guest there if it is not.
void visitor_send(Visitor *visitor, Uplink *uplink, Call *call);
void visitor_close_leg(Leg *leg);
void visitor_report_backlog(Visitor *visitor);
