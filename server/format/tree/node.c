// The lists and objects of a tree.
#include "format/tree/builder.h"

#include "format/phrase/condition.h"
#include "format/phrase/value.h"

#define NODE_EXAMPLE "a leaf such as \"who: wander\", a list, or a node such as {\"select\": [...]}"

enum {
    MOST_NODE_KEYS = 7
};

typedef struct Form Form;

struct Form {
    NodeKind kind;
    NodeId (*read)(Builder *builder, const Item *item, Node node);
    const char *keys[MOST_NODE_KEYS + 1]; // the first is its keyword
};

static NodeId read_node(Builder *builder, Item *item);

NodeId node_add(Builder *builder, const Item *item, Node node, const NodeId *children,
                uint32_t child_count)
{
    Compiler *compiler = builder->compiler;
    if (!compiler_spend(compiler, BUDGET_NODES, 1, item)) {
        return NONE;
    }
    node.children = arena_copy(compiler->arena, children, child_count, sizeof *children);
    node.child_count = child_count;
    ARRAY_PUSH(&compiler->nodes, node);
    return compiler->nodes.count - 1;
}

uint32_t node_reserve_slot(Builder *builder, const Item *item, uint32_t hidden_count)
{
    uint32_t slot = builder->scope.count + hidden_count;
    if (slot >= LIMIT_SLOTS) {
        ITEM_FAULT(item,
                   "with its roles and parameters, this 'each' is over the limit of %d names "
                   "in reach; move it to a tree of its own",
                   LIMIT_SLOTS);
        return NONE;
    }
    Tree *tree = &builder->compiler->trees[builder->tree];
    tree->scope_size = max_u32(tree->scope_size, slot + 1);
    return slot;
}

static NodeId read_children(Builder *builder, const Item *list, Node node)
{
    if (json_array_size(list->json) > LIMIT_CHILDREN) {
        ITEM_FAULT(list, "%zu children are over the limit of %d; split the list",
                   json_array_size(list->json), LIMIT_CHILDREN);
        return NONE;
    }
    Items elements = item_elements(list);
    NodeId *children = ARENA_NEW(&builder->compiler->scratch, NodeId, elements.count);
    for (uint32_t i = 0; i < elements.count; i++) {
        children[i] = read_node(builder, &elements.items[i]);
    }
    return node_add(builder, list, node, children, elements.count);
}

// What a node holds under one key. A list there is part of the node, and so is no deeper.
static NodeId read_branch(Builder *builder, Item *item)
{
    return item->json && !json_is_array(item->json)
               ? read_node(builder, item)
               : read_children(builder, item, (Node){NODE_SEQUENCE, .source = "sequence"});
}

static NodeId add_over(Builder *builder, Item *branch, Node node)
{
    NodeId child = read_branch(builder, branch);
    return node_add(builder, branch, node, &child, 1);
}

static NodeId add_over_do(Builder *builder, const Item *item, Node node)
{
    return add_over(builder, item_need(item, "do", "[...]"), node);
}

static Operand read_operand(Builder *builder, const Item *item, Want want)
{
    return item->json ? value_read_term(builder->compiler, &builder->scope, item, want).operand
                      : (Operand){0};
}

static NodeId read_composite(Builder *builder, const Item *item, Node node)
{
    return read_children(builder, item_get(item, node.source), node);
}

static NodeId read_moment(Builder *builder, Item *entry)
{
    Quantity time;
    size_t length = quantity_scan(entry->key, &time);
    if (length == 0 || entry->key[length] || time.unit > UNIT_SECONDS || time.number < 0 ||
        time.number > LIMIT_SECONDS) {
        ITEM_KEY_FAULT(entry, "'%s' is no time since the start; write one such as \"1.5s\"",
                       entry->key);
        time.number = 0;
    }
    const char *source = arena_printf(builder->compiler->arena, "wait %s", entry->key);
    Node wait = {NODE_VERB, .verb = VERB_WAIT,
                 .arguments = {operand_of_value(value_number(time.number))}, .source = source};
    NodeId children[2];
    children[0] = node_add(builder, entry, wait, NULL, 0);
    children[1] = read_branch(builder, entry);
    return node_add(builder, entry, (Node){NODE_SEQUENCE, .source = "sequence"}, children,
                    COUNT_OF(children));
}

// Each entry waits for its time, beside the others.
static NodeId read_timeline(Builder *builder, const Item *item, Node node)
{
    const Item *timeline = item_get(item, "timeline");
    Items entries = item_entries(timeline);
    if (entries.count > LIMIT_CHILDREN) {
        ITEM_FAULT(timeline, "%u entries are over the limit of %d; split it", entries.count,
                   LIMIT_CHILDREN);
        return NONE;
    }
    NodeId *children = ARENA_NEW(&builder->compiler->scratch, NodeId, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        children[i] = read_moment(builder, &entries.items[i]);
    }
    return node_add(builder, item, node, children, entries.count);
}

static NodeId read_try(Builder *builder, const Item *item, Node node)
{
    return add_over(builder, item_get(item, "try"), node);
}

static NodeId read_repeat(Builder *builder, const Item *item, Node node)
{
    Item *repeat = item_get(item, "repeat");
    if (!item_get(item, "do")->json && !json_is_number(repeat->json)) {
        return add_over(builder, repeat, node);
    }
    if (json_is_number(repeat->json)) {
        double times = field_whole(repeat, (Range){0, LIMIT_NUMBER}, 0);
        node.arguments[0] = operand_of_value(value_number(times));
    } else {
        node.arguments[0] = read_operand(builder, repeat, WANT_NUMBER);
    }
    return add_over_do(builder, item, node);
}

static NodeId read_timed(Builder *builder, const Item *item, Node node)
{
    node.arguments[0] = read_operand(builder, item_get(item, node.source), WANT_TIME);
    return add_over_do(builder, item, node);
}

static NodeId read_while(Builder *builder, const Item *item, Node node)
{
    node.condition = condition_read(builder->compiler, &builder->scope, item_get(item, "while"));
    return add_over_do(builder, item, node);
}

static NodeId read_if(Builder *builder, const Item *item, Node node)
{
    node.condition = condition_read(builder->compiler, &builder->scope, item_get(item, "if"));
    Item *otherwise = item_get(item, "else");
    NodeId children[2];
    children[0] = read_branch(builder, otherwise->json ? item_get(item, "then")
                                                       : item_need(item, "then", "[...]"));
    children[1] = read_branch(builder, otherwise);
    return node_add(builder, item, node, children, COUNT_OF(children));
}

static NodeId read_call(Builder *builder, const Item *item, Node node)
{
    (void)node;
    return node_add(builder, item, arguments_read_call(builder, item), NULL, 0);
}

// The slot for the member. Without `as`, it takes the name of what it is a member of.
static Slot read_member(Builder *builder, const Item *item, Operand *source)
{
    Compiler *compiler = builder->compiler;
    const Item *each = item_get(item, "each");
    Term many = value_read_term(compiler, &builder->scope, each, WANT_OBJECT);
    *source = many.operand;
    if (!many.is_group && !term_could_be(compiler, &many, TYPE_CROWD)) {
        ITEM_FAULT(each, "'%s' stands for one; name a crowd, or a role such as \"1..4 actor\"",
                   many.name);
    }
    const char *name = field_name(item_get(item, "as"));
    if (name) {
        item_refer(item_get(item, "as"), (Reference){item_kind_within(builder->scope.entry, "role"),
                                                     name, .is_declaration = true});
    }
    Slot member = {name ? name : many.name, .kind = SLOT_OBJECT, .is_passive = many.is_passive,
                   .type = leaf_member_of(&many, TYPE_ACTOR).type};
    const Item *type = item_get(item, "type");
    if (type->json) {
        name = field_name(type);
        member.type = name ? compiler_find_type(compiler, type, AT_VALUE, name) : NONE;
    }
    return member;
}

static NodeId read_each(Builder *builder, const Item *item, Node node)
{
    Slot member = read_member(builder, item, &node.arguments[0]);
    node.each = (Each){EACH_TOGETHER, node_reserve_slot(builder, item, 0), member.type, NONE};
    node.each.admits_late = field_flag(item_get(item, "latecomers"), false);
    if (field_flag(item_get(item, "in_turn"), false)) {
        node.each.mode = EACH_IN_TURN;
    }
    if (node.each.slot == NONE) {
        return NONE;
    }
    Scope *scope = &builder->scope;
    scope->slots[scope->count++] = member;
    node.condition = condition_read(builder->compiler, scope, item_get(item, "where"));
    NodeId id = add_over_do(builder, item, node);
    scope->count--;
    return id;
}

static NodeId read_bracket(Builder *builder, const Item *item, Node node)
{
    Item *before = item_get(item, "before");
    const Item *after = item_get(item, "after");
    node.arguments[0] = read_operand(builder, item_get(item, "deadline"), WANT_TIME);
    if (!before->json && !after->json) {
        return read_branch(builder, item_get(item, "do"));
    }
    NodeId children[3];
    children[0] = read_branch(builder, before);
    children[1] = read_branch(builder, item_get(item, "do"));
    children[2] = read_children(builder, after, (Node){NODE_CLEANUP, .source = "after"});
    return node_add(builder, item, node, children, COUNT_OF(children));
}

static const Form forms[] = {
    {NODE_SEQUENCE, read_composite, {"sequence"}},
    {NODE_SELECT, read_composite, {"select"}},
    {NODE_SHUFFLE, read_composite, {"shuffle"}},
    {NODE_PICK, read_composite, {"pick"}},
    {NODE_PARALLEL, read_composite, {"parallel"}},
    {NODE_RACE, read_composite, {"race"}},
    {NODE_PARALLEL, read_timeline, {"timeline"}},
    {NODE_REPEAT, read_repeat, {"repeat", "do"}},
    {NODE_TRY, read_try, {"try"}},
    {NODE_TIMEOUT, read_timed, {"timeout", "do"}},
    {NODE_FOR, read_timed, {"for", "do"}},
    {NODE_WHILE, read_while, {"while", "do"}},
    {NODE_EACH, read_each, {"each", "as", "do", "type", "where", "in_turn", "latecomers"}},
    {NODE_IF, read_if, {"if", "then", "else"}},
    {NODE_CALL, read_call, {"tree", "with"}},
};

static const Form bracket = {NODE_BRACKET, read_bracket, {"do", "before", "after", "deadline"}};

static Hint hint_of_keywords(const Item *item, const char *key)
{
    Hint hint = item_hint(item, key);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        hint_offer(&hint, forms[i].keys[0]);
    }
    hint_offer_words(&hint, bracket.keys);
    return hint;
}

// By its keyword, or else by a key that is nearly one. NULL, with a fault, if nothing is.
static const Form *find_form(const Item *item)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (item_get(item, forms[i].keys[0])->json) {
            return &forms[i];
        }
    }
    const Form *found = NULL;
    Items entries = item_entries(item);
    ARRAY_EACH (const Item, entry, &entries) {
        Hint hint = hint_of_keywords(item, entry->key);
        for (size_t i = 0; entry->json && hint_is_close(&hint) && i < COUNT_OF(forms); i++) {
            if (hint.nearest == forms[i].keys[0]) {
                return &forms[i];
            }
            found = &bracket;
        }
    }
    if (!found && entries.count && entries.items[0].json) {
        Hint hint = hint_of_keywords(item, entries.items[0].key);
        item_unknown(entries.items, AT_KEY, FAULT_MALFORMED, "node", entries.items[0].key, &hint);
    } else if (!found) {
        ITEM_FAULT(item, "this node is empty; write " NODE_EXAMPLE);
    }
    return found;
}

// The words that the keyword holds, unless those are the node's children.
static const char *read_detail(Builder *builder, const Item *item, const Form *form)
{
    bool has_detail = form->keys[1] && form != &bracket &&
                      (form->kind != NODE_REPEAT || item_get(item, "do")->json);
    Items elements = has_detail ? item_elements(item_get(item, form->keys[0])) : (Items){0};
    Text text = {0};
    ARRAY_EACH (const Item, element, &elements) {
        text_printf(&text, "%s", text.count ? " and " : "");
        if (json_is_number(element->json)) {
            text_printf(&text, "%g", json_number_value(element->json));
        } else if (json_is_string(element->json)) {
            text_printf(&text, "%s", json_string_value(element->json));
        }
    }
    const char *detail = text.count ? arena_strdup(builder->compiler->arena, text.items) : NULL;
    ARRAY_FREE(&text);
    return detail;
}

static NodeId read_form(Builder *builder, const Item *item, const Form *form)
{
    Node node = {form->kind, .source = form->keys[0], .detail = read_detail(builder, item, form)};
    return form->read(builder, item, node);
}

static NodeId read_node(Builder *builder, Item *item)
{
    if (builder->compiler->spent[BUDGET_NODES] > LIMIT_NODES) {
        return NONE;
    }
    if (json_is_string(item->json)) {
        return leaf_read(builder, item);
    }
    if (builder->depth == LIMIT_TREE_DEPTH) {
        ITEM_FAULT(item, "trees nest at most %d deep; move this part to a tree of its own",
                   LIMIT_TREE_DEPTH);
        return NONE;
    }
    NodeId id = NONE;
    builder->depth++;
    if (json_is_array(item->json)) {
        id = read_branch(builder, item);
    } else if (!json_is_object(item->json)) {
        item_expected(item, NODE_EXAMPLE);
    } else {
        const Form *form = find_form(item);
        id = form && item_is_record(item, form->keys) ? read_form(builder, item, form) : NONE;
    }
    builder->depth--;
    return id;
}

NodeId node_read_root(Builder *builder, const Item *record)
{
    builder->depth = json_is_array(item_get(record, "do")->json);
    return read_form(builder, record, &bracket);
}
