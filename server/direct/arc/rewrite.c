#include "direct/arc/rewrite.h"

#include "base/memory.h"
#include "direct/arc/agenda.h"
#include "direct/arc/steps.h"
#include "logic/evaluate.h"
#include "logic/explain.h"
#include "plan/story/precedence.h"

static StepIds ids_of(const Telling *telling, Stretch stretch)
{
    return (StepIds){stretch.count ? &telling->numbers.items[stretch.first] : NULL, stretch.count};
}

static uint32_t uncast_variable(const Telling *telling, const ToldStep *step, uint32_t slot)
{
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        VariableUse use = telling_mention(telling, step, i);
        if (use.slot == slot) {
            return use.variable;
        }
    }
    return NONE;
}

static Order order_of(const Telling *telling, const ToldStep *step, const Cast *cast, Arena *arena)
{
    Reading reading = {.slots = cast->slots, .members = cast->members};
    ARRAY(Binding) bindings = {0};
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        Value value = cast->slots[slot];
        if (value.kind == VALUE_GROUP) {
            Objects group = reading_objects(&reading, &value);
            ARRAY_PUSH(&bindings, (Binding){slot, .variable = NONE});
            for (uint32_t i = 0; i < group.count; i++) {
                ARRAY_PUSH(&bindings, (Binding){slot, group.items[i], .variable = NONE});
            }
        } else if (value.kind != VALUE_NONE) {
            ARRAY_PUSH(&bindings, (Binding){slot, value, .variable = NONE});
        } else if (uncast_variable(telling, step, slot) != NONE) {
            ARRAY_PUSH(&bindings,
                       (Binding){slot, .variable = uncast_variable(telling, step, slot)});
        }
    }
    Order order = {step->event, ARENA_COPY_ITEMS(arena, &bindings), bindings.count};
    ARRAY_FREE(&bindings);
    return order;
}

static bool is_used_up_by(const Event *event, const Literal *literal)
{
    bool is_relation = literal->kind == ATOM_RELATION;
    uint32_t id = is_relation ? literal->id : literal->operands[0].member;
    for (uint32_t i = 0; i < event->post_count; i++) {
        if ((is_relation || literal->operands[0].member_kind == MEMBER_KEY) &&
            effect_is_relation(&event->post[i]) == is_relation && event->post[i].id == id) {
            return true;
        }
    }
    return false;
}

// Preconditions count only at the start. But what one of the planner's steps is about to use up,
// such as the only pistol, it must not get if someone else has been quicker.
static bool is_forestalled(const Scene *scene, const Telling *telling, const ToldStep *step)
{
    Cast cast;
    telling_cast(telling, scene, step, step->given, &cast);
    Supposition settled = {.trust = TRUST_ALL};
    Reading reading = {scene, cast.slots, cast.members, .supposition = &settled};
    for (uint32_t i = 0; i < cast.tree->pre.clause_count; i++) {
        const Clause *clause = &cast.tree->pre.clauses[i];
        if (!(clause->slots_read & cast_open_roles(&cast)) && !evaluate_clause(&reading, clause) &&
            is_used_up_by(&scene->model->events[step->event], clause->literals)) {
            return true;
        }
    }
    return false;
}

static StoryStep read_step(const Arcs *arcs, const Telling *telling, uint32_t id, Arena *arena)
{
    const ToldStep *step = &telling->steps.items[id];
    const Scene *scene = arcs->scheduler->scene;
    bool is_running = step->status == STEP_RUNNING && !step->is_recalled;
    bool is_cast = is_running && !step->is_planned;
    Cast cast;
    telling_given_cast(telling, scene, step,
                       is_cast ? scheduler_run(arcs->scheduler, step->run)->scope : step->given,
                       &cast);
    return (StoryStep){
        .id = id,
        .name = telling_word(telling, step->name),
        .order = order_of(telling, step, &cast, arena),
        .beat = step->beat,
        .after = ids_of(telling, step->after),
        .ends_with = ids_of(telling, step->ends_with),
        .on_fail = (OnFail)step->on_fail,
        .is_pinned = step->is_pinned,
        .pin_ticks = step->pin_ticks,
        .is_planned = step->is_planned,
        .is_under_way = is_cast || (is_running && !is_forestalled(scene, telling, step)),
        .has_had_turn = step->status != STEP_PENDING,
        .picks = is_cast ? (Picks){0} : step->picks,
        .is_firm = step->is_firm && !is_cast,
        .is_waived = step_lacks_cast(step),
    };
}

Storyline rewrite_read(const Arcs *arcs, const Telling *telling)
{
    Storyline storyline = {
        .scheduler = arcs->scheduler,
        .scene = arcs->scheduler->scene,
        .proposal = {{SOURCE_ARC, (uint32_t)(telling - arcs->tellings)}, telling->head.rank},
        .method = (Method)telling->head.method,
        .variable_count = telling->variables.count,
        .bans = &telling->bans,
    };
    storyline.goal = telling_goal(telling, &storyline.arena);
    uint64_t *unended = ARENA_NEW(&storyline.arena, uint64_t, telling->steps.count);
    uint32_t count = 0;
    for (uint32_t id = 0; id < telling->steps.count; id++) {
        const ToldStep *step = &telling->steps.items[id];
        names_add(&storyline.step_names, telling_word(telling, step->name));
        if (step->status < STEP_DONE) {
            unended[count++] = (uint64_t)step->place << 32 | id;
        }
    }
    qsort(unended, count, sizeof *unended, array_compare_u64);
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&storyline.steps,
                   read_step(arcs, telling, (uint32_t)unended[i], &storyline.arena));
    }
    storyline_list_named(&storyline);
    precedence_settle(&storyline, !telling->plan.has_been_made);
    return storyline;
}

static void mark(Arcs *arcs, Telling *telling, ToldStep *step, StepChange change, const char *why)
{
    step->change = change;
    step->change_serial = telling->plan.serial + 1;
    step->reason = text_pool_add(&telling->words, why);
    arcs->version++;
}

// An event's first effect is taken to be what it is for.
static bool explain_done(const Scene *scene, const Telling *telling, const ToldStep *step,
                         Text *why)
{
    Cast cast;
    telling_cast(telling, scene, step, step->given, &cast);
    Supposition settled = {.trust = TRUST_NONE};
    Reading reading = {scene, cast.slots, cast.members, .supposition = &settled};
    const Event *event = &scene->model->events[step->event];
    Literal literal;
    if (event->post_count == 0 || !effect_as_literal(event->post, &literal) ||
        cast_open_roles(&cast)) {
        return false;
    }
    Clause clause = {&literal, 1, literal_slots(&literal)};
    if (!evaluate_clause(&reading, &clause)) {
        return false;
    }
    text_printf(why, "`");
    explain_clause(why, &reading, cast.tree, &clause);
    text_printf(why, "` is true already");
    return true;
}

static void drop(Arcs *arcs, Telling *telling, ToldStep *step, Text *boon)
{
    const RepairHead *repair = &telling->repair.head;
    Text why = {0};
    if (explain_done(arcs->scheduler->scene, telling, step, &why)) {
        text_printf(boon, "%s", boon->count ? "" : text_string(&why));
    } else if (repair->broken_step == telling_step_number(telling, step)) {
        text_printf(&why, "%s", repair->cause + repair->cause_start);
    } else if (waivers_impasse(&telling->repair.waivers)) {
        text_printf(&why, "it is no use while the story is blocked");
    } else {
        text_printf(&why, "the plan has no more use for it");
    }
    mark(arcs, telling, step, CHANGE_DROPPED, text_string(&why));
    step_set_status(arcs, telling, step, STEP_DROPPED, NULL);
    if (step->run != NONE) {
        scheduler_stop(arcs->scheduler, step->run, OUTCOME_STOPPED);
    }
    ARRAY_FREE(&why);
}

static bool has_new_pick(const Picks *old, const Picks *picks)
{
    for (uint32_t i = 0; i < picks->count; i++) {
        bool is_old = false;
        for (uint32_t k = 0; k < old->count; k++) {
            is_old |= memcmp(&old->items[k], &picks->items[i], sizeof(Pick)) == 0;
        }
        if (!is_old) {
            return true;
        }
    }
    return false;
}

static void write_cast(Arcs *arcs, Telling *telling, ToldStep *step, const StoryStep *planned)
{
    bool is_recast = planned->is_firm && has_new_pick(&step->picks, &planned->picks);
    bool is_bound_anew = is_recast || (planned->is_firm && !step->is_firm);
    if (is_recast && step->is_firm && step->change_serial <= telling->plan.serial) {
        mark(arcs, telling, step, CHANGE_RECAST, planned->reason);
    }
    if (is_bound_anew || (step->is_firm && !planned->is_firm)) {
        step_recall(arcs, telling, step);
    }
    for (uint32_t i = 0; is_bound_anew && i < planned->picks.count; i++) {
        telling_bill(telling, arcs->scheduler, planned->picks.items[i].object);
    }
    step->picks = planned->picks;
    step->is_firm = planned->is_firm;
}

static uint32_t add(Arcs *arcs, Telling *telling, const StoryStep *planned)
{
    telling_add_step(telling, arcs->scheduler,
                     &(Step){planned->name, .order = planned->order, .beat = planned->beat,
                             .patience_ticks = telling->head.patience_ticks});
    ToldStep *step = &telling->steps.items[telling->steps.count - 1];
    step->is_planned = true;
    mark(arcs, telling, step, CHANGE_ADDED, planned->reason);
    return telling->steps.count - 1;
}

static void write_order(Arcs *arcs, Telling *telling, const Storyline *storyline,
                        const uint32_t *ids)
{
    telling->waits.count = 0;
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        step->waits = (Stretch){0};
    }
    for (uint32_t place = 0; place < storyline->steps.count; place++) {
        const StoryStep *planned = &storyline->steps.items[place];
        ToldStep *step = &telling->steps.items[ids[place]];
        step->place = place;
        // One that has begun stays in the beat in which viewers saw it begin.
        if (step->beat != planned->beat && (step->run == NONE || planned->beat < step->beat)) {
            step->beat = planned->beat;
            arcs->version++;
        }
        step->waits = (Stretch){telling->waits.count, planned->waits.count};
        for (uint32_t i = 0; i < planned->waits.count; i++) {
            ARRAY_PUSH(&telling->waits, ids[planned->waits.ids[i]]);
        }
        if (planned->waits.count > 0) {
            step_recall(arcs, telling, step);
        }
    }
}

static void drop_unkept(Arcs *arcs, Telling *telling, const Storyline *storyline, Text *boon)
{
    bool *is_kept = MEMORY_NEW(bool, telling->steps.count);
    ARRAY_EACH (const StoryStep, planned, &storyline->steps) {
        if (planned->id != NONE) {
            is_kept[planned->id] = true;
        }
    }
    for (uint32_t id = 0; id < telling->steps.count; id++) {
        if (telling->steps.items[id].status < STEP_DONE && !is_kept[id]) {
            drop(arcs, telling, &telling->steps.items[id], boon);
        }
    }
    free(is_kept);
}

bool rewrite_write(Arcs *arcs, Telling *telling, const Storyline *storyline, Text *boon)
{
    drop_unkept(arcs, telling, storyline, boon);
    uint32_t *ids = MEMORY_NEW(uint32_t, storyline->steps.count);
    ARRAY_EACH (const StoryStep, planned, &storyline->steps) {
        uint32_t id = planned->id == NONE ? add(arcs, telling, planned) : planned->id;
        ids[planned - storyline->steps.items] = id;
        if (!planned->is_under_way) {
            write_cast(arcs, telling, &telling->steps.items[id], planned);
        }
    }
    write_order(arcs, telling, storyline, ids);
    free(ids);
    agenda_forget(&telling->agenda);
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        if (step->change_serial > telling->plan.serial) {
            return true;
        }
    }
    return false;
}
