// Doubly linked lists threaded through an array of records by index. A list is the index of its
// first record, or NONE. The first record's `previous` is the last, so appending takes one step.
#pragma once

#include "base/ids.h"

typedef struct {
    uint32_t previous;
    uint32_t next;
} ChainLink;

// Where each record keeps its link.
typedef struct {
    char *base;
    size_t stride;
} ChainLinks;

#define CHAIN_LINKS(records, link) ((ChainLinks){(char *)&(records)->link, sizeof *(records)})

// The body must not remove the record that it is at.
#define CHAIN_EACH(index, first, records, link) \
    for (uint32_t index = (first); (index) != NONE; (index) = (records)[index].link.next)

static inline ChainLink *chain_link(ChainLinks links, uint32_t index)
{
    return (ChainLink *)(void *)(links.base + index * links.stride);
}

static inline void chain_append(uint32_t *first, ChainLinks links, uint32_t index)
{
    if (*first == NONE) {
        *chain_link(links, index) = (ChainLink){.previous = index, .next = NONE};
        *first = index;
        return;
    }
    ChainLink *head = chain_link(links, *first);
    *chain_link(links, index) = (ChainLink){.previous = head->previous, .next = NONE};
    chain_link(links, head->previous)->next = index;
    head->previous = index;
}

// `ahead` is NONE only if the list is empty.
static inline void chain_insert_after(uint32_t *first, ChainLinks links, uint32_t ahead,
                                      uint32_t index)
{
    uint32_t behind = ahead == NONE ? NONE : chain_link(links, ahead)->next;
    if (behind == NONE) {
        chain_append(first, links, index);
        return;
    }
    *chain_link(links, index) = (ChainLink){.previous = ahead, .next = behind};
    chain_link(links, ahead)->next = index;
    chain_link(links, behind)->previous = index;
}

static inline void chain_remove(uint32_t *first, ChainLinks links, uint32_t index)
{
    ChainLink link = *chain_link(links, index);
    chain_link(links, link.next == NONE ? *first : link.next)->previous = link.previous;
    if (*first == index) {
        *first = link.next;
    } else {
        chain_link(links, link.previous)->next = link.next;
    }
}
