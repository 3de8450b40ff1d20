// Names, keywords, and the features that are refused.
#include "format/json/hint.h"
#include "format/pddl/reader.h"

typedef struct {
    const char *requirement;
    const char *name;
    const char *words[8];
    // It only allows more ways to write things, so a domain that asks for it and uses none is read.
    bool is_harmless;
} Feature;

static const Feature unsupported[] = {
    {":adl", "ADL features", {0}, true},
    {":disjunctive-preconditions", "disjunctive preconditions", {"or", "imply"}, true},
    {":existential-preconditions", "existential quantifiers", {"exists", ":vars"}, true},
    {":universal-preconditions", "universal quantifiers", {"forall"}, true},
    {":quantified-preconditions", "quantifiers", {0}, true},
    {":conditional-effects", "conditional effects", {"when"}, true},
    {":numeric-fluents", "numeric fluents", {"<", "<=", ">", ">=", "+", "-", "*", "/"}, true},
    {":fluents",
     "numeric fluents",
     {"increase", "decrease", "assign", "scale-up", "scale-down"},
     true},
    {":object-fluents", "object fluents"},
    {":derived-predicates", "derived predicates", {":derived"}},
    {":domain-axioms", "axioms", {":axiom"}},
    {":durative-actions", "durative actions", {":durative-action", ":duration"}},
    {":duration-inequalities", "durative actions"},
    {":continuous-effects", "continuous effects"},
    {":timed-initial-literals", "timed initial literals"},
    {":time", "processes and events", {":process", ":event"}},
    {":preferences", "preferences", {"preference", "is-violated"}},
    {":constraints", "trajectory constraints", {":constraints"}},
    {":probabilistic-effects", "probabilistic effects", {"probabilistic"}},
    {":non-deterministic", "non-deterministic effects", {"oneof"}},
    {":hierarchy", "task hierarchies", {":task", ":method", ":htn"}},
};

bool pddl_refuse_feature(PddlReader *reader, const Form *form)
{
    for (const Feature *feature = unsupported; feature < unsupported + COUNT_OF(unsupported);
         feature++) {
        for (size_t i = 0; i < COUNT_OF(feature->words) && feature->words[i]; i++) {
            if (forms_is(form, feature->words[i])) {
                forms_refuse(reader->faults, form, "'%s' is not supported: Walkon has no %s (%s)",
                             form->word, feature->name, feature->requirement);
                return true;
            }
        }
    }
    return false;
}

static bool note_unsupported(PddlReader *reader, const Form *requirement)
{
    for (const Feature *feature = unsupported; feature < unsupported + COUNT_OF(unsupported);
         feature++) {
        if (!forms_is(requirement, feature->requirement)) {
            continue;
        }
        if (feature->is_harmless) {
            forms_warn(reader->faults, requirement,
                       "'%s' is not supported, so any use of %s is refused", feature->requirement,
                       feature->name);
        } else {
            forms_refuse(reader->faults, requirement, "'%s' is not supported: Walkon has no %s",
                         feature->requirement, feature->name);
        }
        return true;
    }
    return false;
}

void pddl_read_requirements(PddlReader *reader, const Form *section)
{
    static const char *const supported[] = {
        ":strips", ":typing", ":negative-preconditions", ":equality", ":action-costs", NULL,
    };
    FORMS_EACH (requirement, section->first->next) {
        if (!note_unsupported(reader, requirement)) {
            pddl_find_keyword(reader, requirement, supported, "requirement");
        }
    }
}

static void refuse_unknown(PddlReader *reader, const Form *form, const char *noun, const Hint *hint)
{
    Text advice = {0};
    hint_describe(hint, &advice);
    forms_refuse(reader->faults, form, "unknown %s '%s'%s", noun, form->word, text_string(&advice));
    ARRAY_FREE(&advice);
}

static bool expect_word(PddlReader *reader, const Form *form, const char *noun)
{
    return form->word ||
           forms_refuse(reader->faults, form, "expected the name of the %s, not a list", noun);
}

uint32_t pddl_find_name(PddlReader *reader, const Form *form, const Names *names, const char *noun)
{
    if (!expect_word(reader, form, noun)) {
        return NONE;
    }
    uint32_t number = names_find(names, form->word);
    if (number == NONE) {
        Hint hint = hint_start(form->word, &reader->hint_work);
        if (!reader->faults->unlisted_count) {
            hint_offer_names(&hint, names);
        }
        refuse_unknown(reader, form, noun, &hint);
    }
    return number;
}

uint32_t pddl_find_keyword(PddlReader *reader, const Form *form, const char *const *keywords,
                           const char *noun)
{
    for (uint32_t i = 0; keywords[i]; i++) {
        if (forms_is(form, keywords[i])) {
            return i;
        }
    }
    if (expect_word(reader, form, noun) && !pddl_refuse_feature(reader, form)) {
        Hint hint = hint_start(form->word, &reader->hint_work);
        hint_offer_words(&hint, keywords);
        refuse_unknown(reader, form, noun, &hint);
    }
    return NONE;
}

bool pddl_expect_name(PddlReader *reader, const Form *form, const char *noun)
{
    return expect_word(reader, form, noun) &&
           (!strchr("?:", form->word[0]) ||
            forms_refuse(reader->faults, form, "the name of the %s cannot start with '%c'", noun,
                         form->word[0]));
}

bool pddl_expect_variable(PddlReader *reader, const Form *form)
{
    return expect_word(reader, form, "parameter") &&
           ((form->word[0] == '?' && form->word[1]) ||
            forms_refuse(reader->faults, form,
                         "'%s' is not a parameter; write '?name', or '?name - type'", form->word));
}

bool pddl_next_typed(PddlReader *reader, TypedList *list)
{
    // A type may have no items, as in generated problems.
    while (forms_is(list->rest, "-")) {
        if (!list->rest->next) {
            return forms_refuse(reader->faults, list->rest, "expected a type after '-'");
        }
        list->rest = list->rest->next->next;
        list->item = NULL;
    }
    if (!list->item) {
        const Form *dash = list->rest;
        while (dash && !forms_is(dash, "-")) {
            dash = dash->next;
        }
        list->type = dash ? dash->next : NULL;
    }
    list->item = list->rest;
    list->rest = list->item ? list->item->next : NULL;
    return list->item;
}
