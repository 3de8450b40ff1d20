#include "format/question.h"

#include "format/compiler.h"
#include "format/report/fragments.h"

static const char *const op_names[] = {[QUESTION_WHY] = "why", [QUESTION_OFFERS] = "offers", NULL};

static void read_why(Compiler *compiler, Item *request, Question *question)
{
    item_is_record(request, OP_FIELDS("op", "object", "event"));
    question->subject =
        compiler_look_up_body(compiler, item_need(request, "object", "\"its name\""));
    question->event = compiler_look_up(compiler, item_get(request, "event"), "event",
                                       &compiler->model->event_names);
}

static void read_offers(Compiler *compiler, Item *request, Question *question)
{
    item_is_record(request, OP_FIELDS("op", "actor", "object"));
    question->subject =
        compiler_look_up_actor(compiler, item_need(request, "actor", "\"their name\""));
    question->object = compiler_look_up_body(compiler, item_get(request, "object"));
}

bool question_compile(const Model *model, json_t *request, Question *question, Faults *faults)
{
    uint32_t earlier_errors = faults->error_count;
    Compiler compiler = {model};
    Source source = {faults, &compiler.scratch};
    Item *root = item_root(&source, request);
    uint32_t kind = field_choice(item_need(root, "op", "\"why\""), "op", op_names, NONE);
    if (kind != NONE) {
        *question = (Question){kind, .object = NONE, .event = NONE};
        (kind == QUESTION_WHY ? read_why : read_offers)(&compiler, root, question);
    }
    compiler_free(&compiler);
    return faults->error_count == earlier_errors;
}

void question_answer(const Question *question, const Sim *sim, Writer *out)
{
    if (question->kind == QUESTION_WHY) {
        report_mind(out, "mind", sim, question->subject, question->event);
    } else {
        report_offers(out, "offers", sim, question->subject, question->object);
    }
}

void question_trace(const Question *question, const Sim *sim, Writer *out)
{
    writer_begin_object(out, NULL);
    fragment_seconds(out, "t", sim_ticks(sim));
    writer_string(out, "kind", op_names[question->kind]);
    writer_string(out, "object", model_object_name(sim_model(sim), question->subject));
    question_answer(question, sim, out);
    writer_end_object(out);
}
