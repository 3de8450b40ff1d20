#include "format/tree/trees.h"

#include "format/graph.h"
#include "format/phrase/condition.h"
#include "format/tree/builder.h"

#define TREE_KEYS "do", "roles", "params", "pre", "before", "after", "deadline"

static void declare_subtrees(Compiler *compiler)
{
    compiler->draft->first_subtree = compiler->tree_drafts.count;
    Items entries = compiler_entries(compiler, "trees");
    ARRAY_EACH (Item, entry, &entries) {
        names_add(&compiler->subtree_names, entry->key);
        ARRAY_PUSH(&compiler->tree_drafts, (TreeDraft){TREE_SUBTREE, entry});
    }
}

static void read_head(Compiler *compiler, TreeId id)
{
    const char *const *keys[] = {
        [TREE_AFFORDANCE] = WORDS(TREE_KEYS, "reflexive"),
        [TREE_EVENT] = WORDS(TREE_KEYS, "post", "cost", "category", "seen", "menu", "planned"),
        [TREE_SUBTREE] = WORDS(TREE_KEYS),
    };
    TreeDraft *draft = &compiler->tree_drafts.items[id];
    draft->is_broken = !item_is_record(draft->item, keys[draft->kind]);
    draft->is_reflexive =
        draft->kind == TREE_AFFORDANCE && field_flag(item_get(draft->item, "reflexive"), false);
    compiler->trees[id].name = arena_strdup(compiler->arena, draft->item->key);
    slots_read(compiler, id);
}

static void read_body(Compiler *compiler, TreeId id)
{
    const Item *item = compiler->tree_drafts.items[id].item;
    Tree *tree = &compiler->trees[id];
    tree->scope_size = tree->slot_count;
    Builder builder = {compiler, id};
    slots_open_scope(compiler, id, &builder.scope);
    tree->pre = condition_read(compiler, &builder.scope, item_get(item, "pre"));
    tree->root = node_read_root(&builder, item);
}

static void refuse_recursion(Compiler *compiler)
{
    Graph graph = {.names = &compiler->subtree_names,
                   .node_count = names_count(&compiler->subtree_names),
                   .problem = "a tree cannot call itself",
                   .advice = "use \"repeat\" instead"};
    TreeId first = compiler->model->first_subtree;
    ARRAY_EACH (const Mention, call, &compiler->calls) {
        if (call->user >= first) {
            ARRAY_PUSH(&graph.edges, (GraphEdge){call->user - first, call->id - first, call->item});
        }
    }
    IdArray order = graph_sort(&graph);
    ARRAY_FREE(&order);
}

void trees_read(Compiler *compiler)
{
    Model *model = compiler->draft;
    declare_subtrees(compiler);
    model->tree_count = compiler->tree_drafts.count;
    model->trees = compiler->trees = ARENA_NEW(compiler->arena, Tree, model->tree_count);
    for (TreeId id = 0; id < model->tree_count; id++) {
        read_head(compiler, id);
    }
    for (TreeId id = 0; id < model->tree_count; id++) {
        read_body(compiler, id);
    }
    refuse_recursion(compiler);
    model->nodes = COMPILER_KEEP(compiler, compiler->nodes);
    model->node_count = compiler->nodes.count;
}
