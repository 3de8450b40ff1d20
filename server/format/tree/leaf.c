// The strings of a tree: `"role: verb arguments"`.
#include "format/tree/builder.h"

#include "format/phrase/condition.h"
#include "format/phrase/effect.h"

bool leaf_is_many(const Leaf *leaf, const Term *term)
{
    return term->is_group || term_is_crowd(leaf->builder->compiler, term);
}

Term leaf_member_of(const Term *many, TypeId crowd_type)
{
    Term member = *many;
    member.type = many->is_group || many->type == NONE ? many->type : crowd_type;
    member.is_group = false;
    member.is_exact = false;
    return member;
}

Term leaf_wrap(Leaf *leaf, const Term *many, Each each)
{
    assert(leaf->wrap_count < COUNT_OF(leaf->wraps));
    Term member = leaf_member_of(many, each.type);
    each.type = member.type;
    each.slot = node_reserve_slot(leaf->builder, leaf->phrase.item, leaf->wrap_count);
    member.operand = (Operand){OPERAND_SLOT, each.slot};
    leaf->wraps[leaf->wrap_count++] = (Node){NODE_EACH, .subject = leaf->subject.operand,
                                             .arguments = {many->operand}, .each = each};
    return member;
}

void leaf_need_subject(Leaf *leaf, const Token *verb)
{
    const Scope *scope = leaf->phrase.scope;
    if (!leaf->subject.name) {
        bool has_role = scope->count && scope->slots[0].kind == SLOT_OBJECT;
        PHRASE_FAIL(&leaf->phrase, verb->at,
                    "nobody is named to do this; start with a role, as in \"%s: %s\"",
                    has_role ? scope->slots[0].name : "who", verb->text);
    }
}

static void read_subject(Leaf *leaf)
{
    Phrase *phrase = &leaf->phrase;
    const Builder *builder = leaf->builder;
    if (token_is(phrase_peek(phrase, 1), ":")) {
        leaf->subject = term_read_object(phrase);
        phrase_expect(phrase, ":");
    } else if (builder->compiler->tree_drafts.items[builder->tree].kind == TREE_AFFORDANCE) {
        leaf->subject = term_of_slot(phrase->scope, SLOT_USER, 0);
    }
}

static void check_body(Leaf *leaf, const Token *verb)
{
    const Compiler *compiler = leaf->builder->compiler;
    const Term *subject = &leaf->subject;
    leaf_need_subject(leaf, verb);
    if (term_is_broken(subject)) {
        return;
    }
    if (!term_could_be(compiler, subject, TYPE_ACTOR)) {
        phrase_fault(&leaf->phrase, subject->at,
                     "only an actor can %s, and '%s' is of type '%s'; name an actor", verb->text,
                     subject->name, compiler_type_name(compiler, subject->type));
    } else if (subject->is_passive) {
        phrase_fault(
            &leaf->phrase, subject->at,
            "'%s' is not under this tree's control, so it cannot %s; give it a role that is "
            "not passive",
            subject->name, verb->text);
    }
}

static void read_argument(Leaf *leaf, const VerbInfo *info, uint32_t nth)
{
    static const Want wants[] = {
        [ARGUMENT_PLACE] = WANT_PLACE, [ARGUMENT_OBJECT] = WANT_SOMEONE,
        [ARGUMENT_ZONE] = WANT_REGION, [ARGUMENT_DISTANCE] = WANT_DISTANCE,
        [ARGUMENT_TIME] = WANT_TIME,   [ARGUMENT_PACE] = WANT_PACE,
        [ARGUMENT_NAME] = WANT_TEXT,   [ARGUMENT_TEXT] = WANT_TEXT,
    };
    Phrase *phrase = &leaf->phrase;
    const Token *next = phrase_peek(phrase, 0);
    bool is_required = nth < info->required_count;
    if (phrase_has_ended(phrase) && is_required) {
        PHRASE_FAIL(phrase, next->at, "an argument is missing; write %s", info->usage);
    }
    bool is_skipped = !is_required && info->arguments[nth] != ARGUMENT_PACE &&
                      term_peek_pace(phrase) != NONE && !term_find(phrase, next, &(Term){0});
    if (!phrase_has_ended(phrase) && !is_skipped) {
        leaf->node.arguments[nth] = term_read_as(phrase, wants[info->arguments[nth]]).operand;
    }
}

static void read_verb(Leaf *leaf, const Token *name, Verb verb)
{
    Phrase *phrase = &leaf->phrase;
    const VerbInfo *info = &verb_table[verb];
    if (leaf_is_many(leaf, &leaf->subject)) {
        leaf->subject = leaf_wrap(leaf, &leaf->subject, (Each){.type = TYPE_ACTOR, .offers = NONE});
    }
    if (info->needs_body) {
        check_body(leaf, name);
    }
    leaf->node.kind = NODE_VERB;
    leaf->node.verb = verb;
    for (uint32_t i = 0; i < VERB_MOST_ARGUMENTS && info->arguments[i] != ARGUMENT_NONE; i++) {
        read_argument(leaf, info, i);
    }
    if (!phrase_has_ended(phrase)) {
        PHRASE_FAIL(phrase, phrase_peek(phrase, 0)->at,
                    "'%s' is one argument too many; write %s, and put "
                    "text of several words in quotes",
                    phrase_peek(phrase, 0)->text, info->usage);
    }
}

// A key that a crowd does not have itself is set on each of its members.
static Term find_key_holder(Leaf *leaf)
{
    const Compiler *compiler = leaf->builder->compiler;
    KeyId key = names_find(&compiler->model->key_names, phrase_peek(&leaf->phrase, 0)->text);
    if (!term_is_crowd(compiler, &leaf->subject) || term_key_sorts(compiler, &leaf->subject, key)) {
        return leaf->subject;
    }
    Term actor = leaf_member_of(&leaf->subject, TYPE_ACTOR);
    TypeId type = term_key_sorts(compiler, &actor, key) ? TYPE_ACTOR : TYPE_ANY;
    return leaf_wrap(leaf, &leaf->subject, (Each){.type = type, .offers = NONE});
}

// `set who.busy`, `who: set busy` or `set sits_on(who, seat)`.
static void read_change(Leaf *leaf, const Token *verb)
{
    Phrase *phrase = &leaf->phrase;
    bool is_cleared = token_is(verb, "clear");
    leaf->node.kind = NODE_SET;
    if (effect_accept_relation(phrase, is_cleared, &leaf->node.effect)) {
        return;
    }
    Term holder;
    if (token_is(phrase_peek(phrase, 1), ".")) {
        holder = term_read_object(phrase);
        phrase_expect(phrase, ".");
    } else {
        leaf_need_subject(leaf, verb);
        holder = find_key_holder(leaf);
    }
    leaf->node.effect = effect_read_change(phrase, &holder, is_cleared);
}

static Verb find_verb(const Token *name)
{
    Verb verb = 0;
    while (verb < VERB_COUNT && !token_is(name, verb_table[verb].name)) {
        verb++;
    }
    return verb;
}

static void read_action(Leaf *leaf, const Token *name)
{
    Verb verb = find_verb(name);
    bool is_test = token_is(name, "check") || token_is(name, "until");
    // A world's affordance wins over any verb that format 1 does not fix.
    bool may_yield = !leaf->phrase.item->source->is_library &&
                     (is_test || (verb < VERB_COUNT && !verb_table[verb].is_fixed));
    bool yields = may_yield && use_fits(leaf, name);
    if (token_is(name, "set") || token_is(name, "clear")) {
        read_change(leaf, name);
    } else if (is_test && !yields) {
        leaf->node.kind = token_is(name, "check") ? NODE_CHECK : NODE_UNTIL;
        leaf->node.condition = condition_read_phrase(&leaf->phrase);
    } else if (verb < VERB_COUNT && !yields) {
        read_verb(leaf, name, verb);
    } else {
        use_read(leaf, name);
    }
}

NodeId leaf_read(Builder *builder, const Item *item)
{
    Compiler *compiler = builder->compiler;
    Leaf leaf = {builder, phrase_open(compiler, &builder->scope, item, "a leaf"),
                 .subject = {.sorts = SORT_BROKEN, .type = NONE}};
    leaf.phrase.is_in_tree = true;
    read_subject(&leaf);
    const Token *verb = phrase_take_name(&leaf.phrase, "a verb");
    if (verb) {
        read_action(&leaf, verb);
    }
    phrase_close(&leaf.phrase);

    leaf.node.subject = leaf.subject.operand;
    leaf.node.source = arena_strdup(compiler->arena, json_string_value(item->json));
    NodeId id = node_add(builder, item, leaf.node, NULL, 0);
    for (uint32_t i = leaf.wrap_count; i-- > 0;) {
        leaf.wraps[i].source = leaf.node.source;
        NodeId child = id;
        id = node_add(builder, item, leaf.wraps[i], &child, 1);
    }
    return id;
}
