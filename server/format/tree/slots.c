#include "format/tree/slots.h"

#include "format/json/encoding.h"
#include "format/phrase/value.h"

#include <string.h>

static Slot make_slot(Compiler *compiler, const char *name, TypeId type)
{
    SymbolId symbol = compiler_symbol(compiler, name);
    return (Slot){names_get(&compiler->model->symbols, symbol),
                  symbol,
                  SLOT_OBJECT,
                  .type = type,
                  .fewest = 1,
                  .most = 1};
}

// Each of these takes one word of a role from the front of `text`, if it is there.
static bool take_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    bool is_next = strncmp(*text, word, length) == 0 && (*text)[length] == ' ';
    *text += is_next ? length : 0;
    return is_next;
}

// `3` or `2..5`.
static bool take_number(const char **text, Slot *role)
{
    if (!encoding_is_digit(**text)) {
        return false;
    }
    char *end = NULL;
    unsigned long fewest = strtoul(*text, &end, 10);
    bool is_range = end[0] == '.' && end[1] == '.' && encoding_is_digit(end[2]);
    unsigned long most = is_range ? strtoul(end + 2, &end, 10) : fewest;
    if (*end != ' ') {
        return false;
    }
    role->is_group = true;
    role->fewest = fewest < NONE ? (uint32_t)fewest : NONE;
    role->most = most < NONE ? (uint32_t)most : NONE;
    *text = end;
    return true;
}

static bool take_modifier(const char **text, Slot *role)
{
    if (take_word(text, "passive")) {
        role->is_passive = true;
    } else if (take_word(text, "implicit")) {
        role->is_implicit = true;
    } else if (!take_number(text, role)) {
        return false;
    }
    *text += strspn(*text, " ");
    return true;
}

static const char *unquote(Arena *arena, const char *name)
{
    size_t length = strlen(name);
    bool is_quoted = length > 2 && name[0] == '\'' && name[length - 1] == '\'';
    return is_quoted ? arena_strndup(arena, name + 1, length - 2) : name;
}

// A type's name may be any text, so words are modifiers only while what is left names no type.
static Slot read_role(Compiler *compiler, const Item *entry)
{
    const Names *types = &compiler->model->type_names;
    Slot role = make_slot(compiler, entry->key, NONE);
    const char *text = field_string(entry, "a type such as \"actor\"", LIMIT_TEXT_BYTES);
    if (!text) {
        if (!entry->json) {
            item_expected(entry, "a type such as \"actor\"");
        }
        return role;
    }
    const char *rest = text;
    while (names_find(types, rest) == NONE && take_modifier(&rest, &role)) {
    }
    const char *name = names_find(types, rest) == NONE ? unquote(&compiler->scratch, rest) : rest;
    if (rest != text) {
        item_refer(entry, (Reference){"type", name, .at = (uint32_t)(rest - text)});
    }
    role.type = compiler_find_type(compiler, entry,
                                   rest == text ? AT_VALUE : (uint32_t)(rest - text), name);
    if (role.most == 0 || role.most > LIMIT_GROUP || role.fewest > role.most) {
        ITEM_FAULT(entry,
                   "a role takes from 0 to %d, the low end first, as in \"1..4 actor\"; "
                   "for more, use a crowd",
                   LIMIT_GROUP);
        role.type = NONE;
    } else if (role.is_group && compiler_type_is(compiler, role.type, TYPE_CROWD)) {
        ITEM_FAULT(entry, "a role takes only one crowd; give each a role of its own");
        role.type = NONE;
    }
    return role;
}

static Slot read_parameter(Compiler *compiler, Item *entry)
{
    const Item *kind = entry;
    if (!json_is_string(entry->json)) {
        item_is_record(entry, WORDS("type", "default"));
        kind = item_need(entry, "type", "\"number\"");
    }
    uint32_t choice = field_choice(kind, "kind of parameter",
                                   WORDS("point", "number", "flag", "time", "text", "zone"), NONE);
    Slot parameter = make_slot(compiler, entry->key, choice == NONE ? NONE : TYPE_ANY);
    parameter.kind = SLOT_POINT + (choice == NONE ? 0 : choice);
    const Item *fallback = item_get(entry, "default");
    if (!fallback->json || choice == NONE) {
        return parameter;
    }
    if (parameter.kind == SLOT_TEXT) {
        const char *text = field_text(fallback, &compiler->scratch);
        parameter.fallback = value_symbol(compiler_symbol(compiler, text ? text : ""));
    } else {
        parameter.fallback = value_read(compiler, fallback, parameter.kind);
    }
    parameter.type = parameter.fallback.kind == VALUE_NONE ? NONE : TYPE_ANY;
    return parameter;
}

static void add_slots(Compiler *compiler, const Item *item, bool are_roles, Scope *scope)
{
    scope->is_broken = scope->is_broken || (item->json && !json_is_object(item->json));
    Items entries = item_entries(item);
    ARRAY_EACH (Item, entry, &entries) {
        if (scope->count == LIMIT_SLOTS) {
            ITEM_KEY_FAULT(entry, "this is over the limit of %d roles and parameters; use fewer",
                           LIMIT_SLOTS);
            scope->is_broken = true;
            return;
        }
        if (scope_find(scope, entry->key) != NONE) {
            ITEM_KEY_FAULT(entry, "a role is named '%s' already; choose another name", entry->key);
            continue;
        }
        item_declare(entry, item_kind_within(scope->entry, "role"));
        scope->slots[scope->count++] =
            are_roles ? read_role(compiler, entry) : read_parameter(compiler, entry);
    }
}

void slots_add_roles(Compiler *compiler, const Item *item, Scope *scope)
{
    add_slots(compiler, item, true, scope);
}

void slots_read(Compiler *compiler, TreeId tree)
{
    TreeDraft *draft = &compiler->tree_drafts.items[tree];
    Scope scope = {.is_broken = draft->is_broken, .entry = draft->item};
    if (draft->kind == TREE_AFFORDANCE) {
        TypeId owner = compiler->types.items[draft->owner].is_broken ? NONE : draft->owner;
        scope.slots[SLOT_USER] =
            make_slot(compiler, "user", draft->is_reflexive ? owner : TYPE_ANY);
        scope.slots[SLOT_OWNER] = make_slot(compiler, "owner", owner);
        scope.count = SLOT_OWNER + 1;
    }
    add_slots(compiler, item_get(draft->item, "roles"), true, &scope);
    add_slots(compiler, item_get(draft->item, "params"), false, &scope);
    draft->is_broken = scope.is_broken;
    compiler->trees[tree].slots =
        arena_copy(compiler->arena, scope.slots, scope.count, sizeof(Slot));
    compiler->trees[tree].slot_count = scope.count;
}

bool slots_are_in_doubt(const Compiler *compiler, TreeId tree)
{
    return tree < compiler->tree_drafts.count && compiler->tree_drafts.items[tree].is_broken;
}

// NULL in a finished model.
static const Item *entry_of(const Compiler *compiler, TreeId tree)
{
    return tree < compiler->tree_drafts.count ? compiler->tree_drafts.items[tree].item : NULL;
}

const char *slots_kind(const Compiler *compiler, TreeId tree)
{
    return item_kind_within(entry_of(compiler, tree), "role");
}

void slots_open_scope(const Compiler *compiler, TreeId tree, Scope *scope)
{
    const Tree *known = &compiler->model->trees[tree];
    memcpy(scope->slots, known->slots, known->slot_count * sizeof(Slot));
    scope->count = known->slot_count;
    scope->is_broken = slots_are_in_doubt(compiler, tree);
    scope->entry = entry_of(compiler, tree);
}

uint32_t slots_find(Compiler *compiler, TreeId tree, const Item *item, uint32_t at,
                    const char *name)
{
    const Tree *known = &compiler->model->trees[tree];
    for (uint32_t slot = 0; slot < known->slot_count; slot++) {
        if (strcmp(known->slots[slot].name, name) == 0) {
            if (at >= AT_KEY) {
                item_refer(item, (Reference){slots_kind(compiler, tree), name, .at = at});
            }
            return slot;
        }
    }
    Hint hint = item_hint(item, name);
    for (uint32_t slot = 0; slot < known->slot_count; slot++) {
        hint_offer(&hint, known->slots[slot].name);
    }
    if (!slots_are_in_doubt(compiler, tree)) {
        item_unknown(item, at, FAULT_MALFORMED, "role or parameter", name, &hint);
    }
    return NONE;
}

const char *slot_example(const Slot *slot)
{
    static const char *const examples[] = {
        [SLOT_OBJECT] = "\"a role\"", [SLOT_POINT] = "[10, 5]", [SLOT_NUMBER] = "1",
        [SLOT_FLAG] = "true",         [SLOT_TIME] = "\"2s\"",   [SLOT_TEXT] = "\"words\"",
        [SLOT_ZONE] = "\"a zone\"",
    };
    return examples[slot->kind];
}
