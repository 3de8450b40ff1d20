// The relations that hold at the start.
#include "format/section/sections.h"

static void read_pair(Compiler *compiler, RelationId relation, const Item *pair, Links *links)
{
    if (json_array_size(pair->json) != 2) {
        ITEM_FAULT(pair, "a relation holds between two objects; write [\"from\", \"to\"]");
        return;
    }
    const Names *objects = &compiler->model->object_names;
    Items ends = item_elements(pair);
    Link link = {relation};
    link.from = compiler_look_up(compiler, &ends.items[0], "object", objects);
    link.to = compiler_look_up(compiler, &ends.items[1], "object", objects);
    ARRAY_PUSH(links, link);
}

void relations_read(Compiler *compiler)
{
    Model *model = compiler->draft;
    Links links = {0};
    Items entries = compiler_entries(compiler, "relations");
    ARRAY_EACH (const Item, entry, &entries) {
        RelationId relation = compiler_add_name(compiler, &model->relation_names, entry->key);
        names_add(&compiler->declared_relations, entry->key);
        if (!json_is_array(entry->json) || json_is_string(json_array_get(entry->json, 0))) {
            ITEM_FAULT(entry, "a relation is a list of pairs; write [[\"from\", \"to\"]]");
            continue;
        }
        Items pairs = item_elements(entry);
        ARRAY_EACH (const Item, pair, &pairs) {
            read_pair(compiler, relation, pair, &links);
        }
    }
    Link *sorted = COMPILER_KEEP(compiler, links);
    qsort(sorted, links.count, sizeof(Link), link_compare);
    for (uint32_t i = 0; i < links.count; i++) {
        if (i == 0 || link_compare(&sorted[i], &sorted[model->link_count - 1]) != 0) {
            sorted[model->link_count++] = sorted[i];
        }
    }
    model->links = sorted;
    ARRAY_FREE(&links);
}
