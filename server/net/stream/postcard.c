#include "net/stream/postcard.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    VIEW_WORDS = sizeof(ActorView) / sizeof(uint32_t),
};

_Static_assert(VIEW_WORDS == 12, "a change to ActorView needs a new LINK_VERSION");

typedef union {
    ActorView view;
    uint32_t words[VIEW_WORDS];
} ViewWords;

void postcard_subject(uint64_t broadcast, uint32_t cell, char subject[BUS_SUBJECT_BYTES])
{
    snprintf(subject, BUS_SUBJECT_BYTES, "walkon.cell.%016" PRIx64 ".%u", broadcast, cell);
}

// For each: its id, a bit for each word that differs from those of the one before, and these words.
static void put_actors(Text *out, const Picture *picture, uint32_t cell)
{
    ViewWords before = {0};
    ARRAY_EACH (const ObjectId, actor, &picture->members[cell]) {
        ViewWords now = {picture->actors[*actor]};
        uint32_t changes = 0;
        for (uint32_t word = 0; word < VIEW_WORDS; word++) {
            changes |= (uint32_t)(now.words[word] != before.words[word]) << word;
        }
        letter_put(out, *actor);
        letter_put(out, changes);
        for (; changes; changes &= changes - 1) {
            letter_put_word(out, now.words[__builtin_ctz(changes)]);
        }
        before = now;
    }
}

void postcard_send(Bus *bus, const Picture *picture, Postmark mark, Text *scratch)
{
    char subject[BUS_SUBJECT_BYTES];
    postcard_subject(mark.broadcast, mark.cell, subject);
    scratch->count = 0;
    put_actors(scratch, picture, mark.cell);
    Text head = {0};
    for (Unread rest = letter_unread(scratch); !mark.is_last_piece; mark.piece++) {
        Unread piece = letter_cut(&rest, BUS_PIECE_BYTES);
        mark.is_last_piece = rest.size == 0;
        const uint64_t fields[] = {mark.broadcast, mark.serial, mark.moment.epoch, mark.moment.tick,
                                   mark.cell,      mark.piece,  mark.is_last_piece};
        head.count = 0;
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            letter_put(&head, fields[i]);
        }
        bus_publish(bus, subject, NULL, &head, piece);
    }
    ARRAY_FREE(&head);
}

Postmark postcard_read_mark(Unread *postcard)
{
    Postmark mark = {letter_get(postcard)};
    mark.serial = letter_get(postcard);
    mark.moment.epoch = letter_get_below(postcard, NONE);
    mark.moment.tick = letter_get_below(postcard, NONE);
    mark.cell = letter_get_below(postcard, NONE);
    mark.piece = letter_get_below(postcard, NONE);
    mark.is_last_piece = letter_get(postcard);
    return mark;
}

static bool is_id_below(uint32_t id, uint32_t count)
{
    return id == NONE || id < count;
}

static bool can_be_shown(const Picture *picture, const ActorView *view)
{
    uint32_t symbol_count = picture->symbols.count;
    float sum = view->position.x + view->position.y + view->velocity.x + view->velocity.y +
                view->heading + view->phase;
    return isfinite(sum) && is_id_below(view->clip, symbol_count) &&
           is_id_below(view->posture, symbol_count) && is_id_below(view->prop, symbol_count) &&
           is_id_below(view->speech, symbol_count) && is_id_below(view->level, LEVEL_COUNT) &&
           is_id_below(view->gaze, names_count(&picture->model->object_names));
}

bool postcard_paste(Picture *picture, uint32_t cell, Unread actors)
{
    ViewWords now = {0};
    for (ObjectId least = 0; actors.size > 0;) {
        ObjectId actor = letter_get_below(&actors, picture->model->actor_count);
        uint32_t changes = letter_get_below(&actors, 1U << VIEW_WORDS);
        for (; changes; changes &= changes - 1) {
            now.words[__builtin_ctz(changes)] = letter_get_word(&actors);
        }
        if (letter_check(&actors, actor >= least && can_be_shown(picture, &now.view))) {
            picture->actors[actor] = now.view;
            picture->positions[actor] = now.view.position;
            ARRAY_PUSH(&picture->members[cell], actor);
            least = actor + 1;
        }
    }
    return !actors.is_spoilt;
}
