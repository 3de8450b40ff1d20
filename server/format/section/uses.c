// An event for each affordance, named `TYPE.Affordance`, so that it can be commanded by itself.
#include "format/section/sections.h"

#include <string.h>

static bool moves_owner(const Model *model, NodeId id)
{
    if (id == NONE) {
        return false;
    }
    const Node *node = &model->nodes[id];
    bool moves = operand_slots(&node->subject) == UINT64_C(1) << SLOT_OWNER &&
                 (node->kind == NODE_USE || node->kind == NODE_EACH ||
                  (node->kind == NODE_VERB && verb_table[node->verb].needs_body));
    for (uint32_t i = 0; !moves && i < node->child_count; i++) {
        moves = moves_owner(model, node->children[i]);
    }
    return moves;
}

// The owner is taken from its own event only if it has something to do.
static Tree make_event_tree(Compiler *compiler, TreeId id, const char *name)
{
    const TreeDraft *draft = &compiler->tree_drafts.items[id];
    Tree tree = compiler->trees[id];
    Slot *slots = arena_copy(compiler->arena, tree.slots, tree.slot_count, sizeof(Slot));
    bool is_crowd = compiler_type_is(compiler, draft->owner, TYPE_CROWD);
    slots[SLOT_USER].type = draft->is_reflexive ? slots[SLOT_USER].type : TYPE_ACTOR;
    slots[SLOT_OWNER].is_passive =
        draft->is_reflexive || !(is_crowd || moves_owner(compiler->model, tree.root));
    tree.name = name;
    tree.slots = slots;
    return tree;
}

void uses_add(Compiler *compiler)
{
    Model *model = compiler->draft;
    uint32_t draft_count = model->tree_count;
    Tree *trees = ARENA_NEW(compiler->arena, Tree, 2 * (size_t)draft_count);
    Event *events = ARENA_NEW(compiler->arena, Event, draft_count);
    Use *uses = ARENA_NEW(compiler->arena, Use, draft_count);
    memcpy(trees, model->trees, draft_count * sizeof *trees);
    model->authored_event_count = names_count(&model->event_names);
    memcpy(events, model->events, model->authored_event_count * sizeof *events);

    for (TreeId id = 0; id < draft_count; id++) {
        TreeDraft draft = compiler->tree_drafts.items[id];
        uses[id] = (Use){NONE, draft.is_reflexive};
        if (draft.kind != TREE_AFFORDANCE) {
            continue;
        }
        const char *name = arena_printf(compiler->arena, "%s.%s",
                                        compiler_type_name(compiler, draft.owner), trees[id].name);
        if (names_find(&model->event_names, name) == NONE) {
            uses[id].event = names_add(&model->event_names, name);
            events[uses[id].event] = (Event){model->tree_count, .category = NONE, .cost = 1,
                                             .about = field_about(draft.item, compiler->arena)};
            trees[model->tree_count++] = make_event_tree(compiler, id, name);
            // So that the copy's slots are in doubt if the affordance's are.
            ARRAY_PUSH(&compiler->tree_drafts, draft);
        }
    }
    model->trees = compiler->trees = trees;
    model->events = events;
    model->uses = uses;
}
