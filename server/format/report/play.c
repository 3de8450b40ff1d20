// Offers, things and players.
#include "format/report/fragments.h"
#include "sim/view_mind.h"

static void write_needs(Writer *out, const Tree *tree)
{
    bool has_begun = false;
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        if (slot->kind == SLOT_OBJECT || slot->fallback.kind != VALUE_NONE) {
            continue;
        }
        if (!has_begun) {
            writer_begin_object(out, "needs");
            has_begun = true;
        }
        writer_string(out, slot->name, fragment_parameter_kind(slot));
    }
    if (has_begun) {
        writer_end_object(out);
    }
}

void report_offers(Writer *out, const char *key, const Sim *sim, ObjectId actor, ObjectId object)
{
    const Model *model = sim_model(sim);
    Arena arena = {0};
    uint32_t count = 0;
    const OfferView *offers = view_offers(sim, actor, object, &arena, &count);
    writer_begin_list(out, key);
    for (const OfferView *offer = offers; offer < offers + count; offer++) {
        writer_begin_object(out, NULL);
        writer_string(out, "event", names_get(&model->event_names, offer->event));
        writer_optional(out, "menu", model->events[offer->event].menu);
        writer_optional(out, "about", model->events[offer->event].about);
        writer_optional(out, "object", fragment_name(&model->object_names, offer->object));
        writer_optional(out, "affordance",
                        fragment_name(&model->affordance_names, offer->affordance));
        fragment_cast(out, model, offer->cast, offer->cast_count);
        write_needs(out, model_event_tree(model, offer->event));
        writer_optional(out, "why", offer->why);
        writer_end_object(out);
    }
    writer_end_list(out);
    arena_free(&arena);
}

void report_things(Writer *out, const char *key, const Sim *sim)
{
    const Model *model = sim_model(sim);
    Arena arena = {0};
    uint32_t count = 0;
    const ThingView *things = view_things(sim, &arena, &count);
    writer_begin_list(out, key);
    for (const ThingView *thing = things; thing < things + count; thing++) {
        writer_begin_object(out, NULL);
        writer_string(out, "name", model_object_name(model, thing->object));
        fragment_position(out, thing->position);
        writer_string(out, "footing", thing->footing);
        writer_optional(out, "carrier", fragment_name(&model->object_names, thing->carrier));
        writer_optional(out, "posture", fragment_name(&model->symbols, thing->posture));
        writer_end_object(out);
    }
    writer_end_list(out);
    arena_free(&arena);
}

void report_grips(Writer *out, const char *key, const Sim *sim, bool are_possessed)
{
    Arena arena = {0};
    uint32_t count = 0;
    const GripView *grips = view_grips(sim, &arena, &count);
    writer_begin_list(out, key);
    for (const GripView *grip = grips; grip < grips + count; grip++) {
        if (grip->is_possessed == are_possessed) {
            writer_begin_object(out, NULL);
            writer_string(out, are_possessed ? "actor" : "object",
                          model_object_name(sim_model(sim), grip->object));
            writer_count(out, "player", grip->player);
            writer_end_object(out);
        }
    }
    writer_end_list(out);
    arena_free(&arena);
}
