// What an object can see, and the motives that it ranks.
#include "format/section/sections.h"

#define SIGHT_M 10.0f
#define SIGHT_DEGREES 135.0f

void senses_declare_motives(Compiler *compiler)
{
    static const char *const murrays[] = {
        "abasement",     "achievement",  "affiliation", "aggression", "autonomy",
        "counteraction", "defendance",   "deference",   "dominance",  "exhibition",
        "harmavoidance", "infavoidance", "nurturance",  "order",      "play",
        "rejection",     "sentience",    "sex",         "succorance", "understanding",
    };
    for (size_t i = 0; i < COUNT_OF(murrays); i++) {
        names_add(&compiler->draft->motive_names, murrays[i]);
    }
}

MotiveId senses_declare_motive(Compiler *compiler, const Item *item)
{
    const char *name = field_name(item);
    Names *names = &compiler->draft->motive_names;
    if (name && (names_count(names) < LIMIT_MOTIVES || names_find(names, name) != NONE)) {
        item_refer(item, (Reference){"motive", name});
        return compiler_add_name(compiler, names, name);
    }
    if (name && !item->source->has_lost_names) {
        ITEM_FAULT(item, "this takes the world over the limit of %d motives; use fewer",
                   LIMIT_MOTIVES);
    }
    item->source->has_lost_names = true;
    return NONE;
}

static void read_motives(Compiler *compiler, const Item *item, BodyDraft *body)
{
    Items elements = item_elements(item);
    MotiveId *motives = ARENA_NEW(compiler->arena, MotiveId, elements.count);
    bool is_ranked[LIMIT_MOTIVES] = {0};
    body->motives = motives;
    ARRAY_EACH (const Item, element, &elements) {
        MotiveId motive = senses_declare_motive(compiler, element);
        if (motive != NONE && is_ranked[motive]) {
            ITEM_FAULT(element, "'%s' is ranked already; list it once",
                       json_string_value(element->json));
        } else if (motive != NONE) {
            is_ranked[motive] = true;
            motives[body->motive_count++] = motive;
        }
    }
}

static void read_sight(Item *item, BodyDraft *body)
{
    if (item->json && item_is_record(item, WORDS("range", "angle"))) {
        body->sight_m =
            (float)field_number(item_get(item, "range"), (Range){0, LIMIT_SIGHT_M}, NAN);
        body->sight_degrees = (float)field_number(item_get(item, "angle"), (Range){0, 360}, NAN);
    }
}

void senses_read(Compiler *compiler, const Item *item, BodyDraft *body)
{
    read_sight(item_get(item, "sight"), body);
    const Item *motives = item_get(item, "motives");
    if (motives->json) {
        read_motives(compiler, motives, body);
    }
}

// A thing has no back, so it sees all round.
void senses_give(Compiler *compiler, const BodyDraft *body, bool is_actor, Object *object)
{
    float usual_degrees = is_actor ? SIGHT_DEGREES : 360;
    float degrees = isnan(body->sight_degrees) ? usual_degrees : body->sight_degrees;
    object->sight.range_m = isnan(body->sight_m) ? SIGHT_M : body->sight_m;
    object->sight.half_angle_cosine = degrees < 360 ? vec2_from_heading(degrees / 2).x : -2;
    object->motives = body->motives;
    object->motive_count = body->motive_count;
    compiler->draft->longest_sight_m =
        fmaxf(compiler->draft->longest_sight_m, object->sight.range_m);
}
