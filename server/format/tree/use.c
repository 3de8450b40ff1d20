// A leaf that uses an affordance. Its user and its owner may each be one or many.
#include "format/tree/builder.h"

typedef struct {
    TreeId tree; // the one that says what the arguments are; NONE if nothing offers it
    bool is_of_members;
} Offer;

static TreeId tree_on(const Compiler *compiler, TypeId type, AffordanceId affordance,
                      bool is_reflexive)
{
    TreeId tree = sparse_get(compiler->model->types[type].tree_of_affordance, affordance);
    bool fits = tree != NONE && compiler->tree_drafts.items[tree].is_reflexive == is_reflexive;
    return fits ? tree : NONE;
}

// The tree of the term's own type, or else of some type that it may turn out to be.
static TreeId find_tree(const Compiler *compiler, const Term *term, AffordanceId affordance,
                        bool is_reflexive)
{
    TreeId tree = tree_on(compiler, term->type, affordance, is_reflexive);
    for (TypeId type = 0; tree == NONE && type < compiler->types.count; type++) {
        TreeId narrower = tree_on(compiler, type, affordance, is_reflexive);
        tree = narrower != NONE && term_admits(compiler, term, type) ? narrower : NONE;
    }
    return tree;
}

// What a crowd does not offer itself, its members may.
static Offer find_offer(const Compiler *compiler, const Term *term, AffordanceId affordance,
                        bool is_reflexive)
{
    if (term->type == NONE) {
        return (Offer){NONE};
    }
    Offer offer = {find_tree(compiler, term, affordance, is_reflexive), term->is_group};
    if (offer.tree == NONE && term_is_crowd(compiler, term)) {
        Term member = leaf_member_of(term, TYPE_ANY);
        offer = (Offer){find_tree(compiler, &member, affordance, is_reflexive), true};
    }
    return offer;
}

static bool is_owner_next(const Leaf *leaf, AffordanceId affordance)
{
    const Phrase *phrase = &leaf->phrase;
    Term owner;
    return term_find(phrase, phrase_peek(phrase, 0), &owner) &&
           !token_is(phrase_peek(phrase, 1), ".") &&
           find_offer(phrase->compiler, &owner, affordance, false).tree != NONE;
}

bool use_fits(const Leaf *leaf, const Token *verb)
{
    const Compiler *compiler = leaf->builder->compiler;
    AffordanceId affordance = names_find(&compiler->model->affordance_names, verb->text);
    return affordance != NONE &&
           (is_owner_next(leaf, affordance) ||
            find_offer(compiler, &leaf->subject, affordance, true).tree != NONE);
}

static void report_unknown_verb(Phrase *phrase, const Token *verb)
{
    Hint hint = item_hint(phrase->item, verb->text);
    for (Verb known = 0; known < VERB_COUNT; known++) {
        hint_offer(&hint, verb_table[known].name);
    }
    hint_offer_words(&hint, WORDS("set", "clear", "check", "until"));
    hint_offer_names(&hint, &phrase->compiler->model->affordance_names);
    if (scope_find(phrase->scope, verb->text) != NONE) {
        phrase_fault(phrase, verb->at, "'%s' is a role, not a verb; put a colon after it",
                     verb->text);
    } else {
        compiler_unknown(phrase->compiler, phrase->item, verb->at, "verb", verb->text, &hint);
    }
}

static void report_not_offered(Phrase *phrase, const Term *owner, const Token *verb,
                               AffordanceId affordance)
{
    const Compiler *compiler = phrase->compiler;
    if (term_is_broken(owner) || compiler->has_broken_type) {
        return;
    }
    if (find_offer(compiler, owner, affordance, true).tree != NONE) {
        phrase_fault(phrase, owner->at,
                     "'%s' is reflexive, so nobody else can use it; write \"%s: %s\"", verb->text,
                     owner->name, verb->text);
    } else {
        phrase_fault(phrase, owner->at,
                     "'%s' is of type '%s', which does not offer '%s'; add it to that type's "
                     "\"affordances\"",
                     owner->name, compiler_type_name(compiler, owner->type), verb->text);
    }
}

static TreeId read_reflexive(Leaf *leaf, AffordanceId affordance, Offer offer)
{
    // It may name its owner all the same: `who: Eat who`.
    Term named;
    if (term_find(&leaf->phrase, phrase_peek(&leaf->phrase, 0), &named) &&
        named.name == leaf->subject.name && !token_is(phrase_peek(&leaf->phrase, 1), ".")) {
        term_refer(&leaf->phrase, phrase_take(&leaf->phrase), &named);
    }
    if (offer.is_of_members) {
        leaf->subject =
            leaf_wrap(leaf, &leaf->subject, (Each){.type = TYPE_ANY, .offers = affordance});
    }
    leaf->node.arguments[0] = leaf->subject.operand;
    return offer.tree;
}

// Many users act at once. One user takes many owners in turn; each of many takes the nearest.
static TreeId read_with_owner(Leaf *leaf, const Token *verb, AffordanceId affordance)
{
    Phrase *phrase = &leaf->phrase;
    if (phrase_has_ended(phrase)) {
        if (!term_is_broken(&leaf->subject) && !phrase->compiler->has_broken_type) {
            phrase_fault(phrase, verb->at,
                         "'%s' needs an owner, as '%s' has no reflexive affordance of that name; "
                         "name the owner after it",
                         verb->text, leaf->subject.name);
        }
        return NONE;
    }
    Term owner = term_read_object(phrase);
    Offer offer = find_offer(phrase->compiler, &owner, affordance, false);
    if (offer.tree == NONE) {
        report_not_offered(phrase, &owner, verb, affordance);
        return NONE;
    }
    EachMode mode = EACH_IN_TURN;
    if (leaf_is_many(leaf, &leaf->subject)) {
        leaf->subject = leaf_wrap(leaf, &leaf->subject, (Each){.type = TYPE_ACTOR, .offers = NONE});
        mode = EACH_NEAREST;
    }
    if (offer.is_of_members) {
        owner = leaf_wrap(leaf, &owner, (Each){mode, .type = TYPE_ANY, .offers = affordance});
    }
    leaf->node.arguments[0] = owner.operand;
    return offer.tree;
}

void use_read(Leaf *leaf, const Token *verb)
{
    Phrase *phrase = &leaf->phrase;
    AffordanceId affordance = names_find(&phrase->compiler->model->affordance_names, verb->text);
    TreeId tree = NONE;
    if (affordance == NONE) {
        report_unknown_verb(phrase, verb);
    } else {
        phrase_refer(phrase, verb, "affordance");
        leaf_need_subject(leaf, verb);
        Offer own = find_offer(phrase->compiler, &leaf->subject, affordance, true);
        tree = own.tree != NONE && !is_owner_next(leaf, affordance)
                   ? read_reflexive(leaf, affordance, own)
                   : read_with_owner(leaf, verb, affordance);
    }
    if (tree == NONE || slots_are_in_doubt(phrase->compiler, tree)) {
        phrase->has_failed = true;
        return;
    }
    leaf->node.kind = NODE_USE;
    leaf->node.target = affordance;
    arguments_read_phrase(leaf, tree);
}
