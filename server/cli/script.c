#include "cli/script.h"

#include "base/ticks.h"
#include "cli/input.h"
#include "format/json/field.h"
#include "format/request.h"
#include "net/lobby/ops.h"
#include "net/stage/controls.h"

#include <math.h>

// Most multiples of 0.05 are not exact in binary, and must not slip into the next tick.
#define TICK_TOLERANCE 1e-6

static uint32_t first_tick_from(double seconds)
{
    return max_u32(1, (uint32_t)ceil(seconds * TICKS_PER_SECOND - TICK_TOLERANCE));
}

// Whether a run has a use for the op. One that cannot stand in a script is a fault.
static bool is_acted_on(const Op *op, Item *request)
{
    Arguments arguments = {0};
    if (op->read) {
        op->read(request, &arguments);
    }
    if (op->run == controls_reset || arguments.wants_reset) {
        ITEM_FAULT(item_get(request, arguments.wants_reset ? "reset" : "op"),
                   "a script cannot reset its world; make another run instead");
    } else if (op->script_use == SCRIPT_REFUSES) {
        ITEM_FAULT(item_get(request, "op"), "'%s' is for a daemon, not a script", op->name);
    } else if (op->script_use == SCRIPT_IGNORES && !op->is_join) {
        ITEM_WARN(item_get(request, "op"), "'%s' has no effect on a run", op->name);
    }
    return op->script_use == SCRIPT_RUNS || op->script_use == SCRIPT_ASKS;
}

static void read_request(Script *script, uint32_t number, const Model *model, Faults *faults)
{
    json_t *json = script->documents.items[number].root;
    Arena arena = {0};
    Source source = {.faults = faults, .arena = &arena};
    Item *request = item_root(&source, json);
    ErrorCode code;
    const Op *op = ops_find(request, &code);
    if (op && is_acted_on(op, request)) {
        double seconds = field_seconds(item_need(request, "t", "1.5"), 0);
        ScriptCue cue = {first_tick_from(seconds), seconds, number};
        bool is_question = op->script_use == SCRIPT_ASKS;
        if (is_question && question_compile(model, json, &cue.question, faults)) {
            ARRAY_PUSH(&script->questions, cue);
        } else if (!is_question &&
                   request_compile(model, json, &script->arena, &cue.command, faults)) {
            ARRAY_PUSH(&script->commands, cue);
        }
    }
    arena_free(&arena);
}

typedef struct {
    Script *script;
    const Model *model;
} Reader;

static void take_line(void *context, Document line, Faults *faults)
{
    const Reader *reader = context;
    uint32_t first_fault = faults->list.count;
    ARRAY_PUSH(&reader->script->documents, line);
    read_request(reader->script, reader->script->documents.count - 1, reader->model, faults);
    document_locate(&line, faults, first_fault);
}

static int compare_cues(const void *a, const void *b)
{
    const ScriptCue *left = a;
    const ScriptCue *right = b;
    if (left->seconds != right->seconds) {
        return left->seconds < right->seconds ? -1 : 1;
    }
    return array_compare_ids(&left->document, &right->document);
}

// Read line by line, these would give a heap of faults, none of which names the cause.
static const char *wrong_shape_of(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '[') {
        return "is a JSON list";
    }
    bool is_lone_brace = *start == '{' && start[1 + strspn(start + 1, " \t\r")] == '\n';
    return is_lone_brace ? "spreads a request over several lines" : NULL;
}

static bool read_lines(Reader *reader, const char *path, const Text *content, Faults *faults)
{
    const char *text = text_string(content);
    const char *wrong_shape = wrong_shape_of(text);
    if (wrong_shape) {
        cli_complain("%s %s, but a script is JSON Lines: put each request on one line of its own, "
                     "with no brackets or commas between them",
                     path, wrong_shape);
        return false;
    }
    document_read_lines(path, text, content->count, take_line, reader, faults);
    if (reader->script->documents.count == 0 && faults->error_count == 0) {
        cli_complain("warning: the script %s has no requests", path);
    }
    return true;
}

bool script_load(Script *script, const char *path, const Model *model)
{
    Text content = {0};
    Faults faults = {0};
    bool is_read = input_read_file(path, &content) &&
                   read_lines(&(Reader){script, model}, path, &content, &faults);
    ARRAY_SORT(&script->commands, compare_cues);
    ARRAY_SORT(&script->questions, compare_cues);
    bool is_sound = is_read && faults.error_count == 0;
    faults_print(&faults, stderr);
    faults_free(&faults);
    ARRAY_FREE(&content);
    return is_sound;
}

static uint32_t last_tick_of(const Cues *cues)
{
    return cues->count > 0 ? cues->items[cues->count - 1].tick : 0;
}

uint32_t script_last_tick(const Script *script)
{
    return max_u32(last_tick_of(&script->commands), last_tick_of(&script->questions));
}

void script_report_refusal(const Script *script, const ScriptCue *cue, const char *why)
{
    Faults faults = {0};
    faults_add(&faults, FAULT_WARNING, "", "refused at %g s: %s", ticks_to_seconds(cue->tick), why);
    document_locate(&script->documents.items[cue->document], &faults, 0);
    faults_print(&faults, stderr);
    faults_free(&faults);
}

void script_free(Script *script)
{
    ARRAY_FREE(&script->commands);
    ARRAY_FREE(&script->questions);
    documents_free(&script->documents);
    arena_free(&script->arena);
}
