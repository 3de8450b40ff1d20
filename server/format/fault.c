#include "format/fault.h"

void faults_push(Faults *faults, Fault fault)
{
    bool is_error = fault.kind != FAULT_WARNING;
    faults->error_count += is_error;
    // However many warnings came before it, a refusal must show a reason.
    bool is_first_error = is_error && faults->error_count == 1;
    if (faults->list.count >= LIMIT_FAULTS && !is_first_error) {
        faults->unlisted_count++;
        return;
    }
    fault.pointer = arena_strdup_optional(&faults->arena, fault.pointer);
    fault.message = arena_strdup(&faults->arena, fault.message);
    fault.file = arena_strdup_optional(&faults->arena, fault.file);
    ARRAY_PUSH(&faults->list, fault);
}

void faults_add(Faults *faults, FaultKind kind, const char *pointer, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    faults_push(faults, (Fault){kind, pointer, text_string(&message), .offset = NONE});
    ARRAY_FREE(&message);
}

bool faults_mention(const Faults *faults, FaultKind kind, const char *pointer)
{
    // Once faults are only counted, the search would be wasted.
    for (uint32_t i = 0; !faults->unlisted_count && i < faults->list.count; i++) {
        const Fault *fault = &faults->list.items[i];
        if (fault->kind == kind && strcmp(fault->pointer, pointer) == 0) {
            return true;
        }
    }
    return false;
}

bool faults_are_unknown_names(const Faults *faults)
{
    ARRAY_EACH (const Fault, fault, &faults->list) {
        if (fault->kind == FAULT_MALFORMED) {
            return false;
        }
    }
    return faults->error_count > 0;
}

void fault_describe(const Fault *fault, Text *text)
{
    if (fault->file) {
        text_append_escaped(text, fault->file);
        text_printf(text, ":%u:%u: ", fault->line, fault->column);
    }
    if (fault->pointer) {
        text_append_escaped(text, fault->pointer[0] ? fault->pointer : "/");
        text_printf(text, ": ");
    }
    text_printf(text, "%s", fault->kind == FAULT_WARNING ? "warning: " : "");
    text_append_escaped(text, fault->message);
}

void faults_summarise(const Faults *faults, Text *message)
{
    ARRAY_EACH (const Fault, fault, &faults->list) {
        if (fault->kind != FAULT_WARNING) {
            const char *pointer = fault->pointer ? fault->pointer : "";
            text_printf(message, "%s%s%s", pointer, *pointer ? ": " : "", fault->message);
            break;
        }
    }
    if (faults->error_count > 1) {
        text_printf(message, " (and %u more)", faults->error_count - 1);
    }
}

void faults_print(const Faults *faults, FILE *stream)
{
    Text text = {0};
    ARRAY_EACH (const Fault, fault, &faults->list) {
        fault_describe(fault, &text);
        text_printf(&text, "\n");
    }
    if (faults->unlisted_count) {
        text_printf(&text, "and %u more; at most %d are listed\n", faults->unlisted_count,
                    LIMIT_FAULTS);
    }
    (void)fputs(text_string(&text), stream);
    ARRAY_FREE(&text);
}

void faults_free(Faults *faults)
{
    ARRAY_FREE(&faults->list);
    arena_free(&faults->arena);
    *faults = (Faults){0};
}
