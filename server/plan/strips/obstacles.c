#include "plan/strips/obstacles.h"

// How much an unmet clause counts against a move.
enum {
    BLAME_FLUENT = 1,
    BLAME_ROUNDABOUT = 1 << 5, // it has the predicate that the move is to bring about
    BLAME_CIRCULAR = 1 << 10,  // it is in the chain already
    BLAME_STATIC = 1 << 15,    // no schema gives anything like it
    BLAME_ABSURD = 1 << 25,    // the move cannot be meant
};

enum {
    // For one effect of one schema. After that, the best move so far will do.
    LIMIT_TRIALS = 20000
};

typedef struct {
    const Grounding *grounding;
    const Problem *problem;
    const uint64_t *attainable;
    Solution *solution;
    bool is_direct; // roundabout moves are absurd

    uint32_t wanted; // a predicate
    uint32_t given;  // a bit for each parameter that the wanted claim fixes
    Move move;
    uint32_t trials;

    Move best;
    uint32_t best_given;
    uint64_t best_blame;
} Inquiry;

static bool can_hold(const Inquiry *inquiry, Claim claim, const Move *move)
{
    if (!inquiry->grounding->survey->usages[claim.predicate].is_fluent) {
        return grounding_holds_at_start(inquiry->grounding, claim, move);
    }
    uint32_t atom = grounding_find_atom(inquiry->grounding, claim, move);
    return atom == NONE ? claim.is_negated
                        : bitset_has(inquiry->attainable, draft_literal(atom, claim.is_negated));
}

static bool can_meet(const Inquiry *inquiry, uint32_t clause, const Move *move)
{
    for (uint32_t i = clause; i < problem_clause_end(inquiry->problem, clause); i++) {
        if (can_hold(inquiry, inquiry->problem->claims.items[i], move)) {
            return true;
        }
    }
    return false;
}

static bool is_ever_given(const Inquiry *inquiry, uint32_t clause)
{
    for (uint32_t i = clause; i < problem_clause_end(inquiry->problem, clause); i++) {
        Claim claim = inquiry->problem->claims.items[i];
        if (inquiry->grounding->survey->usages[claim.predicate].is_given[claim.is_negated]) {
            return true;
        }
    }
    return false;
}

static bool is_in_chain(const Inquiry *inquiry, Claim claim, const Move *move)
{
    AtomKey atom_key;
    AtomKey other;
    uint32_t length = problem_atom_key(inquiry->problem, claim, move, atom_key);
    ARRAY_EACH (const Hindrance, obstacle, &inquiry->solution->obstacles) {
        Claim known = inquiry->problem->claims.items[obstacle->claim];
        if (problem_atom_key(inquiry->problem, known, &obstacle->move, other) == length &&
            memcmp(atom_key, other, length * sizeof *other) == 0) {
            return true;
        }
    }
    return false;
}

static uint32_t blame_clause(const Inquiry *inquiry, uint32_t clause, const Move *move)
{
    Claim claim = inquiry->problem->claims.items[clause];
    if (can_meet(inquiry, clause, move)) {
        return 0;
    }
    if (claim.predicate == PREDICATE_EQUAL && !claim.has_alternative) {
        return BLAME_ABSURD;
    }
    if (!is_ever_given(inquiry, clause)) {
        return inquiry->problem->predicates.items[claim.predicate].is_type ? BLAME_ABSURD
                                                                           : BLAME_STATIC;
    }
    if (is_in_chain(inquiry, claim, move)) {
        return inquiry->is_direct ? BLAME_ABSURD : BLAME_CIRCULAR;
    }
    if (claim.predicate == inquiry->wanted) {
        return inquiry->is_direct ? BLAME_ABSURD : BLAME_ROUNDABOUT;
    }
    return BLAME_FLUENT;
}

// Of the clauses whose parameters are all `known`, and include `newest` unless that is 0.
static uint64_t blame_known(const Inquiry *inquiry, uint32_t known, uint32_t newest)
{
    Claims pre = inquiry->problem->schemas.items[inquiry->move.schema].pre;
    uint64_t blame = 0;
    for (uint32_t i = pre.first; i < pre.first + pre.count;) {
        Claims clause = problem_clause(inquiry->problem, i);
        uint32_t parameters = problem_parameters_in(inquiry->problem, clause);
        if (!(parameters & ~known) && (parameters & newest) == newest) {
            blame += blame_clause(inquiry, i, &inquiry->move);
        }
        i += clause.count;
    }
    inquiry->grounding->meter->work += 4 * pre.count;
    return blame;
}

// Branch and bound, which looks only for moves with less blame than `ceiling`.
static void complete(Inquiry *inquiry, uint32_t known, uint64_t blame, uint64_t ceiling)
{
    uint32_t parameter = (uint32_t)__builtin_ctz(~known);
    bool is_whole =
        parameter >= inquiry->problem->schemas.items[inquiry->move.schema].parameter_count;
    if (is_whole && blame < ceiling && blame < inquiry->best_blame) {
        inquiry->best = inquiry->move;
        inquiry->best_given = inquiry->given;
        inquiry->best_blame = blame;
    }
    ARRAY_EACH (const uint32_t, entity, &inquiry->grounding->cast) {
        if (blame >= ceiling || blame >= inquiry->best_blame || inquiry->trials >= LIMIT_TRIALS) {
            return;
        }
        inquiry->trials++;
        inquiry->move.arguments[parameter] = *entity;
        uint32_t newest = 1U << parameter;
        complete(inquiry, known | newest, blame + blame_known(inquiry, known | newest, newest),
                 ceiling);
    }
}

static bool unify(Inquiry *inquiry, Claim effect, const uint32_t *entities)
{
    inquiry->given = 0;
    for (uint32_t i = 0; i < inquiry->problem->predicates.items[effect.predicate].arity; i++) {
        ClaimTerm term = inquiry->problem->terms.items[effect.first_term + i];
        uint32_t parameter = term & ~TERM_PARAMETER;
        if (term & TERM_PARAMETER && !(inquiry->given >> parameter & 1)) {
            inquiry->move.arguments[parameter] = entities[i];
            inquiry->given |= 1U << parameter;
        } else if (problem_entity(inquiry->problem, effect, i, &inquiry->move) != entities[i]) {
            return false;
        }
    }
    return true;
}

static void try_givers(Inquiry *inquiry, Claim claim, const Move *needer, uint64_t ceiling)
{
    AtomKey atom_key = {0};
    problem_atom_key(inquiry->problem, claim, needer, atom_key);
    ARRAY_EACH (const uint32_t, schema, &inquiry->grounding->survey->schemas) {
        Claims effects = inquiry->problem->schemas.items[*schema].effects;
        for (uint32_t i = effects.first; i < effects.first + effects.count; i++) {
            Claim effect = inquiry->problem->claims.items[i];
            if (effect.predicate != claim.predicate || effect.is_negated != claim.is_negated) {
                continue;
            }
            inquiry->move = (Move){*schema};
            inquiry->trials = 0;
            if (unify(inquiry, effect, atom_key + 1)) {
                complete(inquiry, inquiry->given, blame_known(inquiry, inquiry->given, 0), ceiling);
            }
        }
    }
}

// Moves that keep to the static facts are tried first, as there are far fewer of them.
static bool find_best_move(Inquiry *inquiry, const Hindrance *last)
{
    static const uint64_t ceilings[] = {BLAME_STATIC, 2 * BLAME_STATIC, BLAME_ABSURD};
    const Problem *problem = inquiry->problem;
    inquiry->wanted = problem->claims.items[last->claim].predicate;
    inquiry->best_blame = BLAME_ABSURD;
    for (uint32_t i = 0; i < COUNT_OF(ceilings) && inquiry->best_blame == BLAME_ABSURD; i++) {
        for (uint32_t at = last->claim; at < problem_clause_end(problem, last->claim); at++) {
            try_givers(inquiry, problem->claims.items[at], &last->move, ceilings[i]);
        }
    }
    // With no blame, its needs can each be met but not all at once.
    return inquiry->best_blame && inquiry->best_blame < BLAME_ABSURD;
}

// A static clause settles the matter. Otherwise it is the one that leads furthest from the chain.
static uint32_t pick_clause(const Inquiry *inquiry, uint32_t *picked_blame)
{
    Claims pre = inquiry->problem->schemas.items[inquiry->best.schema].pre;
    uint32_t picked = NONE;
    *picked_blame = BLAME_ABSURD;
    for (uint32_t i = pre.first; i < pre.first + pre.count && *picked_blame != BLAME_STATIC;
         i = problem_clause_end(inquiry->problem, i)) {
        uint32_t blame = blame_clause(inquiry, i, &inquiry->best);
        if (blame && (blame == BLAME_STATIC || blame < *picked_blame)) {
            picked = i;
            *picked_blame = blame;
        }
    }
    return picked;
}

// Blanks one argument of the clause, if no other entity in its place would do either.
static void generalize(const Inquiry *inquiry, Hindrance *obstacle, uint32_t given)
{
    Claims clause = problem_clause(inquiry->problem, obstacle->claim);
    for (uint32_t left = problem_parameters_in(inquiry->problem, clause) & ~given; left;
         left &= left - 1) {
        uint32_t parameter = (uint32_t)__builtin_ctz(left);
        Move move = obstacle->move;
        bool matters = false;
        ARRAY_EACH (const uint32_t, entity, &inquiry->grounding->cast) {
            move.arguments[parameter] = *entity;
            matters |= can_meet(inquiry, obstacle->claim, &move);
        }
        if (!matters) {
            obstacle->move.arguments[parameter] = NONE;
            return;
        }
    }
}

// A chain that goes round in a circle, as when a thing that nobody has could be handed on, is cut
// back to where it began to wander, and tried from there for a move that would start things off.
static void extend_chain(Inquiry *inquiry)
{
    Solution *solution = inquiry->solution;
    uint32_t givens[LIMIT_OBSTACLES] = {0};
    uint32_t straight_count = 1;
    while (find_best_move(inquiry, &solution->obstacles.items[solution->obstacles.count - 1])) {
        uint32_t blame = 0;
        uint32_t clause = pick_clause(inquiry, &blame);
        if (blame == BLAME_CIRCULAR || solution->obstacles.count == LIMIT_OBSTACLES) {
            solution->obstacles.count = straight_count;
            if (inquiry->is_direct) {
                break;
            }
            inquiry->is_direct = true;
            continue;
        }
        givens[solution->obstacles.count] = inquiry->best_given;
        ARRAY_PUSH(&solution->obstacles, (Hindrance){inquiry->best, clause});
        if (blame != BLAME_ROUNDABOUT) {
            straight_count = solution->obstacles.count;
        }
    }
    uint32_t last = solution->obstacles.count - 1;
    generalize(inquiry, &solution->obstacles.items[last], givens[last]);
}

void obstacles_find(const Grounding *grounding, const uint64_t *attainable, Solution *solution)
{
    const Problem *problem = grounding->survey->problem;
    Inquiry inquiry = {grounding, problem, attainable, solution};
    Claims goal = problem->goal;
    for (uint32_t i = goal.first; i < goal.first + goal.count; i = problem_clause_end(problem, i)) {
        if (!can_meet(&inquiry, i, NULL)) {
            ARRAY_PUSH(&solution->obstacles, (Hindrance){{NONE}, i});
            extend_chain(&inquiry);
            return;
        }
    }
}
