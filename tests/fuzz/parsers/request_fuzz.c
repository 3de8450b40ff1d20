// Requests, as the daemon reads them. Those that direct or question a world go on to the sampler.
#include "expect.h"
#include "input.h"
#include "trial.h"

#include "format/question.h"
#include "format/request.h"
#include "net/lobby/ops.h"

enum {
    TICKS_AFTER_COMMAND = 3
};

// A simulation is made only for input that gets so far.
static Sim *start(Sim **sim)
{
    if (!*sim) {
        *sim = sim_create(trial_sampler()->model, trial_sampler()->terrain, 1, true);
    }
    return *sim;
}

static void serve(Call *call, Sim **sim)
{
    const Model *model = trial_sampler()->model;
    Faults faults = {0};
    Arena arena = {0};
    Command command;
    Question question;
    if (call->op->script_use == SCRIPT_RUNS) {
        bool is_sound = request_compile(model, call->body, &arena, &command, &faults);
        expect_faults(&faults, !is_sound);
        if (is_sound) {
            trial_command(start(sim), &command);
            trial_ticks(*sim, TICKS_AFTER_COMMAND);
        }
    } else if (call->op->script_use == SCRIPT_ASKS) {
        bool is_sound = question_compile(model, call->body, &question, &faults);
        expect_faults(&faults, !is_sound);
        if (is_sound) {
            question_answer(&question, start(sim), call_accept(call));
        }
    }
    if (faults.error_count > 0) {
        call_refuse_uncompiled(call, &faults);
    }
    arena_free(&arena);
    faults_free(&faults);
}

// It is JSON, and a refusal has a message and answers to the request's id.
static void expect_reply(Call *call)
{
    writer_end_object(&call->reply);
    const char *text = call->reply.text.items;
    json_t *reply = json_loads(text, JSON_ALLOW_NUL, NULL);
    json_t *id = json_object_get(call->body, "id");
    json_t *message = json_object_get(json_object_get(reply, "error"), "message");
    EXPECT(json_equal(json_object_get(reply, "re"), id ? id : json_null()), text);
    EXPECT(call->is_refused == (json_string_length(message) > 0), text);
    json_decref(reply);
}

void fuzz(const Input *input)
{
    Sim *sim = NULL;
    ARRAY_EACH (const InputPart, request, input) {
        Call *call = call_create(NULL);
        ops_read(call, request->bytes, request->size);
        if (!call->is_refused) {
            serve(call, &sim);
        }
        if (call->reply.text.count > 0) {
            expect_reply(call);
        }
        call_free(call);
    }
    sim_free(sim);
}
