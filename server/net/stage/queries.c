#include "net/stage/queries.h"

#include "format/json/field.h"
#include "format/question.h"

void queries_read_status(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "hash"));
    arguments->wants_hash = field_flag(item_get(request, "hash"), false);
}

void queries_read_inspect(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "object"));
    arguments->name = field_name(item_need(request, "object", "\"extra_1\""));
}

CallNeed queries_status(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    if (call->arguments.wants_hash && playback->is_ticking) {
        return CALL_NEEDS_SIM;
    }
    Writer *reply = stage_accept_with_status(stage, playback, call);
    if (call->arguments.wants_hash) {
        writer_hash(reply, "hash", sim_hash(playback_sim(playback)));
    }
    return CALL_NEEDS_NOTHING;
}

CallNeed queries_inspect(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    const Names *names = &playback->model->object_names;
    ObjectId object = names_find(names, call->arguments.name);
    if (object == NONE) {
        call_refuse_unknown(call, "object", names);
    } else if (playback->is_ticking) {
        return CALL_NEEDS_SIM;
    } else {
        report_object(call_accept(call), "object", playback_sim(playback), object);
    }
    return CALL_NEEDS_NOTHING;
}

CallNeed queries_ask(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    Faults faults = {0};
    Question question;
    CallNeed need = CALL_NEEDS_NOTHING;
    if (!question_compile(playback->model, call->body, &question, &faults)) {
        call_refuse_uncompiled(call, &faults);
    } else if (playback->is_ticking) {
        need = CALL_NEEDS_SIM;
    } else {
        Writer *reply = call_accept(call);
        writer_count(reply, "tick", playback->moment.tick);
        question_answer(&question, playback_sim(playback), reply);
    }
    faults_free(&faults);
    return need;
}
