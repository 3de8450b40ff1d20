#include "cluster/relay/inquiries.h"

#include "base/memory.h"
#include "net/web/site.h"

#include <libwebsockets.h>

enum {
    HIGHEST_STATUS = 599
};

struct Inquiry {
    Delivery delivery;
    Inquiries *inquiries;
    uint64_t number;
    ARRAY(const Uplink *) asked; // that have yet to answer, or have more to give
    bool has_head;
    Text content_type;
    bool is_for_list;
    json_t *worlds; // from the daemons that have taken the token, or NULL
    Page guarded;   // to give instead of the list, if it has a status
};

static Page out_of_reach(void)
{
    return page_notice(HTTP_STATUS_SERVICE_UNAVAILABLE,
                       "the relay cannot reach the daemon; try again in a moment");
}

static Page list_of(json_t *worlds)
{
    Writer list = {0};
    writer_begin_object(&list, NULL);
    writer_json(&list, "worlds", worlds);
    writer_end_object(&list);
    writer_end_line(&list);
    return (Page){HTTP_STATUS_OK, TYPE_JSON, list.text};
}

static void ask_for_more(const Inquiry *inquiry, bool wants_more)
{
    ARRAY_EACH (const Uplink *const, uplink, &inquiry->asked) {
        Text letter = letter_begin(LETTER_MORE, inquiry->number);
        letter_put(&letter, wants_more);
        line_send((*uplink)->line, &letter);
    }
}

static void prepare_next(Delivery *delivery)
{
    Inquiry *inquiry = (Inquiry *)delivery;
    ask_for_more(inquiry, true);
    if (inquiry->asked.count == 0) {
        delivery->is_broken = true;
        delivery_announce(delivery);
    }
}

static void release(Delivery *delivery)
{
    Inquiry *inquiry = (Inquiry *)delivery;
    ask_for_more(inquiry, false);
    Inquiries *inquiries = inquiry->inquiries;
    for (uint32_t i = inquiries->open.count; i-- > 0;) {
        if (inquiries->open.items[i] == inquiry) {
            ARRAY_SWAP_REMOVE(&inquiries->open, i);
        }
    }
    ARRAY_FREE(&inquiry->asked);
    ARRAY_FREE(&inquiry->content_type);
    json_decref(inquiry->worlds);
    page_free(&inquiry->guarded);
    free(inquiry);
}

static void ask(Inquiry *inquiry, const Uplink *uplink, const char *token, const char *path)
{
    Text letter = letter_begin(LETTER_FETCH, inquiry->number);
    letter_put_string(&letter, token);
    letter_put_string(&letter, path);
    line_send(uplink->line, &letter);
    ARRAY_PUSH(&inquiry->asked, uplink);
}

// Any daemon can say that there is no such world.
static const Uplink *find_daemon(const Atlas *atlas, const char *within)
{
    Text world = {0};
    text_append(&world, within, strcspn(within, "/"));
    const Uplink *uplink = atlas_knows(atlas, world.items) ? atlas_find_owner(atlas, world.items)
                                                           : atlas_find_nth(atlas, 0);
    ARRAY_FREE(&world);
    return uplink;
}

Page inquiries_begin(Inquiries *inquiries, const char *token, const char *path)
{
    const Atlas *atlas = inquiries->atlas;
    const char *within = site_within_worlds(path);
    const Uplink *uplink = find_daemon(atlas, within);
    if (!uplink) {
        bool is_empty = !*within && bus_is_up(atlas->exchange->bus) && atlas->holders.count == 0;
        json_t *none = json_array();
        Page page = is_empty ? list_of(none) : out_of_reach();
        json_decref(none);
        return page;
    }
    Inquiry *inquiry = MEMORY_NEW(Inquiry, 1);
    *inquiry = (Inquiry){{prepare_next, release}, inquiries, ++inquiries->count};
    inquiry->is_for_list = !*within;
    ARRAY_PUSH(&inquiries->open, inquiry);
    for (uint32_t rank = 1; uplink; uplink = *within ? NULL : atlas_find_nth(atlas, rank++)) {
        ask(inquiry, uplink, token, path);
    }
    return (Page){HTTP_STATUS_OK, .delivery = &inquiry->delivery};
}

Page inquiries_guard(Inquiries *inquiries, const char *token, Page page)
{
    if (!atlas_find_nth(inquiries->atlas, 0)) {
        page_free(&page);
        return out_of_reach();
    }
    Page answer = inquiries_begin(inquiries, token, "/worlds");
    ((Inquiry *)answer.delivery)->guarded = page;
    return answer;
}

static uint32_t find_asked(const Inquiry *inquiry, const Uplink *uplink)
{
    for (uint32_t i = 0; i < inquiry->asked.count; i++) {
        if (inquiry->asked.items[i] == uplink) {
            return i;
        }
    }
    return NONE;
}

static void set_head(Inquiry *inquiry, Page head)
{
    page_free(&inquiry->delivery.head);
    inquiry->delivery.head = head;
    inquiry->has_head = true;
}

static void read_head(Inquiry *inquiry, Unread *letter)
{
    Page head = {letter_get_below(letter, HIGHEST_STATUS + 1)};
    inquiry->content_type.count = 0;
    text_printf(&inquiry->content_type, "%s", letter_get_string(letter));
    head.content_type = inquiry->content_type.items;
    head.body = letter_get_text(letter);
    head.headers = letter_get_text(letter);
    head.coming_size = letter_get(letter);
    set_head(inquiry, head);
}

// A daemon also lists its copies of worlds that another owns.
static void add_own_worlds(Inquiry *inquiry, const Uplink *from)
{
    const Atlas *atlas = inquiry->inquiries->atlas;
    json_t *list = json_loads(text_string(&inquiry->delivery.head.body), 0, NULL);
    json_t *worlds = json_object_get(list, "worlds");
    if (worlds && !inquiry->worlds) {
        inquiry->worlds = json_array();
    }
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        json_t *world = json_array_get(worlds, i);
        const char *name = json_string_value(json_object_get(world, "name"));
        if (name && (!atlas_knows(atlas, name) || atlas_find_owner(atlas, name) == from)) {
            json_array_append(inquiry->worlds, world);
        }
    }
    json_decref(list);
}

// That daemon has answered for its part of the list, or will never answer.
static void count_off(Inquiry *inquiry, uint32_t index)
{
    Delivery *delivery = &inquiry->delivery;
    ARRAY_SWAP_REMOVE(&inquiry->asked, index);
    if (inquiry->asked.count > 0 || delivery->is_ready) {
        return;
    }
    delivery->is_broken = inquiry->has_head && !inquiry->is_for_list;
    delivery->is_last = true;
    if (inquiry->worlds && inquiry->guarded.status) {
        set_head(inquiry, inquiry->guarded);
        inquiry->guarded = (Page){0};
    } else if (inquiry->worlds) {
        set_head(inquiry, list_of(inquiry->worlds));
    } else if (!inquiry->has_head) {
        set_head(inquiry, out_of_reach());
    }
    delivery_announce(delivery);
}

static void read_page(Inquiry *inquiry, uint32_t index, Unread *letter)
{
    if (letter_get(letter)) {
        read_head(inquiry, letter);
    }
    if (!letter_check(letter, inquiry->has_head)) {
        return;
    }
    if (inquiry->is_for_list) {
        add_own_worlds(inquiry, inquiry->asked.items[index]);
        count_off(inquiry, index);
        return;
    }
    Delivery *delivery = &inquiry->delivery;
    delivery->is_last = letter_get(letter);
    delivery->is_broken = letter_get(letter);
    ARRAY_FREE(&delivery->helping);
    delivery->helping = letter_get_text(letter);
    delivery_announce(delivery);
}

void inquiries_read(Inquiries *inquiries, const Uplink *from, Unread *letter)
{
    uint64_t number = letter_get(letter);
    ARRAY_EACH (Inquiry *, inquiry, &inquiries->open) {
        if ((*inquiry)->number == number && find_asked(*inquiry, from) != NONE) {
            read_page(*inquiry, find_asked(*inquiry, from), letter);
        }
    }
}

void inquiries_cut_off(Inquiries *inquiries, const Uplink *from)
{
    ARRAY_EACH (Inquiry *, inquiry, &inquiries->open) {
        if (find_asked(*inquiry, from) != NONE) {
            count_off(*inquiry, find_asked(*inquiry, from));
        }
    }
}
