// A problem's start, goal and metric.
#include "format/pddl/reader.h"
#include "plan/strips/tuples.h"

// What the start has said so far: of an atom, whether it is true; of a function, its amount.
typedef struct {
    Tuples subjects;
    IdArray values;
} Statements;

// Returns whether it is news.
static bool state(PddlReader *reader, Statements *said, const Form *form, const uint32_t *atom_key,
                  uint32_t length, uint32_t value)
{
    uint32_t number = tuples_add(&said->subjects, atom_key, length);
    array_pad_ids(&said->values, number + 1);
    bool is_news = said->values.items[number] == NONE;
    if (!is_news && said->values.items[number] != value) {
        forms_refuse(reader->faults, form, "this contradicts an earlier fact; keep one of them");
    }
    said->values.items[number] = value;
    return is_news;
}

static void add_fact(Problem *problem, const uint32_t *atom_key)
{
    ARRAY_PUSH(&problem->facts, problem_make_claim(problem, atom_key[0], atom_key + 1, false));
}

static void read_value(PddlReader *reader, Statements *said, const Form *form)
{
    const Form *function = form->first->next;
    AtomKey atom_key = {0};
    uint32_t amount = 0;
    if (forms_count(function) != 2 || function->word) {
        forms_refuse(reader->faults, form, "expected '(= (function object ...) number)'");
    } else if (pddl_read_amount(reader, function->next, &amount) && !pddl_is_total_cost(function) &&
               pddl_read_atom(reader, function, &reader->functions, atom_key)) {
        uint32_t arity = reader->problem->predicates.items[atom_key[0]].arity;
        atom_key[arity] = amount;
        if (state(reader, said, form, atom_key, arity, amount)) {
            add_fact(reader->problem, atom_key);
        }
    }
}

static void read_fact(PddlReader *reader, Statements *said, const Form *form)
{
    bool is_pair = forms_count(form->first) == 2;
    bool is_true = !(is_pair && forms_is(form->first, "not"));
    const Form *atom = is_true ? form : form->first->next;
    AtomKey atom_key = {0};
    if (forms_is(atom->first, "at") && forms_is_number(atom->first->next) &&
        atom->first->next->next && !atom->first->next->next->word) {
        forms_refuse(reader->faults, atom,
                     "'at' a time is not supported: Walkon has no timed initial literals "
                     "(:timed-initial-literals)");
    } else if (forms_is(atom->first, "=")) {
        if (is_true) {
            read_value(reader, said, atom);
        } else {
            forms_refuse(reader->faults, form, "'=' cannot be negated at the start");
        }
    } else if (pddl_read_atom(reader, atom, &reader->predicates, atom_key)) {
        uint32_t length = 1 + reader->problem->predicates.items[atom_key[0]].arity;
        if (state(reader, said, form, atom_key, length, is_true) && is_true) {
            add_fact(reader->problem, atom_key);
        }
    }
}

void pddl_read_init(PddlReader *reader, const Form *section)
{
    Statements said = {0};
    const Form *first = section->first->next;
    bool is_wrapped = first && !first->next && forms_is(first->first, "and");
    FORMS_EACH (form, is_wrapped ? first->first->next : first) {
        read_fact(reader, &said, form);
    }
    tuples_free(&said.subjects);
    ARRAY_FREE(&said.values);
}

void pddl_read_goal(PddlReader *reader, const Form *section)
{
    if (forms_count(section->first) != 2) {
        forms_refuse(reader->faults, section,
                     "':goal' takes one condition; several go inside '(and ...)'");
        return;
    }
    uint32_t first = reader->problem->claims.count;
    pddl_read_condition(reader, section->first->next);
    reader->problem->goal = pddl_claims_since(reader, first, section);
}

void pddl_read_metric(PddlReader *reader, const Form *section)
{
    const Form *direction = section->first->next;
    reader->pddl->has_costs = true;
    if (forms_count(direction) != 2 || !forms_is(direction, "minimize") ||
        !pddl_is_total_cost(direction->next)) {
        forms_refuse(reader->faults, section,
                     "':metric %s %s' is not supported; the only one is 'minimize (total-cost)'",
                     direction && direction->word ? direction->word : "...",
                     direction && direction->next ? forms_head(direction->next) : "...");
    }
}
