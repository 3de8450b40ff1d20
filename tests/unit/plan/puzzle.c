#include "unit/plan/puzzle.h"

#include "base/frontier.h"
#include "plan/strips/tuples.h"

enum {
    MOST_ENTITIES = 5,
    MOST_PARAMETERS = 3,
    MOST_STATES = 1500,
};

// Predicates, after PREDICATE_EQUAL.
enum {
    FIRST_FLAG = 1,
    FIRST_TRAIT = FIRST_FLAG + 4,
    RELATION = FIRST_TRAIT + 4,
    PRICE,
};

static Claim invent_claim(Problem *problem, Random *random, uint32_t predicate,
                          uint32_t parameter_count, bool is_negated)
{
    ClaimTerm terms[2];
    for (uint32_t i = 0; i < COUNT_OF(terms); i++) {
        terms[i] = parameter_count && random_below(random, 12)
                       ? TERM_PARAMETER + random_below(random, parameter_count)
                       : random_below(random, 2);
    }
    return problem_make_claim(problem, predicate, terms, is_negated);
}

static Claims invent_claims(Problem *problem, Random *random, uint32_t count,
                            uint32_t parameter_count, bool is_condition)
{
    Claims claims = {problem->claims.count, count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t predicate = is_condition ? random_below(random, PRICE)
                                          : FIRST_FLAG + random_below(random, PRICE - FIRST_FLAG);
        bool is_negated = !random_below(random, 3) != (predicate == PREDICATE_EQUAL);
        Claim claim = invent_claim(problem, random, predicate, parameter_count, is_negated);
        claim.has_alternative = is_condition && i + 1 < count && !random_below(random, 5);
        ARRAY_PUSH(&problem->claims, claim);
    }
    return claims;
}

static void invent_schema(Problem *problem, Random *random)
{
    Schema schema = {.parameter_count = random_below(random, MOST_PARAMETERS + 1)};
    uint32_t count = schema.parameter_count;
    schema.pre = invent_claims(problem, random, random_below(random, 4), count, true);
    schema.effects = invent_claims(problem, random, 1 + random_below(random, 3), count, false);
    schema.cost = random_below(random, 5);
    schema.cost_predicate = count && !random_below(random, 5) ? PRICE : NONE;
    schema.first_cost_term = problem->terms.count;
    ARRAY_PUSH(&problem->terms, TERM_PARAMETER);
    // Three different entities, which a cast of two of a kind may not have.
    if (count == MOST_PARAMETERS && random_below(random, 2)) {
        schema.pre = invent_claims(problem, random, random_below(random, 3), count, true);
        for (uint32_t i = 0; i < count; i++, schema.pre.count++) {
            ClaimTerm pair[] = {TERM_PARAMETER + i, TERM_PARAMETER + (i + 1) % count};
            ARRAY_PUSH(&problem->claims, problem_make_claim(problem, PREDICATE_EQUAL, pair, true));
        }
    }
    ARRAY_PUSH(&problem->schemas, schema);
}

static void add_fact(Problem *problem, uint32_t predicate, ClaimTerm first, ClaimTerm second)
{
    ClaimTerm terms[] = {first, second};
    ARRAY_PUSH(&problem->facts, problem_make_claim(problem, predicate, terms, false));
}

// Entities of one kind draw the same numbers.
static void invent_facts(Problem *problem, Random *random)
{
    Random kinds[] = {{random_next(random)}, {random_next(random)}};
    for (uint32_t entity = 0; entity < problem->entities.count; entity++) {
        Random kind = kinds[!random_below(random, 4)];
        for (uint32_t trait = FIRST_TRAIT; trait < RELATION; trait++) {
            if (!random_below(&kind, 3)) {
                add_fact(problem, trait, entity, 0);
            }
        }
        if (!random_below(&kind, 3)) {
            add_fact(problem, RELATION, entity, random_below(&kind, 2) ? entity : 0);
        }
        if (random_below(&kind, 5)) {
            add_fact(problem, PRICE, entity, random_below(&kind, 9));
        }
    }
    for (uint32_t flag = FIRST_FLAG; flag < FIRST_TRAIT; flag++) {
        if (!random_below(random, 3)) {
            add_fact(problem, flag, 0, 0);
        }
    }
}

void puzzle_invent(Problem *problem, Random *random)
{
    problem_reset(problem);
    for (uint32_t predicate = FIRST_FLAG; predicate <= PRICE; predicate++) {
        problem_add_predicate(problem, (predicate >= FIRST_TRAIT) + (predicate >= RELATION), 0);
    }
    ARRAY_RESIZE(&problem->entities, 2 + random_below(random, MOST_ENTITIES - 1));
    for (uint32_t count = 3 + random_below(random, 8); count; count--) {
        invent_schema(problem, random);
    }
    invent_facts(problem, random);
    problem->goal = invent_claims(problem, random, 1 + random_below(random, 5), 0, true);
}

static World bit_of(const Problem *problem, Claim claim, const Move *move)
{
    uint32_t place = claim.predicate;
    if (claim.predicate >= FIRST_TRAIT) {
        uint32_t row = claim.predicate - FIRST_TRAIT;
        row += claim.predicate == RELATION ? problem_entity(problem, claim, 1, move) : 0;
        place = FIRST_TRAIT + row * MOST_ENTITIES + problem_entity(problem, claim, 0, move);
    }
    return (World)1 << place;
}

static bool holds(const Problem *problem, Claim claim, const Move *move, World world)
{
    if (claim.predicate == PREDICATE_EQUAL) {
        return (problem_entity(problem, claim, 0, move) ==
                problem_entity(problem, claim, 1, move)) != claim.is_negated;
    }
    return (bool)(world & bit_of(problem, claim, move)) != claim.is_negated;
}

static bool all_hold(const Problem *problem, Claims claims, const Move *move, World world)
{
    bool is_met = false;
    for (uint32_t i = claims.first; i < claims.first + claims.count; i++) {
        is_met |= holds(problem, problem->claims.items[i], move, world);
        if (!problem->claims.items[i].has_alternative) {
            if (!is_met) {
                return false;
            }
            is_met = false;
        }
    }
    return true;
}

World puzzle_start(const Problem *problem)
{
    World world = 0;
    ARRAY_EACH (const Claim, fact, &problem->facts) {
        world |= fact->predicate == PRICE ? 0 : bit_of(problem, *fact, NULL);
    }
    return world;
}

bool puzzle_make(const Problem *problem, const Move *move, World *world, uint64_t *cost)
{
    const Schema *schema = &problem->schemas.items[move->schema];
    if (!all_hold(problem, schema->pre, move, *world)) {
        return false;
    }
    uint32_t price = schema->cost_predicate == NONE ? 0 : NONE;
    for (uint32_t i = 0; i < problem->facts.count && price == NONE; i++) {
        Claim fact = problem->facts.items[i];
        if (fact.predicate == PRICE &&
            problem_entity(problem, fact, 0, NULL) == move->arguments[0]) {
            price = problem_entity(problem, fact, 1, NULL);
        }
    }
    if (price == NONE) {
        return false;
    }
    World changes[2] = {0};
    for (uint32_t i = 0; i < schema->effects.count; i++) {
        Claim effect = problem->claims.items[schema->effects.first + i];
        changes[effect.is_negated] |= bit_of(problem, effect, move);
    }
    *world = (*world & ~changes[true]) | changes[false];
    *cost += schema->cost + price;
    return true;
}

bool puzzle_is_plan(const Problem *problem, const Moves *moves, uint64_t *cost)
{
    World world = puzzle_start(problem);
    uint64_t total = 0;
    ARRAY_EACH (const Move, move, moves) {
        if (!puzzle_make(problem, move, &world, &total)) {
            return false;
        }
    }
    if (cost) {
        *cost = total;
    }
    return all_hold(problem, problem->goal, NULL, world);
}

// Counts through the arguments, and then the schemas.
static void next_move(const Problem *problem, Move *move)
{
    for (uint32_t i = 0; i < problem->schemas.items[move->schema].parameter_count; i++) {
        if (++move->arguments[i] < problem->entities.count) {
            return;
        }
        move->arguments[i] = 0;
    }
    move->schema++;
}

typedef struct {
    Tuples table;
    ARRAY(World) worlds;
    IdArray costs;
    Frontier queue;
} Dijkstra;

static void reach(Dijkstra *search, World world, uint64_t cost)
{
    uint32_t number = tuples_add(&search->table, (uint32_t[]){world >> 32, (uint32_t)world}, 2);
    if (number == search->worlds.count) {
        ARRAY_PUSH(&search->worlds, world);
    }
    array_pad_ids(&search->costs, number + 1);
    if (cost < search->costs.items[number]) {
        search->costs.items[number] = cost;
        frontier_push_whole(&search->queue, cost, number);
    }
}

Truth puzzle_exhaust(const Problem *problem)
{
    Truth truth = {0};
    Dijkstra search = {0};
    reach(&search, puzzle_start(problem), 0);
    while (search.queue.count && !truth.is_solvable && search.worlds.count < MOST_STATES) {
        truth.cost = frontier_first_cost(&search.queue);
        World world = search.worlds.items[frontier_pop(&search.queue)];
        truth.ever_true |= world;
        truth.ever_false |= ~world;
        truth.is_solvable = all_hold(problem, problem->goal, NULL, world);

        for (Move move = {0}; move.schema < problem->schemas.count; next_move(problem, &move)) {
            World after = world;
            uint64_t cost = truth.cost;
            if (puzzle_make(problem, &move, &after, &cost) && after != world) {
                reach(&search, after, cost);
            }
        }
    }
    truth.is_known = truth.is_solvable || !search.queue.count;
    tuples_free(&search.table);
    ARRAY_FREE(&search.worlds);
    ARRAY_FREE(&search.costs);
    ARRAY_FREE(&search.queue);
    return truth;
}

bool puzzle_ever_meets(const Problem *problem, Truth truth, uint32_t clause, Move move)
{
    bool is_met = false;
    for (uint32_t i = 0; i < MOST_PARAMETERS; i++) {
        if (move.arguments[i] == NONE) {
            for (move.arguments[i] = problem->entities.count; move.arguments[i]-- > 0;) {
                is_met |= puzzle_ever_meets(problem, truth, clause, move);
            }
            return is_met;
        }
    }
    for (uint32_t i = clause; i < problem_clause_end(problem, clause); i++) {
        Claim claim = problem->claims.items[i];
        is_met |=
            holds(problem, claim, &move, claim.is_negated ? ~truth.ever_false : truth.ever_true);
    }
    return is_met;
}
