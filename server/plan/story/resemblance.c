#include "plan/story/resemblance.h"

#include "logic/evaluate.h"

static void allow_type(Classifier *classifier, TypeId ancestor)
{
    const Model *model = classifier->storyline->scene->model;
    for (TypeId type = 0; type < names_count(&model->type_names); type++) {
        classifier->is_type_castable[type] |= model_type_is(model, type, ancestor);
    }
}

static void add_tests(Classifier *classifier, Option option, const Cast *cast, Arena *arena)
{
    const Tree *tree = cast->tree;
    uint64_t open = cast_open_roles(cast);
    const Value *slots = arena_copy(arena, cast->slots, tree->slot_count, sizeof *slots);
    for (uint32_t i = 0; i < tree->pre.clause_count; i++) {
        for (uint32_t k = 0; k < tree->pre.clauses[i].literal_count; k++) {
            const Literal *literal = &tree->pre.clauses[i].literals[k];
            uint64_t asked = literal_slots(literal) & open;
            bool is_told_otherwise = literal->kind == ATOM_FLAG || literal->kind == ATOM_RELATION ||
                                     (option.step && literal_is_circumstance(literal));
            if (asked && !(asked & (asked - 1)) && !is_told_otherwise) {
                uint32_t slot = (uint32_t)__builtin_ctzll(asked);
                ARRAY_PUSH(&classifier->tests, (RoleTest){tree, literal, slot, slots});
            }
        }
    }
}

static void look_at_option(Classifier *classifier, Option option, Arena *arena)
{
    Cast cast;
    option_cast(option, classifier->storyline->scene, &cast);
    uint32_t role_count = 0;
    for (uint32_t slot = 0; slot < cast.tree->slot_count; slot++) {
        if (cast_open_roles(&cast) & slot_bit(slot)) {
            allow_type(classifier, cast.tree->slots[slot].type);
            role_count += max_u32(cast.tree->slots[slot].fewest, 1);
        } else if (cast.slots[slot].kind == VALUE_GROUP) {
            // A test keeps no members.
            cast_begin_group(&cast, slot);
        }
    }
    classifier->most_roles = max_u32(classifier->most_roles, role_count);
    add_tests(classifier, option, &cast, arena);
}

void resemblance_begin(Classifier *classifier, Storyline *storyline, const Repertoire *repertoire,
                       const Supposition *start)
{
    const Model *model = storyline->scene->model;
    *classifier = (Classifier){storyline, repertoire, start};
    classifier->is_type_castable =
        ARENA_NEW(&storyline->arena, bool, names_count(&model->type_names));
    ARRAY_EACH (const Option, option, &repertoire->options) {
        look_at_option(classifier, *option, &storyline->arena);
    }
    for (KeyId key = 0; key < names_count(&model->key_names); key++) {
        if (repertoire->keys[key] & USE_READ) {
            ARRAY_PUSH(&classifier->keys, key);
        }
    }
}

void resemblance_free(Classifier *classifier)
{
    ARRAY_FREE(&classifier->keys);
    ARRAY_FREE(&classifier->tests);
}

bool resemblance_is_candidate(const Classifier *classifier, ObjectId object)
{
    const Scene *scene = classifier->storyline->scene;
    return classifier->is_type_castable[scene->model->objects[object].type] &&
           scene_has(scene, object);
}

static bool passes(const Classifier *classifier, const RoleTest *test, ObjectId object)
{
    const Scene *scene = classifier->storyline->scene;
    if (!model_object_is(scene->model, object, test->tree->slots[test->slot].type)) {
        return false;
    }
    Value slots[LIMIT_SLOTS];
    memcpy(slots, test->slots, test->tree->slot_count * sizeof *slots);
    slots[test->slot] = value_object(object);
    return evaluate_literal(&(Reading){scene, slots, slots, .supposition = classifier->start},
                            test->literal);
}

// The hashes are combined so that the order of the ties does not matter.
static void add_tie(const Classifier *classifier, const Tie *tie, bool is_inward, Resemblance *ties)
{
    if (tie->is_settled && (classifier->repertoire->relations[tie->fact.id] & USE_READ)) {
        uint64_t end = random_mix(is_inward, (uint64_t)tie->fact.id << 1);
        ties->rough |= UINT64_C(1) << (end % 64);
        ties->fine += random_mix(end, is_inward ? tie->fact.subject : tie->fact.other);
    }
}

static Resemblance resemblance_of_ties(const Classifier *classifier, ObjectId object)
{
    const Facts *facts = &classifier->storyline->scene->world.facts;
    const Tie *ties = facts->ties.all.items;
    Resemblance resemblance = {0};
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        add_tie(classifier, &ties[tie], false, &resemblance);
    }
    CHAIN_EACH (tie, facts->objects.items[object].first_inward, ties, inward) {
        add_tie(classifier, &ties[tie], true, &resemblance);
    }
    return resemblance;
}

Resemblance resemblance_of(const Classifier *classifier, ObjectId object)
{
    const Scene *scene = classifier->storyline->scene;
    Resemblance resemblance = resemblance_of_ties(classifier, object);
    resemblance.rough = random_mix(resemblance.rough, scene->model->objects[object].type);
    resemblance.rough =
        random_mix(resemblance.rough, storyline_can_use(classifier->storyline, object, true));
    ARRAY_EACH (const KeyId, key, &classifier->keys) {
        double value = facts_get_settled(&scene->world.facts, fact_of_key(object, *key));
        resemblance.rough = random_mix(resemblance.rough, value != 0);
        if (repertoire_counts(classifier->repertoire, *key)) {
            uint64_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            resemblance.fine = random_mix(resemblance.fine, bits);
        }
    }
    ARRAY_EACH (const RoleTest, test, &classifier->tests) {
        resemblance.rough = random_mix(resemblance.rough, passes(classifier, test, object));
    }
    resemblance.fine = random_mix(resemblance.fine, resemblance.rough);
    return resemblance;
}
