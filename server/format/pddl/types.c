// Types and objects. A type becomes a predicate that no action changes.
#include "base/memory.h"
#include "format/pddl/reader.h"

enum {
    TYPE_OBJECT
};

static bool is_plain_type(PddlReader *reader, const Form *type)
{
    return forms_is(type->first, "either")
               ? forms_refuse(reader->faults, type, "'either' is supported only for parameters")
               : pddl_expect_name(reader, type, "type");
}

static uint32_t declare_type(PddlReader *reader, const Form *name)
{
    uint32_t type = names_add(&reader->type_names, name->word);
    while (reader->types.count <= type) {
        ARRAY_PUSH(&reader->types, (PddlType){.predicate = NONE});
    }
    return type;
}

void pddl_read_types(PddlReader *reader, const Form *section)
{
    for (TypedList list = {section->first->next}; pddl_next_typed(reader, &list);) {
        if (!pddl_expect_name(reader, list.item, "type")) {
            continue;
        }
        uint32_t type = declare_type(reader, list.item);
        if (list.type && is_plain_type(reader, list.type)) {
            uint32_t parent = declare_type(reader, list.type);
            IdArray *parents = &reader->types.items[type].parents;
            array_remove_id(parents, parent);
            ARRAY_PUSH(parents, parent);
            array_sort_ids(parents);
        }
        if (reader->types.count > LIMIT_PDDL_TYPES) {
            forms_refuse(reader->faults, list.item, "more than %d types", LIMIT_PDDL_TYPES);
            return;
        }
    }
}

// An object that is declared twice has both types.
void pddl_read_objects(PddlReader *reader, const Form *section)
{
    const Form *known = NULL;
    uint32_t type = NONE;
    for (TypedList list = {section->first->next}; pddl_next_typed(reader, &list);) {
        if (list.type != known) {
            known = list.type;
            type = known && is_plain_type(reader, known)
                       ? pddl_find_name(reader, known, &reader->type_names, "type")
                       : NONE;
        }
        if (!pddl_expect_name(reader, list.item, "object")) {
            continue;
        }
        uint32_t object = names_add(&reader->pddl->objects, list.item->word);
        if (object == reader->problem->entities.count) {
            ARRAY_PUSH(&reader->problem->entities, object);
        }
        if (type != NONE) {
            ARRAY_PUSH(&reader->memberships, (Membership){object, type, list.item});
        }
    }
}

uint32_t pddl_add_predicate(PddlReader *reader, const char *name, uint32_t arity)
{
    ARRAY_PUSH(&reader->pddl->words, name);
    return problem_add_predicate(reader->problem, arity, reader->pddl->words.count - 1);
}

void pddl_add_type_clause(PddlReader *reader, const Form *type, uint32_t parameter)
{
    Problem *problem = reader->problem;
    bool is_choice = type && forms_is(type->first, "either") && type->first->next;
    uint32_t first = problem->claims.count;
    bool is_anything = false;
    for (const Form *name = is_choice ? type->first->next : type; name;
         name = is_choice ? name->next : NULL) {
        uint32_t number = pddl_find_name(reader, name, &reader->type_names, "type");
        is_anything |= number == NONE || number == TYPE_OBJECT;
        if (is_anything) {
            continue;
        }
        uint32_t *predicate = &reader->types.items[number].predicate;
        *predicate = *predicate == NONE ? pddl_add_predicate(reader, name->word, 1) : *predicate;
        Claim claim = problem_make_claim(problem, *predicate,
                                         &(ClaimTerm){TERM_PARAMETER + parameter}, false);
        claim.has_alternative = is_choice && name->next;
        ARRAY_PUSH(&problem->claims, claim);
    }
    problem->claims.count = is_anything ? first : problem->claims.count;
}

// The predicates of a type and of all above it. `marks` is by type.
static void collect(const PddlReader *reader, uint32_t type, uint32_t mark, uint32_t *marks,
                    IdArray *predicates)
{
    if (marks[type] == mark) {
        return;
    }
    marks[type] = mark;
    if (reader->types.items[type].predicate != NONE) {
        ARRAY_PUSH(predicates, reader->types.items[type].predicate);
    }
    ARRAY_EACH (const uint32_t, parent, &reader->types.items[type].parents) {
        collect(reader, *parent, mark, marks, predicates);
    }
}

void pddl_add_type_facts(PddlReader *reader)
{
    Problem *problem = reader->problem;
    uint32_t *marks = MEMORY_NEW(uint32_t, reader->types.count);
    IdArray *lineages = MEMORY_NEW(IdArray, reader->types.count);
    for (uint32_t type = 0; type < reader->types.count; type++) {
        collect(reader, type, type + 1, marks, &lineages[type]);
    }
    ARRAY_EACH (const Membership, member, &reader->memberships) {
        ARRAY_EACH (const uint32_t, predicate, &lineages[member->type]) {
            ARRAY_PUSH(&problem->facts,
                       problem_make_claim(problem, *predicate, &member->object, false));
        }
        if (problem->facts.count > LIMIT_PDDL_FACTS) {
            forms_refuse(reader->faults, member->form,
                         "more than %d facts, counting one for each type of each object",
                         LIMIT_PDDL_FACTS);
            break;
        }
    }
    for (uint32_t type = 0; type < reader->types.count; type++) {
        ARRAY_FREE(&lineages[type]);
    }
    free(lineages);
    free(marks);
}
