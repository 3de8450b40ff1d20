#include "net/takes/forms.h"

#include "base/ticks.h"
#include "format/bounds.h"
#include "format/json/field.h"
#include "net/client/op.h"
#include "net/desk/forms.h"
#include "net/host/bounds.h"
#include "net/stage/travel.h"

static int64_t read_id(const Item *item)
{
    return (int64_t)field_whole(item, (Range){1, LARGEST_WHOLE}, 0);
}

static void refuse_fields(const Item *request, const char *const *fields, const char *why)
{
    for (; *fields; fields++) {
        const Item *item = item_get(request, *fields);
        if (item->json) {
            ITEM_KEY_FAULT(item, "%s", why);
        }
    }
}

static void read_fresh_run(const Item *request, Arguments *arguments)
{
    refuse_fields(request, WORDS("from", "to", "epoch"),
                  "this is for a take of the history, and an \"arc\" asks for a fresh run");
    const Item *seed = item_get(request, "seed");
    arguments->has_seed = seed->json != NULL;
    arguments->seed = (uint64_t)field_whole(seed, (Range){0, LARGEST_WHOLE}, 0);
    double seconds = field_number(item_get(request, "seconds"), (Range){0, LIMIT_TAKE_SECONDS}, -1);
    arguments->takes.tick_count = seconds < 0 ? NONE : ticks_from_seconds(seconds);
}

static void read_stretch(const Item *request, Arguments *arguments)
{
    refuse_fields(request, WORDS("seed", "seconds"), "this is for a fresh run; name its \"arc\"");
    uint32_t from_tick = travel_read_count(item_get(request, "from"));
    arguments->takes.from_tick = from_tick == NONE ? 0 : from_tick;
    arguments->takes.to_tick = travel_read_count(item_get(request, "to"));
    arguments->epoch = travel_read_count(item_get(request, "epoch"));
    if (arguments->takes.from_tick > arguments->takes.to_tick) {
        ITEM_FAULT(item_get(request, "to"), "it is before \"from\"; swap them");
    }
}

void take_forms_save(Item *request, Arguments *arguments)
{
    item_is_record(request,
                   OP_FIELDS("op", "name", "arc", "seed", "seconds", "from", "to", "epoch"));
    arguments->takes.name = forms_new_name(item_get(request, "name"));
    arguments->name = field_name(item_get(request, "arc"));
    if (item_get(request, "arc")->json) {
        read_fresh_run(request, arguments);
    } else {
        read_stretch(request, arguments);
    }
}

static void read_take(Item *request, const char *const *fields, Arguments *arguments)
{
    item_is_record(request, fields);
    arguments->takes.take = read_id(item_need(request, "take", "1"));
}

void take_forms_take(Item *request, Arguments *arguments)
{
    read_take(request, OP_FIELDS("op", "take"), arguments);
}

void take_forms_rename(Item *request, Arguments *arguments)
{
    read_take(request, OP_FIELDS("op", "take", "name"), arguments);
    arguments->takes.name = forms_new_name(item_need(request, "name", "\"Wide, second try\""));
}

void take_forms_comment(Item *request, Arguments *arguments)
{
    read_take(request, OP_FIELDS("op", "take", "comment", "tick", "text"), arguments);
    if (!item_get(request, "comment")->json) {
        item_need(request, "tick", "120");
        item_need(request, "text", "\"She turns too early\"");
    }
    TakeArguments *takes = &arguments->takes;
    const Item *text = item_get(request, "text");
    takes->comment = read_id(item_get(request, "comment"));
    takes->tick = travel_read_count(item_get(request, "tick"));
    takes->text = field_string(text, "text in quotes", LIMIT_TEXT_BYTES);
    if (takes->text && !*takes->text) {
        ITEM_FAULT(text, "a comment cannot be empty; 'delete_comment' removes one");
    }
}

void take_forms_delete_comment(Item *request, Arguments *arguments)
{
    read_take(request, OP_FIELDS("op", "take", "comment"), arguments);
    arguments->takes.comment = read_id(item_need(request, "comment", "1"));
}

void take_forms_hide(Item *request, Arguments *arguments)
{
    read_take(request, OP_FIELDS("op", "take", "actor", "hidden"), arguments);
    arguments->name = field_name(item_need(request, "actor", "\"extra_7\""));
    arguments->takes.is_hidden = field_flag(item_get(request, "hidden"), true);
}
