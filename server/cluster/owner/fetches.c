#include "cluster/owner/fetches.h"

#include "base/memory.h"
#include "net/lobby/routes.h"
#include "net/web/site.h"

struct Fetch {
    Line *line;
    uint64_t inquiry;
    Delivery *delivery;
    bool has_sent_head;
    bool is_asked; // for its next helping
};

// `head` is NULL after the first.
static void send_page(Line *line, uint64_t inquiry, const Page *head, const Delivery *rest)
{
    Text letter = letter_begin(LETTER_PAGE, inquiry);
    letter_put(&letter, head != NULL);
    if (head) {
        letter_put(&letter, head->status);
        letter_put_string(&letter, head->content_type);
        letter_put_bytes(&letter, head->body.items, head->body.count);
        letter_put_bytes(&letter, head->headers.items, head->headers.count);
        letter_put(&letter, head->coming_size);
    }
    letter_put(&letter, rest->is_last);
    letter_put(&letter, rest->is_broken);
    letter_put_bytes(&letter, rest->helping.items, rest->helping.count);
    line_send(line, &letter);
}

static void send_if_ready(void *context)
{
    Fetch *fetch = context;
    Delivery *delivery = fetch->delivery;
    if (!fetch->is_asked || !delivery->is_ready) {
        return;
    }
    send_page(fetch->line, fetch->inquiry, fetch->has_sent_head ? NULL : &delivery->head, delivery);
    fetch->has_sent_head = true;
    fetch->is_asked = false;
    if (!delivery->is_broken) {
        Text sent = delivery_take(delivery);
        ARRAY_FREE(&sent);
    }
}

static void begin(Fetches *fetches, uint64_t inquiry, Unread *letter)
{
    const char *token = letter_get_string(letter);
    const char *path = letter_get_string(letter);
    if (!letter_check(letter, site_within_worlds(path))) {
        return;
    }
    Page page = routes_follow(fetches->lobby, fetches->gate, *token ? token : NULL, path);
    if (!page.delivery) {
        send_page(fetches->line, inquiry, &page, &(Delivery){.is_last = true});
        page_free(&page);
        return;
    }
    Fetch *fetch = MEMORY_NEW(Fetch, 1);
    *fetch = (Fetch){fetches->line, inquiry, page.delivery, .is_asked = true};
    page.delivery->on_ready = send_if_ready;
    page.delivery->reader = fetch;
    ARRAY_PUSH(&fetches->open, fetch);
}

static void drop(Fetches *fetches, uint32_t index)
{
    delivery_release(fetches->open.items[index]->delivery);
    free(fetches->open.items[index]);
    ARRAY_SWAP_REMOVE(&fetches->open, index);
}

void fetches_read(Fetches *fetches, LetterKind kind, Unread *letter)
{
    uint64_t inquiry = letter_get(letter);
    if (kind == LETTER_FETCH) {
        begin(fetches, inquiry, letter);
        return;
    }
    bool wants_more = letter_get(letter);
    for (uint32_t i = fetches->open.count; i-- > 0;) {
        Fetch *fetch = fetches->open.items[i];
        if (fetch->inquiry == inquiry && wants_more) {
            fetch->is_asked = true;
            send_if_ready(fetch);
        } else if (fetch->inquiry == inquiry) {
            drop(fetches, i);
        }
    }
}

void fetches_drop_all(Fetches *fetches)
{
    while (fetches->open.count > 0) {
        drop(fetches, 0);
    }
    ARRAY_FREE(&fetches->open);
}
