// What the daemon allows a client. protocol/connection.md states each figure.
#pragma once

enum {
    PROTOCOL_VERSION = 1,

    LIMIT_SOCKETS = 2000, // open WebSockets
    LIMIT_RELAY_SOCKETS = 20000,
    LIMIT_REQUEST_BYTES = 1 << 20,
    LIMIT_SHORT_REQUEST_BYTES = 1 << 16, // for all but authors
    LIMIT_REQUEST_DEPTH = 300, // of lists and objects: a whole world file, and a request around it
    // Of one client. Reading its requests may take a tenth of the loop thread's time.
    LIMIT_REQUESTS_PER_SECOND = 10000,
    LIMIT_READING_SHARE_DIVISOR = 10,
    LIMIT_JOINS_PER_SECOND = 100, // each of which may try a token, and goes into the log
    // Requests of one client that a world holds at once. Any more are not read until then.
    LIMIT_PENDING_REQUESTS = 64,
    LIMIT_STEP_TICKS = 72000,
    LIMIT_REHEARSED_SEEDS = 10000,
    LIMIT_JOBS = 4, // of one world at once

    // Of one world's past.
    LIMIT_BOOTHS = 16, // clients that are in it at once
    LIMIT_BRANCHES = 16,
    LIMIT_KEYFRAMES = 512,       // of one branch, besides one for each edit
    LIMIT_SEAM_BYTES = 1 << 20,  // of the trace that an edit causes
    LIMIT_LISTED_REFUSALS = 100, // of a replay
    // One client's requests of play may take a tenth of a world's time, and this much in a burst.
    LIMIT_PLAY_SHARE_DIVISOR = 10,
    LIMIT_PLAY_BURST_MS = 10,

    // Of sockets that have yet to show the token that they need.
    LIMIT_STRANGERS = 1000,
    LIMIT_STRANGER_SECONDS = 10,

    // Of a world with more, a client that names no area is shown the middle.
    LIMIT_ACTORS_SHOWN_UNASKED = 5000,
    LIMIT_STORY_RECORDS = 1000, // in one trace push, unless the client asked for all

    LIMIT_ATTACHMENTS = 256, // of one client; together they are no larger than a world file

    LIMIT_WORLDS = 256,              // beyond which no more can be created
    LIMIT_REBASED_REVISIONS = 10000, // since the `base` of an edit that has indexes
    LIMIT_LISTED_REVISIONS = 1000,   // in one reply
    LIMIT_LISTED_BYTES = 4 << 20,
    LIMIT_VERSIONS = 1000, // of one world, as are the next two
    LIMIT_CONFLICTS = 100,
    LIMIT_COLLEAGUES = 100,
    LIMIT_PRESENCE_BYTES = 4096,

    LIMIT_TAKES = 200, // with names, of one world
    LIMIT_SCRATCH_TAKES = 4,
    LIMIT_TAKE_BYTES = 256 << 20,
    LIMIT_TAKE_SECONDS = 3600, // of a fresh run
    LIMIT_TAKE_COMMENTS = 1000,
    LIMIT_TAKE_HIDDEN = 1000,
    LIMIT_DOWNLOADS = 48, // of takes, at once

    // With this much unsent, a client skips frames until it has caught up.
    LIMIT_UNSENT_FRAMES = 20,
    LIMIT_UNSENT_BYTES_FOR_FRAMES = 4 << 20,
    // With this much unsent, it gets no pushes at all and its requests wait.
    LIMIT_UNSENT_BYTES = 16 << 20,
    // A peer whose network stack takes nothing for this long is dropped.
    LIMIT_STALL_SECONDS = 120,
};

#define LIMIT_SLOWEST_SPEED 0.1
#define LIMIT_FASTEST_SPEED 16.0
