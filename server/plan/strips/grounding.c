#include "plan/strips/grounding.h"

#include "base/memory.h"

// What an atom or a move takes in all the tables that are made from it, besides its own terms.
enum {
    WORDS_PER_ATOM = 24,
    WORDS_PER_ATOM_TERM = 4,
    WORDS_PER_MOVE = 12,
};

static void shelve(Grounding *grounding, uint32_t number, uint32_t atom)
{
    uint32_t item = grounding->shelf_items.count;
    ARRAY_PUSH(&grounding->shelf_items, (ShelfItem){atom, NONE});
    if (number == grounding->shelves.count) {
        ARRAY_PUSH(&grounding->shelves, (Shelf){NONE, NONE});
    }
    Shelf *shelf = &grounding->shelves.items[number];
    *(shelf->first == NONE ? &shelf->first : &grounding->shelf_items.items[shelf->last].next) =
        item;
    shelf->last = item;
}

static void add_atom(Grounding *grounding, const uint32_t *atom_key, uint32_t length)
{
    uint32_t atom = tuples_count(&grounding->atoms);
    grounding->meter->work += WORK_PER_LOOKUP;
    if (tuples_add(&grounding->atoms, atom_key, length) != atom) {
        return;
    }
    grounding->meter->work += length * WORK_PER_LOOKUP;
    grounding->word_count += WORDS_PER_ATOM + length * WORDS_PER_ATOM_TERM;
    grounding->atom_counts[atom_key[0]]++;
    shelve(grounding, atom_key[0], atom);
    for (uint32_t i = 1; length > 2 && i < length; i++) {
        uint32_t key[] = {atom_key[0], i - 1, atom_key[i]};
        uint32_t number = tuples_add(&grounding->shelf_keys, key, COUNT_OF(key));
        shelve(grounding, grounding->survey->problem->predicates.count + number, atom);
    }
}

static void add_fact(Grounding *grounding, Claim fact, uint32_t width)
{
    const Survey *survey = grounding->survey;
    AtomKey atom_key = {0};
    uint32_t length = problem_atom_key(survey->problem, fact, NULL, atom_key);
    for (uint32_t i = 0; i < survey_entity_count(survey, fact); i++) {
        if (survey->likenesses[atom_key[1 + i]].rank >= width) {
            return;
        }
    }
    if (!survey->usages[fact.predicate].is_price) {
        add_atom(grounding, atom_key, length);
    } else if (tuples_add(&grounding->priced, atom_key, length - 1) == grounding->prices.count) {
        ARRAY_PUSH(&grounding->prices, atom_key[length - 1]);
    }
}

static void add_triggers(Grounding *grounding, uint32_t schema)
{
    const Problem *problem = grounding->survey->problem;
    Claims pre = problem->schemas.items[schema].pre;
    for (uint32_t i = pre.first; i < pre.first + pre.count; i = problem_clause_end(problem, i)) {
        Claim claim = problem->claims.items[i];
        if (join_needs_atom(claim) && grounding->survey->usages[claim.predicate].is_fluent) {
            uint32_t *first = &grounding->first_triggers.items[claim.predicate];
            ARRAY_PUSH(&grounding->triggers, (Trigger){schema, i, NONE, *first});
            *first = grounding->triggers.count - 1;
        }
    }
}

void grounding_start(Grounding *grounding, const Survey *survey, uint32_t width, Meter *meter)
{
    const Problem *problem = survey->problem;
    *grounding = (Grounding){
        .survey = survey,
        .meter = meter,
        .atom_counts = MEMORY_NEW(uint32_t, problem->predicates.count),
    };
    for (uint32_t entity = 0; entity < problem->entities.count; entity++) {
        if (survey->likenesses[entity].rank < width) {
            ARRAY_PUSH(&grounding->cast, entity);
        }
    }
    for (uint32_t i = 0; i < problem->predicates.count; i++) {
        ARRAY_PUSH(&grounding->shelves, (Shelf){NONE, NONE});
    }
    ARRAY_EACH (const Claim, fact, &problem->facts) {
        if (survey_matters(survey, *fact)) {
            add_fact(grounding, *fact, width);
        }
    }
    grounding->start_count = grounding->next_atom = tuples_count(&grounding->atoms);
    array_pad_ids(&grounding->first_triggers, problem->predicates.count);
    ARRAY_EACH (const uint32_t, schema, &survey->schemas) {
        add_triggers(grounding, *schema);
    }
    meter->work += 2 * ((uint64_t)problem->facts.count + problem->claims.count);
}

void grounding_free(Grounding *grounding)
{
    ARRAY_FREE(&grounding->cast);
    tuples_free(&grounding->atoms);
    ARRAY_FREE(&grounding->instances);
    ARRAY_FREE(&grounding->arguments);
    tuples_free(&grounding->priced);
    ARRAY_FREE(&grounding->prices);
    tuples_free(&grounding->shelf_keys);
    ARRAY_FREE(&grounding->shelves);
    ARRAY_FREE(&grounding->shelf_items);
    free(grounding->atom_counts);
    ARRAY_FREE(&grounding->first_triggers);
    ARRAY_FREE(&grounding->triggers);
    ARRAY_FREE(&grounding->probes);
    *grounding = (Grounding){0};
}

void grounding_get_move(const Grounding *grounding, uint32_t instance, Move *move)
{
    Instance found = grounding->instances.items[instance];
    move->schema = found.schema;
    uint32_t count = grounding->survey->problem->schemas.items[found.schema].parameter_count;
    for (uint32_t i = 0; i < count; i++) {
        move->arguments[i] = grounding->arguments.items[found.first_argument + i];
    }
}

uint32_t grounding_find_atom(const Grounding *grounding, Claim claim, const Move *move)
{
    AtomKey atom_key;
    uint32_t length = problem_atom_key(grounding->survey->problem, claim, move, atom_key);
    grounding->meter->work += WORK_PER_LOOKUP;
    return tuples_find(&grounding->atoms, atom_key, length);
}

bool grounding_holds_at_start(const Grounding *grounding, Claim claim, const Move *move)
{
    const Problem *problem = grounding->survey->problem;
    bool is_true =
        claim.predicate == PREDICATE_EQUAL
            ? problem_entity(problem, claim, 0, move) == problem_entity(problem, claim, 1, move)
            : grounding_find_atom(grounding, claim, move) < grounding->start_count;
    return is_true != claim.is_negated;
}

// One join under way.
typedef struct {
    Grounding *grounding;
    const Problem *problem;
    Move move;
    uint32_t lead;     // the claim that the newest atom meets, or 0
    uint32_t end_atom; // one past the newest
} Match;

static bool is_too_large(const Grounding *grounding)
{
    return grounding->word_count > LIMIT_GROUND_WORDS ||
           grounding->meter->work >= grounding->meter->limit;
}

// Returns false if the move has no price.
static bool find_cost(const Match *match, const Schema *schema, uint32_t *cost)
{
    *cost = schema->cost;
    if (schema->cost_predicate == NONE) {
        return true;
    }
    Claim claim = {.predicate = schema->cost_predicate, .first_term = schema->first_cost_term};
    uint32_t length = match->problem->predicates.items[claim.predicate].arity;
    AtomKey atom_key = {claim.predicate};
    for (uint32_t i = 1; i < length; i++) {
        atom_key[i] = problem_entity(match->problem, claim, i - 1, &match->move);
    }
    uint32_t price = tuples_find(&match->grounding->priced, atom_key, length);
    if (price != NONE) {
        *cost += match->grounding->prices.items[price];
    }
    return price != NONE;
}

static void add_move(const Match *match)
{
    Grounding *grounding = match->grounding;
    const Schema *schema = &match->problem->schemas.items[match->move.schema];
    Instance instance = {match->move.schema, grounding->arguments.count};
    if (!find_cost(match, schema, &instance.cost)) {
        return;
    }
    ARRAY_PUSH(&grounding->instances, instance);
    for (uint32_t i = 0; i < schema->parameter_count; i++) {
        ARRAY_PUSH(&grounding->arguments, match->move.arguments[i]);
    }
    grounding->word_count +=
        WORDS_PER_MOVE + schema->parameter_count + schema->pre.count + 2 * schema->effects.count;
    for (uint32_t i = 0; i < schema->effects.count; i++) {
        Claim effect = match->problem->claims.items[schema->effects.first + i];
        if (!effect.is_negated && survey_is_wanted(grounding->survey, effect.predicate)) {
            AtomKey atom_key;
            uint32_t length = problem_atom_key(match->problem, effect, &match->move, atom_key);
            add_atom(grounding, atom_key, length);
        }
    }
}

static bool bind_atom(Match *match, const Probe *scan, uint32_t atom)
{
    Claim claim = match->problem->claims.items[scan->subject];
    const uint32_t *entities = tuples_get(&match->grounding->atoms, atom) + 1;
    for (uint32_t i = 0; i < match->problem->predicates.items[claim.predicate].arity; i++) {
        if (scan->binds >> i & 1) {
            ClaimTerm term = match->problem->terms.items[claim.first_term + i];
            match->move.arguments[term & ~TERM_PARAMETER] = entities[i];
        } else if (problem_entity(match->problem, claim, i, &match->move) != entities[i]) {
            return false;
        }
    }
    return true;
}

// If the newest atom meets several claims of a move, only the first of them finds it.
static uint32_t end_atom_for(const Match *match, const Probe *probe)
{
    return match->end_atom - (probe->subject < match->lead);
}

static uint32_t first_on_shelf(const Match *match, const Probe *scan)
{
    const Grounding *grounding = match->grounding;
    Claim claim = match->problem->claims.items[scan->subject];
    if (scan->key == NONE) {
        return grounding->shelves.items[claim.predicate].first;
    }
    uint32_t key[] = {claim.predicate, scan->key,
                      problem_entity(match->problem, claim, scan->key, &match->move)};
    uint32_t number = tuples_find(&grounding->shelf_keys, key, COUNT_OF(key));
    return number == NONE
               ? NONE
               : grounding->shelves.items[match->problem->predicates.count + number].first;
}

static bool passes(const Match *match, const Probe *test)
{
    const Claim *claim = &match->problem->claims.items[test->subject];
    match->grounding->meter->work += 2;
    if (test->kind == PROBE_FIND) {
        return grounding_find_atom(match->grounding, *claim, &match->move) <
               end_atom_for(match, test);
    }
    for (; !grounding_holds_at_start(match->grounding, *claim, &match->move); claim++) {
        if (!claim->has_alternative) {
            return false;
        }
    }
    return true;
}

static void follow(Match *match, const Probe *probe);

// Goes on from each atom that fits the probe.
static void follow_shelf(Match *match, const Probe *probe)
{
    Grounding *grounding = match->grounding;
    for (uint32_t at = first_on_shelf(match, probe); at != NONE && !is_too_large(grounding);) {
        ShelfItem item = grounding->shelf_items.items[at];
        if (item.atom >= end_atom_for(match, probe)) {
            break;
        }
        grounding->meter->work += 3;
        if (bind_atom(match, probe, item.atom)) {
            follow(match, probe + 1);
        }
        at = item.next;
    }
}

static void follow(Match *match, const Probe *probe)
{
    Grounding *grounding = match->grounding;
    for (; probe->kind == PROBE_FIND || probe->kind == PROBE_FILTER; probe++) {
        if (!passes(match, probe)) {
            return;
        }
    }
    grounding->meter->work += WORK_PER_LOOKUP;
    if (probe->kind == PROBE_END) {
        add_move(match);
    } else if (probe->kind == PROBE_GUESS) {
        for (uint32_t i = 0; i < grounding->cast.count && !is_too_large(grounding); i++) {
            match->move.arguments[probe->subject] = grounding->cast.items[i];
            follow(match, probe + 1);
        }
    } else {
        follow_shelf(match, probe);
    }
}

// Returns the first probe.
static uint32_t plan_join(Grounding *grounding, uint32_t number, uint32_t lead)
{
    const Schema *schema = &grounding->survey->problem->schemas.items[number];
    uint32_t first = grounding->probes.count;
    join_plan(grounding->survey, schema, lead, grounding->atom_counts, &grounding->probes);
    grounding->meter->work += (schema->pre.count + 4) * (schema->parameter_count + 4);
    grounding->word_count += (grounding->probes.count - first) * sizeof(Probe) / sizeof(uint32_t);
    return first;
}

static void join_start(Grounding *grounding, uint32_t schema)
{
    Match match = {grounding, grounding->survey->problem, {schema}, 0, grounding->start_count};
    uint32_t first = plan_join(grounding, schema, NONE);
    follow(&match, &grounding->probes.items[first]);
    grounding->probes.count = first;
}

static void join_atom(Grounding *grounding, uint32_t atom)
{
    Match match = {grounding, grounding->survey->problem, .end_atom = atom + 1};
    uint32_t at = grounding->first_triggers.items[tuples_get(&grounding->atoms, atom)[0]];
    for (; at != NONE && !is_too_large(grounding); at = grounding->triggers.items[at].next) {
        Trigger *trigger = &grounding->triggers.items[at];
        if (trigger->first_probe == NONE) {
            trigger->first_probe = plan_join(grounding, trigger->schema, trigger->claim);
        }
        const Probe *lead = &grounding->probes.items[trigger->first_probe];
        match.move.schema = trigger->schema;
        match.lead = trigger->claim;
        grounding->meter->work += 3;
        if (bind_atom(&match, lead, atom)) {
            follow(&match, lead + 1);
        }
    }
}

SearchStatus grounding_step(Grounding *grounding)
{
    if (grounding->next_schema < grounding->survey->schemas.count) {
        join_start(grounding, grounding->survey->schemas.items[grounding->next_schema++]);
    } else if (grounding->next_atom < tuples_count(&grounding->atoms)) {
        join_atom(grounding, grounding->next_atom++);
    } else {
        return SEARCH_FINISHED;
    }
    return is_too_large(grounding) ? SEARCH_TOO_LARGE : SEARCH_GOING;
}
