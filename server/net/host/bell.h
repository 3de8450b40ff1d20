// How another thread tells a world's own that there is something for it to look at.
#pragma once

#include "net/host/mailbox.h"

typedef struct {
    Mailbox *mailbox;
    bool *has_rung;
} Bell;

static inline void bell_ring(Bell bell)
{
    mailbox_raise(bell.mailbox, bell.has_rung);
}
