#include "model/mapping.h"

#include "base/memory.h"
#include "model/changes.h"
#include "model/renaming.h"

Mapping *mapping_create(const Model *old, const Model *next, const Renaming *renamings,
                        size_t renaming_count)
{
    Mapping *mapping = MEMORY_NEW(Mapping, 1);
    mapping->old = old;
    mapping->next = next;
    renaming_match(mapping, renamings, renaming_count);
    changes_find(mapping);
    return mapping;
}

void mapping_free(Mapping *mapping)
{
    if (!mapping) {
        return;
    }
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        ARRAY_FREE(&mapping->ids[kind]);
    }
    ARRAY_FREE(&mapping->origins);
    ARRAY_FREE(&mapping->shifts);
    ARRAY_FREE(&mapping->changes);
    ARRAY_FREE(&mapping->changed);
    ARRAY_FREE(&mapping->newcomers);
    ARRAY_FREE(&mapping->restatements);
    ARRAY_FREE(&mapping->is_node_upset);
    ARRAY_FREE(&mapping->keeps_course);
    ARRAY_FREE(&mapping->is_arc_edited);
    free(mapping);
}

bool mapping_loses_value(const Mapping *mapping, Value value)
{
    return (value.kind == VALUE_OBJECT && mapping_loses(mapping, NAME_OBJECT, value.id)) ||
           (value.kind == VALUE_ZONE && mapping_loses(mapping, NAME_ZONE, value.id));
}

bool mapping_keeps_event(const Mapping *mapping, EventId event)
{
    EventId next = mapping_id(mapping, NAME_EVENT, event);
    return next != NONE && mapping_id(mapping, NAME_TREE, mapping->old->events[event].tree) ==
                               mapping->next->events[next].tree;
}

void mapping_copy_rows(const Mapping *mapping, void *next, uint32_t next_count, const void *old,
                       uint32_t old_count, size_t row_size)
{
    ARRAY_EACH (const Shift, shift, &mapping->shifts) {
        if (shift->from < old_count && shift->to < next_count) {
            uint32_t room = min_u32(old_count - shift->from, next_count - shift->to);
            memcpy((char *)next + shift->to * row_size, (const char *)old + shift->from * row_size,
                   min_u32(shift->count, room) * row_size);
        }
    }
}

void mapping_copy_sparse(const Mapping *mapping, IdArray *next, const IdArray *old)
{
    for (ObjectId object = 0; object < old->count; object++) {
        ObjectId id = mapping_object(mapping, object);
        if (id != NONE) {
            array_pad_ids(next, id + 1);
            next->items[id] = old->items[object];
        }
    }
}

void mapping_copy_list(const Mapping *mapping, IdArray *next, const IdArray *old)
{
    next->count = 0;
    ARRAY_EACH (const ObjectId, object, old) {
        if (!mapping_loses(mapping, NAME_OBJECT, *object)) {
            ARRAY_PUSH(next, mapping_object(mapping, *object));
        }
    }
}
