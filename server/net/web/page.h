// The answer to an HTTP request, whether it is there at once or comes later.
#pragma once

#include "base/text.h"

#define SIZE_UNKNOWN UINT64_MAX
#define TYPE_JSON "application/json"
#define TYPE_METRICS "text/plain; version=0.0.4; charset=utf-8"

typedef struct Delivery Delivery;

typedef struct {
    unsigned status;
    const char *content_type;
    Text body;
    Text headers;         // any beyond the usual, each with its line's end
    uint64_t coming_size; // of a body that comes later, or 0
    Delivery *delivery;   // if there is one, the page is that one's to give
} Page;

// A page that comes in helpings, never more than one ahead of its reader. For the loop thread.
struct Delivery {
    // Its maker's. The first helping is on its way from the start, and comes with the head.
    void (*prepare_next)(Delivery *delivery);
    void (*release)(Delivery *delivery);
    // Its reader's.
    void (*on_ready)(void *reader);
    void *reader;

    bool is_ready;
    Page head;
    Text helping; // which may be empty
    bool is_last;
    bool is_broken; // so that the rest cannot be had
};

// One line of plain text.
Page page_notice(unsigned status, const char *text);
void page_free(Page *page);
// Adds a metric's heading to the text of /metrics, and the second its only sample too.
void page_write_heading(Text *out, const char *name, const char *type, const char *help);
void page_write_total(Text *out, const char *name, const char *type, const char *help,
                      double value);

// For its maker, once the fields are filled in. The reader may release it meanwhile.
void delivery_announce(Delivery *delivery);
// For its reader: hands over the helping, and has the next prepared unless that was the last.
Text delivery_take(Delivery *delivery);
// Takes NULL too.
void delivery_release(Delivery *delivery);
