#include "format/edit/printer.h"

#include "format/edit/equality.h"
#include "format/report/writer.h"

enum {
    LINE_BYTES = 100,
    SECTION_DEPTH = 1, // the entries of a section always get a line each
};

Printer printer_open(const char *sample)
{
    static const char two_spaces[] = "  ";
    const char *end = sample + strcspn(sample, "\r\n");
    Printer printer = {.newline = *end != '\r'     ? "\n"
                                  : end[1] == '\n' ? "\r\n"
                                                   : "\r",
                       .indent = {two_spaces, two_spaces + strlen(two_spaces)}};
    for (; *end; end += strcspn(end, "\r\n")) {
        const char *line = end + 1;
        end = line + strspn(line, " \t");
        if (end > line && *end == '"') {
            printer.indent = (Slice){line, end};
            break;
        }
    }
    return printer;
}

void printer_add(Printer *printer, Slice slice)
{
    text_append(&printer->text, slice.start, (size_t)(slice.end - slice.start));
}

static void add_written(Printer *printer, Writer *writer)
{
    text_append(&printer->text, writer->text.items, writer->text.count);
    writer_free(writer);
}

void printer_add_key(Printer *printer, const char *key)
{
    Writer writer = {0};
    writer_string(&writer, NULL, key);
    add_written(printer, &writer);
}

// A line that is longer than any that could fit counts as having no indent.
static uint32_t find_line_start(const Printer *printer)
{
    uint32_t start = printer->text.count;
    while (start > 0 && printer->text.count - start < LINE_BYTES * LINE_BYTES &&
           !strchr("\r\n", printer->text.items[start - 1])) {
        start--;
    }
    return start;
}

Text printer_margin(const Printer *printer)
{
    const char *line = text_string(&printer->text) + find_line_start(printer);
    Text margin = {0};
    text_append(&margin, line, strspn(line, " \t"));
    return margin;
}

void printer_break(Printer *printer, const Text *margin)
{
    text_printf(&printer->text, "%s%s", printer->newline, text_string(margin));
}

// An estimate, which stops once it is beyond a line.
static size_t measure(json_t *value)
{
    enum {
        NUMBER_BYTES = 3,
        PUNCTUATION_BYTES = 2
    };
    size_t bytes =
        json_is_number(value) ? NUMBER_BYTES : json_string_length(value) + PUNCTUATION_BYTES;
    for (void *member = json_object_iter(value); member && bytes <= LINE_BYTES;
         member = json_object_iter_next(value, member)) {
        bytes += strlen(json_object_iter_key(member)) + strlen("\"\": , ") +
                 measure(json_object_iter_value(member));
    }
    for (size_t i = 0; i < json_array_size(value) && bytes <= LINE_BYTES; i++) {
        bytes += measure(json_array_get(value, i)) + PUNCTUATION_BYTES;
    }
    return bytes;
}

bool printer_fits(const Printer *printer, json_t *value)
{
    return printer->text.count - find_line_start(printer) + measure(value) <= LINE_BYTES;
}

static bool is_one_line(const Printer *printer, json_t *value, uint32_t depth)
{
    if (equality_is_tuple(value) || equality_is_tuple(json_array_get(value, 0))) {
        return true;
    }
    bool has_entries = json_is_object(json_object_iter_value(json_object_iter(value)));
    return depth > (has_entries ? SECTION_DEPTH : 0) && printer_fits(printer, value);
}

void printer_add_value(Printer *printer, json_t *value, uint32_t depth)
{
    size_t count = json_object_size(value) + json_array_size(value);
    if (count == 0) {
        Writer writer = {0};
        writer_json(&writer, NULL, value);
        add_written(printer, &writer);
        return;
    }
    bool has_lines = !is_one_line(printer, value, depth);
    Text margin = has_lines ? printer_margin(printer) : (Text){0};
    text_printf(&printer->text, json_is_array(value) ? "[" : "{");
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        text_printf(&printer->text, "%s", i == 0 ? "" : has_lines ? "," : ", ");
        if (has_lines) {
            printer_break(printer, &margin);
            printer_add(printer, printer->indent);
        }
        if (member) {
            printer_add_key(printer, json_object_iter_key(member));
            text_printf(&printer->text, ": ");
        }
        printer_add_value(
            printer, member ? json_object_iter_value(member) : json_array_get(value, i), depth + 1);
    }
    if (has_lines) {
        printer_break(printer, &margin);
    }
    text_printf(&printer->text, json_is_array(value) ? "]" : "}");
    ARRAY_FREE(&margin);
}
