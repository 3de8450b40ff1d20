#include "behavior/lines.h"

static const InLine in_no_line = {.line = NONE};

void lines_init(Lines *lines, uint32_t actor_count, uint32_t object_count, Ledger *ledger)
{
    for (ObjectId actor = 0; actor < actor_count; actor++) {
        ARRAY_PUSH(&lines->places, in_no_line);
    }
    array_pad_ids(&lines->firsts, object_count * LINE_KIND_COUNT);
    LEDGER_ARRAY(ledger, &lines->places);
    LEDGER_ARRAY(ledger, &lines->firsts);
}

void lines_carry_over(Lines *next, Lines *old, const Mapping *mapping)
{
    for (ObjectId actor = 0; actor < old->places.count; actor++) {
        LineId line = old->places.items[actor].line;
        if (line != NONE && (mapping_loses(mapping, NAME_OBJECT, actor) ||
                             mapping_loses(mapping, NAME_OBJECT, line / LINE_KIND_COUNT))) {
            lines_leave(old, actor);
        }
    }
    for (ObjectId actor = 0; actor < old->places.count; actor++) {
        InLine place = old->places.items[actor];
        if (place.line == NONE) {
            continue;
        }
        ObjectId first = old->firsts.items[place.line];
        place.line = line_of(mapping_object(mapping, place.line / LINE_KIND_COUNT),
                             place.line % LINE_KIND_COUNT);
        mapping_update(mapping, NAME_OBJECT, &place.link.previous);
        mapping_update(mapping, NAME_OBJECT, &place.link.next);
        next->places.items[mapping_object(mapping, actor)] = place;
        next->firsts.items[place.line] = mapping_object(mapping, first);
    }
}

void lines_join(Lines *lines, LineId line, ObjectId actor, ObjectId ahead)
{
    InLine *places = lines->places.items;
    assert(places[actor].line == NONE);
    places[actor].line = line;
    chain_insert_after(&lines->firsts.items[line], CHAIN_LINKS(places, link), ahead, actor);
}

void lines_leave(Lines *lines, ObjectId actor)
{
    InLine *places = lines->places.items;
    LineId line = places[actor].line;
    if (line != NONE) {
        chain_remove(&lines->firsts.items[line], CHAIN_LINKS(places, link), actor);
        places[actor] = in_no_line;
    }
}

ObjectId lines_last(const Lines *lines, LineId line)
{
    ObjectId first = lines->firsts.items[line];
    return first == NONE ? NONE : lines->places.items[first].link.previous;
}

ObjectId lines_ahead_of(const Lines *lines, ObjectId actor)
{
    const InLine *place = &lines->places.items[actor];
    return lines->firsts.items[place->line] == actor ? NONE : place->link.previous;
}
