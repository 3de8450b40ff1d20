// What one tree hands to another: the arguments of an affordance, and the `with` of a subtree.
#include "format/tree/builder.h"

#include "format/phrase/value.h"

typedef struct {
    Compiler *compiler;
    const Item *item;
    const Tree *tree;
    NamedArgument *named;
    uint32_t count;
    uint64_t given; // one bit for each slot
} Arguments;

static Arguments arguments_begin(Compiler *compiler, const Item *item, TreeId id)
{
    const Tree *tree = &compiler->trees[id];
    return (Arguments){compiler, item, tree,
                       ARENA_NEW(compiler->arena, NamedArgument, tree->slot_count)};
}

static bool is_given(const Arguments *arguments, uint32_t slot)
{
    return arguments->given >> slot & 1;
}

static void give(Arguments *arguments, uint32_t slot, const Term *term, const Item *item)
{
    const Compiler *compiler = arguments->compiler;
    const Slot *wanted = &arguments->tree->slots[slot];
    if (is_given(arguments, slot)) {
        item_report(item, term->at, FAULT_MALFORMED, "'%s' is given already; remove this",
                    wanted->name);
        return;
    }
    arguments->given |= UINT64_C(1) << slot;
    arguments->named[arguments->count++] = (NamedArgument){wanted->symbol, term->operand};
    if (wanted->kind != SLOT_OBJECT || wanted->type == NONE || term_is_broken(term)) {
        return;
    }
    if (term->is_group && !wanted->is_group) {
        item_report(item, term->at, FAULT_MALFORMED,
                    "'%s' stands for several, but '%s' takes one; use \"each\"", term->name,
                    wanted->name);
    } else if (!term_could_be(compiler, term, wanted->type)) {
        item_report(
            item, term->at, FAULT_MALFORMED,
            "'%s' is of type '%s', but the role '%s' takes type '%s'; give one of that type",
            term->name, compiler_type_name(compiler, term->type), wanted->name,
            compiler_type_name(compiler, wanted->type));
    }
}

static bool is_missing(const Arguments *arguments, uint32_t slot)
{
    const Slot *wanted = &arguments->tree->slots[slot];
    return !is_given(arguments, slot) && wanted->type != NONE &&
           wanted->fallback.kind == VALUE_NONE;
}

// Keys have no order, so only a lone argument can go without its name.
static uint32_t read_name(Phrase *phrase, TreeId id)
{
    const Tree *tree = &phrase->compiler->trees[id];
    const Token *first = phrase_peek(phrase, 0);
    if (token_is_name(first) && token_is(phrase_peek(phrase, 1), "=")) {
        phrase->next += 2;
        phrase_refer(phrase, first, slots_kind(phrase->compiler, id));
        return slots_find(phrase->compiler, id, phrase->item, first->at, first->text);
    }
    uint32_t last = tree->slot_count - 1;
    if (last == SLOT_OWNER) {
        phrase_fault(phrase, first->at, "'%s' takes no arguments; remove '%s'", tree->name,
                     first->text);
    } else if (last > SLOT_OWNER + 1) {
        phrase_fault(phrase, first->at, "'%s' takes several arguments; name each, as in %s=...",
                     tree->name, tree->slots[last].name);
    }
    return last == SLOT_OWNER + 1 ? last : NONE;
}

void arguments_read_phrase(Leaf *leaf, TreeId affordance)
{
    Phrase *phrase = &leaf->phrase;
    Arguments arguments = arguments_begin(phrase->compiler, phrase->item, affordance);
    const Tree *tree = arguments.tree;
    arguments.given = 1 << SLOT_USER | 1 << SLOT_OWNER;
    while (!phrase_has_ended(phrase)) {
        uint32_t slot = read_name(phrase, affordance);
        if (slot == NONE || tree->slots[slot].type == NONE) {
            phrase->has_failed = true;
        } else {
            Term term = term_read_as(phrase, term_want_of_slot(&tree->slots[slot]));
            give(&arguments, slot, &term, phrase->item);
        }
    }
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        if (is_missing(&arguments, slot)) {
            phrase_fault(phrase, phrase_peek(phrase, 0)->at, "'%s' needs '%s'; add %s=...",
                         tree->name, tree->slots[slot].name, tree->slots[slot].name);
        }
    }
    leaf->node.named = arguments.named;
    leaf->node.named_count = arguments.count;
}

// A subtree takes what it is not given from the caller's role or parameter of the same name.
static void pass_on(Arguments *arguments, const Scope *scope, uint32_t slot)
{
    const Slot *wanted = &arguments->tree->slots[slot];
    uint32_t own = scope_find(scope, wanted->name);
    if (own != NONE && (scope->slots[own].kind == wanted->kind || scope->slots[own].type == NONE)) {
        // The caller's, and then the callee's.
        const char *kinds[] = {
            item_kind_within(scope->entry, "role"),
            slots_kind(arguments->compiler, (TreeId)(arguments->tree - arguments->compiler->trees)),
        };
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            item_refer(arguments->item->parent,
                       (Reference){kinds[i], wanted->name,
                                   .form = i ? REFERENCE_TAKEN : REFERENCE_PASSED});
        }
        Term term = term_of_slot(scope, own, AT_VALUE);
        give(arguments, slot, &term, arguments->item);
    } else if (is_missing(arguments, slot) && !scope->is_broken) {
        ITEM_FAULT(arguments->item, "'%s' needs '%s'; add \"with\": {\"%s\": %s}",
                   arguments->tree->name, wanted->name, wanted->name, slot_example(wanted));
    }
}

// False if some name is unknown, and so may have been meant for a slot that is still empty.
static bool read_with(Arguments *arguments, const Scope *scope, const Item *with, TreeId tree)
{
    bool are_known = !with->json || json_is_object(with->json);
    Items entries = item_entries(with);
    ARRAY_EACH (const Item, entry, &entries) {
        uint32_t slot = slots_find(arguments->compiler, tree, entry, AT_KEY, entry->key);
        are_known = are_known && slot != NONE;
        if (slot != NONE && entry->json && arguments->tree->slots[slot].type != NONE) {
            Want want = term_want_of_slot(&arguments->tree->slots[slot]);
            Term term = value_read_term(arguments->compiler, scope, entry, want);
            give(arguments, slot, &term, entry);
        }
    }
    return are_known;
}

Node arguments_read_call(Builder *builder, const Item *item)
{
    Compiler *compiler = builder->compiler;
    const Item *name = item_get(item, "tree");
    uint32_t subtree = compiler_look_up(compiler, name, "tree", &compiler->subtree_names);
    if (subtree == NONE) {
        return (Node){0};
    }
    TreeId tree = compiler->model->first_subtree + subtree;
    ARRAY_PUSH(&compiler->calls, (Mention){name, AT_VALUE, tree, builder->tree});
    Arguments arguments = arguments_begin(compiler, name, tree);
    if (read_with(&arguments, &builder->scope, item_get(item, "with"), tree)) {
        for (uint32_t slot = 0; slot < arguments.tree->slot_count; slot++) {
            if (!is_given(&arguments, slot)) {
                pass_on(&arguments, &builder->scope, slot);
            }
        }
    }
    return (Node){NODE_CALL, .target = tree, .named = arguments.named,
                  .named_count = arguments.count, .source = arguments.tree->name};
}
