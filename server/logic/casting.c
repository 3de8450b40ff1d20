// A backtracking search over the open roles. Candidates wait in a heap, so that the preconditions
// are evaluated for the nearest few and not for a whole city.
#include "logic/casting.h"

#include "logic/evaluate.h"
#include "logic/explain.h"

// Candidates that one search may list: this many, and a few passes over everyone.
enum {
    BUDGET_THOROUGH = 200000,
    BUDGET_HASTY = 2000,
    BUDGET_PASSES = 8,
};

typedef struct {
    const Casting *casting;
    Cast *cast;
    Reading reading;
    int64_t budget;
} Search;

static Search search_begin(const Casting *casting, Cast *cast)
{
    uint32_t everyone =
        casting->members ? casting->members->count : model_object_count(casting->scene->model);
    int64_t base = casting->is_hasty ? BUDGET_HASTY : BUDGET_THOROUGH;
    Reading reading = cast_reading(cast, casting->scene);
    reading.supposition = casting->supposition;
    return (Search){casting, cast, reading, base + (int64_t)BUDGET_PASSES * everyone};
}

// Looks at the clauses that read none of the `open` slots, and all of the `fresh` ones.
static const Clause *first_false(const Search *search, uint64_t open, uint64_t fresh)
{
    const Condition *pre = &search->cast->tree->pre;
    for (uint32_t i = 0; i < pre->clause_count; i++) {
        const Clause *clause = &pre->clauses[i];
        bool is_due = !(clause->slots_read & open) && (clause->slots_read & fresh) == fresh;
        if (is_due && !evaluate_clause(&search->reading, clause)) {
            return clause;
        }
    }
    return NULL;
}

// A precondition such as `sits_on(who, seat)`, once one side is known, names the few candidates
// for the other. Returns the relation with NONE on the open side, or with no id if there is none.
static Fact find_lead(const Search *search, uint32_t slot)
{
    const Condition *pre = &search->cast->tree->pre;
    for (uint32_t i = 0; i < pre->clause_count; i++) {
        const Literal *literal = pre->clauses[i].literals;
        if (pre->clauses[i].literal_count != 1 || literal->kind != ATOM_RELATION ||
            literal->negated || !(pre->clauses[i].slots_read & slot_bit(slot))) {
            continue;
        }
        const Supposition *supposition = search->reading.supposition;
        if (supposition && supposition_adds_ties(supposition, literal->id)) {
            continue;
        }
        Fact lead = {reading_object(&search->reading, &literal->operands[0]), literal->id,
                     reading_object(&search->reading, &literal->operands[1])};
        if (lead.subject != NONE || lead.other != NONE) {
            return lead;
        }
    }
    return (Fact){NONE, NONE, NONE};
}

// The middle of those already cast, and of any points among the parameters.
static bool find_anchor(const Search *search, Vec2 *anchor)
{
    Vec2 sum = {0};
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < search->cast->tree->slot_count; slot++) {
        Place place;
        if (reading_place(&search->reading, &(Operand){.kind = OPERAND_SLOT, .slot = slot},
                          &place)) {
            sum = vec2_add(sum, place.point);
            count++;
        }
    }
    *anchor = vec2_scale(sum, 1.0f / (float)max_u32(count, 1));
    return count > 0;
}

static void consider(Search *search, const Slot *role, ObjectId object)
{
    const Casting *casting = search->casting;
    search->budget--;
    if (!model_object_is(casting->scene->model, object, role->type) ||
        !scene_has(casting->scene, object)) {
        return;
    }
    float score = casting->reluctance(casting->context, object, !role->is_passive);
    if (score < INFINITY) {
        ARRAY_PUSH(casting->scratch, (Candidate){score, object});
    }
}

static void consider_related(Search *search, const Slot *role, Fact lead)
{
    const IdArray *members = search->casting->members;
    const Facts *facts = &search->casting->scene->world.facts;
    bool is_outward = lead.subject != NONE;
    uint32_t next = is_outward ? facts->objects.items[lead.subject].first_outward
                               : facts->objects.items[lead.other].first_inward;
    while (next != NONE) {
        const Tie *tie = &facts->ties.all.items[next];
        ObjectId object = is_outward ? tie->fact.other : tie->fact.subject;
        if (tie->fact.id == lead.id && (!members || array_has_id(members, object))) {
            consider(search, role, object);
        }
        next = is_outward ? tie->outward.next : tie->inward.next;
    }
}

// Appends to the scratch list.
static void list_candidates(Search *search, uint32_t slot)
{
    const Casting *casting = search->casting;
    const Slot *role = &search->cast->tree->slots[slot];
    const IdArray *list =
        casting->free_members && !role->is_passive ? casting->free_members : casting->members;
    Fact lead = find_lead(search, slot);
    IdSpan span = casting->scene->span_of_type[role->type];
    if (lead.id != NONE) {
        consider_related(search, role, lead);
    } else if (list) {
        uint32_t end = array_count_below(list, span.end);
        for (uint32_t i = array_count_below(list, span.first); i < end; i++) {
            consider(search, role, list->items[i]);
        }
    } else {
        for (ObjectId object = span.first; object < span.end; object++) {
            consider(search, role, object);
        }
    }
}

// Makes a heap of a role's candidates on top of the scratch list, and returns where it starts.
static uint32_t rank_candidates(Search *search, uint32_t slot)
{
    Candidates *scratch = search->casting->scratch;
    uint32_t base = scratch->count;
    list_candidates(search, slot);

    Vec2 anchor;
    if (find_anchor(search, &anchor)) {
        for (uint32_t i = base; i < scratch->count; i++) {
            Candidate *candidate = &scratch->items[i];
            candidate->score +=
                vec2_distance(anchor, scene_position(search->casting->scene, candidate->object));
        }
    }
    candidates_make_heap(scratch, base);
    return base;
}

static void take_back(Cast *cast, uint32_t slot)
{
    if (cast->slots[slot].kind == VALUE_GROUP) {
        cast->slots[slot].count--;
    } else {
        cast->slots[slot] = (Value){0};
    }
}

// Puts an object in a role unless that makes a precondition false.
static bool try_put(const Search *search, uint32_t slot, ObjectId object, uint64_t others_open)
{
    if (reading_has_object(&search->reading, search->cast->tree->slot_count, object)) {
        return false;
    }
    cast_put(search->cast, slot, value_object(object));
    if (first_false(search, others_open, slot_bit(slot))) {
        take_back(search->cast, slot);
        return false;
    }
    return true;
}

// Single roles go before groups. Among them, one that a relation names goes first, and then
// actors, so that it is the bench that is chosen for being near the sitter.
static uint32_t choose_role(const Search *search, uint64_t open)
{
    uint32_t best = NONE;
    int best_order = 0;
    for (uint64_t left = open; left; left &= left - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(left);
        const Slot *role = &search->cast->tree->slots[slot];
        bool is_lead_actor = !role->is_passive && !role->is_implicit &&
                             model_type_is(search->casting->scene->model, role->type, TYPE_ACTOR);
        int order = 4 * !role->is_group + 2 * (find_lead(search, slot).id != NONE) + is_lead_actor;
        if (best == NONE || order > best_order) {
            best = slot;
            best_order = order;
        }
    }
    return best;
}

static bool fill_roles(Search *search, uint64_t open);

static bool fill_single(Search *search, uint32_t slot, uint32_t base, uint64_t rest)
{
    Candidates *scratch = search->casting->scratch;
    while (scratch->count > base) {
        if (!try_put(search, slot, candidates_pop_best(scratch, base), rest)) {
            continue;
        }
        if (fill_roles(search, rest)) {
            return true;
        }
        take_back(search->cast, slot);
        if (search->budget < 0) {
            break;
        }
    }
    return false;
}

static bool fill_group(Search *search, uint32_t slot, uint32_t base, uint64_t rest)
{
    const Casting *casting = search->casting;
    const Slot *role = &search->cast->tree->slots[slot];
    uint32_t wanted = role->is_implicit ? role->most : role->fewest;
    if (casting->random && !role->is_implicit) {
        wanted += random_below(casting->random, role->most - role->fewest + 1);
    }
    Value *group = &search->cast->slots[slot];
    cast_begin_group(search->cast, slot);
    while (group->count < wanted && casting->scratch->count > base) {
        try_put(search, slot, candidates_pop_best(casting->scratch, base), rest);
    }
    // Members beyond the fewest are given back if a later group needs them.
    while (group->count >= role->fewest) {
        if (fill_roles(search, rest)) {
            return true;
        }
        if (group->count == 0 || search->budget < 0) {
            break;
        }
        take_back(search->cast, slot);
    }
    *group = (Value){0};
    return false;
}

static bool fill_roles(Search *search, uint64_t open)
{
    if (!open) {
        return true;
    }
    uint32_t slot = choose_role(search, open);
    uint64_t rest = open & ~slot_bit(slot);
    const Slot *role = &search->cast->tree->slots[slot];
    bool wants_nobody = role->fewest == 0 && !role->is_implicit && !search->casting->random;
    uint32_t base = wants_nobody ? search->casting->scratch->count : rank_candidates(search, slot);
    bool is_filled = role->is_group ? fill_group(search, slot, base, rest)
                                    : fill_single(search, slot, base, rest);
    search->casting->scratch->count = base;
    return is_filled;
}

// Whether a role has candidates enough whoever takes the other open roles.
static bool could_fill(Search *search, uint32_t slot, uint64_t open)
{
    Candidates *scratch = search->casting->scratch;
    uint32_t base = scratch->count;
    uint32_t lacking = search->cast->tree->slots[slot].fewest;
    if (lacking) {
        list_candidates(search, slot);
    }
    for (uint32_t i = base; i < scratch->count && lacking; i++) {
        lacking -= try_put(search, slot, scratch->items[i].object, open & ~slot_bit(slot));
        search->cast->slots[slot] = (Value){0};
    }
    scratch->count = base;
    return lacking == 0;
}

static uint32_t find_hopeless_role(Search *search, uint64_t open)
{
    for (uint64_t left = open; left; left &= left - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(left);
        if (!could_fill(search, slot, open)) {
            return slot;
        }
    }
    return NONE;
}

bool casting_fill(const Casting *casting, Cast *cast)
{
    Search search = search_begin(casting, cast);
    uint64_t open = cast_open_roles(cast);
    if (first_false(&search, open, 0)) {
        return false;
    }
    // Without this, a role that nobody fits is found out anew for each choice for the others.
    bool has_several = open & (open - 1);
    if (has_several && find_hopeless_role(&search, open) != NONE) {
        return false;
    }
    return fill_roles(&search, open);
}

void casting_explain(const Casting *casting, Cast *cast, Text *why)
{
    Search search = search_begin(casting, cast);
    const Tree *tree = cast->tree;
    uint64_t open = cast_open_roles(cast);
    const Clause *false_clause = first_false(&search, open, 0);
    if (false_clause) {
        explain_false(why, &search.reading, tree, false_clause);
        return;
    }

    uint32_t hopeless = find_hopeless_role(&search, open);
    uint64_t blamed = hopeless == NONE ? open : slot_bit(hopeless);
    const char *joint = "nothing can be cast as ";
    for (uint64_t left = blamed; left; left &= left - 1) {
        const Slot *role = &tree->slots[__builtin_ctzll(left)];
        text_printf(why, "%s%s (%s)", joint, role->name,
                    names_get(&casting->scene->model->type_names, role->type));
        joint = " and ";
    }
    joint = " such that `";
    for (uint32_t i = 0; i < tree->pre.clause_count; i++) {
        const Clause *clause = &tree->pre.clauses[i];
        if ((clause->slots_read & blamed) && !(clause->slots_read & open & ~blamed)) {
            text_printf(why, "%s", joint);
            explain_clause(why, &search.reading, tree, clause);
            text_printf(why, "`");
            joint = " and `";
        }
    }
}
