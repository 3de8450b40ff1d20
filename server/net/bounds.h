// What the daemon allows a client. protocol/README.md states each figure.
#pragma once

enum {
    PROTOCOL_VERSION = 1,

    LIMIT_SOCKETS = 2000, // open WebSockets
    LIMIT_REQUEST_BYTES = 1 << 20,
    // Requests of one client that a world holds at once. Any more are not read until then.
    LIMIT_PENDING_REQUESTS = 64,
    LIMIT_STEP_TICKS = 72000,
    // One client's requests of play may take a tenth of a world's time, and this much in a burst.
    LIMIT_PLAY_SHARE_DIVISOR = 10,
    LIMIT_PLAY_BURST_MS = 10,

    // Of a world with more, a client that names no area is shown the middle.
    LIMIT_ACTORS_SHOWN_UNASKED = 5000,
    LIMIT_STORY_RECORDS = 1000, // in one trace push, unless the client asked for all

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
#define LARGEST_SEED 9007199254740991.0 // that a JSON number holds exactly
