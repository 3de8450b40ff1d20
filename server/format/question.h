// The protocol's requests that ask about a world and change nothing.
#pragma once

#include "format/fault.h"
#include "format/report/writer.h"
#include "sim/sim.h"

#include <jansson.h>

typedef enum {
    QUESTION_WHY,
    QUESTION_OFFERS,
} QuestionKind;

typedef struct {
    QuestionKind kind;
    ObjectId subject;
    ObjectId object; // of `offers`; or NONE
    EventId event;   // of `why`; or NONE
} Question;

// As request_compile.
bool question_compile(const Model *model, json_t *request, Question *question, Faults *faults);
// Adds the members of the reply to an open object.
void question_answer(const Question *question, const Sim *sim, Writer *out);
// The same as an object of its own, in the form of a trace line.
void question_trace(const Question *question, const Sim *sim, Writer *out);
