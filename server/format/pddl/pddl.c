#include "format/pddl/reader.h"

typedef enum {
    IN_DOMAIN,
    IN_PROBLEM,
    FILE_COUNT,
} FileKind;

static const char *const kind_names[FILE_COUNT] = {"domain", "problem"};

typedef struct {
    FileKind file;
    const char *keyword;
    void (*read)(PddlReader *reader, const Form *section);
    bool is_single;
} Section;

// In the order of reading, whatever order the files have. The problem's objects come before the
// actions, because some published domains name them as if they were constants.
static const Section sections[] = {
    {IN_DOMAIN, ":requirements", pddl_read_requirements},
    {IN_PROBLEM, ":requirements", pddl_read_requirements},
    {IN_PROBLEM, ":domain", NULL, true},
    {IN_DOMAIN, ":types", pddl_read_types},
    {IN_DOMAIN, ":constants", pddl_read_objects},
    {IN_PROBLEM, ":objects", pddl_read_objects},
    {IN_DOMAIN, ":predicates", pddl_read_predicates},
    {IN_DOMAIN, ":functions", pddl_read_functions},
    {IN_DOMAIN, ":action", pddl_read_action},
    {IN_PROBLEM, ":init", pddl_read_init, true},
    {IN_PROBLEM, ":goal", pddl_read_goal, true},
    {IN_PROBLEM, ":metric", pddl_read_metric, true},
};

// Returns `(domain NAME)` or the like, which the sections follow, or NULL with a fault.
static const Form *find_title(const Form *all, FileKind kind, Faults *faults)
{
    const Form *define = all->first;
    // The oldest domains start as Lisp files.
    define = define && forms_is(define->first, "in-package") ? define->next : define;
    const Form *title = define && forms_is(define->first, "define") ? define->first->next : NULL;
    if (title && forms_is(title->first, kind_names[!kind])) {
        forms_refuse(faults, title, "this is a %s; give the domain first, and then the problem",
                     kind_names[!kind]);
    } else if (!title || !forms_is(title->first, kind_names[kind]) ||
               forms_count(title->first) != 2 || !title->first->next->word) {
        forms_refuse(faults, define ? define : all, "%sexpected '(define (%s NAME) ...)'",
                     all->first ? "" : "the file is empty; ", kind_names[kind]);
    } else if (define->next) {
        forms_refuse(faults, define->next,
                     "this comes after the end of the %s; is there a ')' too many before it?",
                     kind_names[kind]);
    } else {
        return title;
    }
    return NULL;
}

static void check_keywords(PddlReader *reader, const Form *title, FileKind kind)
{
    const char *keywords[COUNT_OF(sections) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(sections); i++) {
        if (sections[i].file == kind) {
            keywords[count++] = sections[i].keyword;
        }
    }
    FORMS_EACH (form, title->next) {
        if (form->first) {
            pddl_find_keyword(reader, form->first, keywords, "section");
        } else {
            forms_refuse(reader->faults, form,
                         "expected a section in parentheses; is there a ')' too many before it?");
        }
    }
}

static const Form *find_section(const Form *from, const char *keyword)
{
    while (from && !forms_is(from->first, keyword)) {
        from = from->next;
    }
    return from;
}

static void check_problem(PddlReader *reader, const Form *const *titles)
{
    const char *name = titles[IN_DOMAIN]->first->next->word;
    const Form *domain = find_section(titles[IN_PROBLEM], ":domain");
    if (domain && !forms_is(domain->first->next, name)) {
        forms_warn(reader->faults, domain, "the problem is for another domain than '%s'", name);
    }
    if (!find_section(titles[IN_PROBLEM], ":goal") && !reader->faults->error_count) {
        forms_refuse(reader->faults, titles[IN_PROBLEM], "the problem has no '(:goal ...)'");
    }
}

static void read_sections(PddlReader *reader, const Form *const *titles)
{
    for (const Section *section = sections; section < sections + COUNT_OF(sections); section++) {
        const Form *first = find_section(titles[section->file], section->keyword);
        for (const Form *form = first; form; form = find_section(form->next, section->keyword)) {
            if (section->is_single && form != first) {
                forms_refuse(reader->faults, form, "'%s' is given twice; merge the two",
                             section->keyword);
            } else if (section->read) {
                section->read(reader, form);
            }
        }
    }
}

static void free_symbols(PddlSymbols *symbols)
{
    names_free(&symbols->names);
    ARRAY_FREE(&symbols->predicates);
}

static void free_reader(PddlReader *reader)
{
    names_free(&reader->type_names);
    ARRAY_EACH (PddlType, type, &reader->types) {
        ARRAY_FREE(&type->parents);
    }
    ARRAY_FREE(&reader->types);
    ARRAY_FREE(&reader->memberships);
    free_symbols(&reader->predicates);
    free_symbols(&reader->functions);
}

bool pddl_read(Pddl *pddl, PddlFile domain, PddlFile problem, Faults *faults)
{
    *pddl = (Pddl){0};
    const Form *titles[FILE_COUNT];
    for (FileKind kind = 0; kind < FILE_COUNT; kind++) {
        const Form *all = forms_parse(kind == IN_DOMAIN ? domain : problem, &pddl->arena, faults,
                                      &pddl->cost_decimals);
        titles[kind] = all ? find_title(all, kind, faults) : NULL;
    }
    if (!titles[IN_DOMAIN] || !titles[IN_PROBLEM]) {
        return false;
    }
    pddl->cost_decimals = min_u32(pddl->cost_decimals, LIMIT_PDDL_DECIMALS);
    problem_reset(&pddl->problem);
    PddlReader reader = {pddl, &pddl->problem, faults};
    names_add(&reader.type_names, "object");
    ARRAY_PUSH(&reader.types, (PddlType){.predicate = NONE});
    check_keywords(&reader, titles[IN_DOMAIN], IN_DOMAIN);
    check_keywords(&reader, titles[IN_PROBLEM], IN_PROBLEM);
    check_problem(&reader, titles);
    // A section that was not understood would leave all its names unknown.
    if (!faults->error_count) {
        read_sections(&reader, titles);
        pddl_add_type_facts(&reader);
    }
    free_reader(&reader);
    if (!pddl->has_costs) {
        pddl->cost_decimals = 0;
        ARRAY_EACH (Schema, schema, &pddl->problem.schemas) {
            schema->cost = 1;
        }
    }
    return !faults->error_count;
}

void pddl_free(Pddl *pddl)
{
    problem_free(&pddl->problem);
    names_free(&pddl->objects);
    names_free(&pddl->actions);
    ARRAY_FREE(&pddl->words);
    arena_free(&pddl->arena);
}
