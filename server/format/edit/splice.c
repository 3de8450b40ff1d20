#include "format/edit/splice.h"

#include "format/edit/equality.h"
#include "format/edit/parts.h"

// One container, as it is written out again.
typedef struct {
    Printer *printer;
    const TextParts *parts;
    uint32_t depth;
    Text margin;      // of a part that starts a line
    bool has_lines;   // whether the last part did
    bool owes_break;  // the line ends in a comment, or the part that began the next has gone
    uint32_t written; // parts
} Setter;

static void splice_value(Printer *printer, Slice text, json_t *old, json_t *new, uint32_t depth);

static bool holds(Slice slice, char byte)
{
    return slice.start && memchr(slice.start, byte, (size_t)(slice.end - slice.start));
}

static bool has_break(Slice blanks)
{
    return holds(blanks, '\n') || holds(blanks, '\r');
}

static bool has_comment(Slice blanks)
{
    return holds(blanks, '/');
}

// Where the spaces at its end begin.
static const char *trim(Slice blanks, const char *spaces)
{
    while (blanks.end > blanks.start && strchr(spaces, blanks.end[-1])) {
        blanks.end--;
    }
    return blanks.end;
}

static void add_blanks(Setter *setter, Slice blanks)
{
    if (setter->owes_break && !(blanks.end > blanks.start && strchr("\r\n", *blanks.start))) {
        printer_break(setter->printer, &setter->margin);
        blanks.start = has_break(blanks) || has_comment(blanks) ? blanks.start : blanks.end;
    }
    setter->owes_break = false;
    printer_add(setter->printer, blanks);
}

static void note_margin(Setter *setter, Slice lead)
{
    setter->has_lines = has_break(lead);
    if (setter->has_lines) {
        const char *start = trim(lead, " \t");
        setter->margin.count = 0;
        text_append(&setter->margin, start, (size_t)(lead.end - start));
    }
}

// The comment above it may be a heading for those below, and so it stays.
static void drop_part(Setter *setter, const TextPart *part)
{
    if (has_comment(part->lead)) {
        add_blanks(setter, (Slice){part->lead.start, trim(part->lead, " \t\r\n")});
    }
    setter->owes_break = setter->owes_break || has_comment(part->lead);
}

// The spaces that the author puts before a part in this place of a line.
static Slice usual_lead(const Setter *setter)
{
    static const char space[] = " ";
    Slice lead = setter->written ? setter->parts->second_lead : setter->parts->first_lead;
    bool is_usual = lead.start && !has_break(lead) && !has_comment(lead);
    return is_usual ? lead : (Slice){space, space + (setter->written > 0)};
}

static void add_lead(Setter *setter, const TextPart *part)
{
    bool is_plain = !has_break(part->lead) && !has_comment(part->lead);
    bool was_first = part->lead.start == setter->parts->first_lead.start;
    if (part->old && (!is_plain || was_first == (setter->written == 0))) {
        add_blanks(setter, part->lead);
        return;
    }
    // Entries that are added one by one must not make an endless line.
    bool is_entry = json_is_object(part->new) || (!part->new_key && json_is_string(part->new));
    bool starts_line =
        setter->written ? !part->old && setter->has_lines : has_break(setter->parts->first_lead);
    setter->owes_break = setter->owes_break || starts_line ||
                         (!part->old && is_entry && !printer_fits(setter->printer, part->new));
    add_blanks(setter, usual_lead(setter));
}

static void add_part(Setter *setter, const TextPart *part, bool has_comma)
{
    Printer *printer = setter->printer;
    add_lead(setter, part);
    if (part->new_key) {
        printer_add_key(printer, part->new_key);
    } else if (part->old) {
        printer_add(printer, part->key);
    }
    if (part->old) {
        printer_add(printer, part->colon);
        splice_value(printer, part->value, part->old, part->new, setter->depth + 1);
        printer_add(printer, part->gap);
    } else {
        text_printf(&printer->text, "%s", part->new_key ? ": " : "");
        printer_add_value(printer, part->new, setter->depth + 1);
    }
    text_printf(&printer->text, "%s", has_comma ? "," : "");
    if (part->old) {
        printer_add(printer, part->tail);
    }
    setter->owes_break = has_comment(part->tail);
    setter->written++;
}

static void splice_parts(Printer *printer, Slice text, json_t *old, json_t *new, uint32_t depth)
{
    TextParts parts = parts_read(text.start, old, new);
    Setter setter = {printer, &parts, depth, printer_margin(printer)};
    text_append(&setter.margin, printer->indent.start,
                (size_t)(printer->indent.end - printer->indent.start));
    note_margin(&setter, parts.first_lead);
    text_append(&printer->text, text.start, 1);
    size_t count = json_object_size(new) + json_array_size(new);
    ARRAY_EACH (const TextPart, part, &parts.list) {
        if (part->old) {
            note_margin(&setter, part->lead);
        }
        if (part->new) {
            add_part(&setter, part, setter.written + 1 < count || parts.has_trailing_comma);
        } else {
            drop_part(&setter, part);
        }
    }
    add_blanks(&setter, parts.closing);
    text_append(&printer->text, text.end - 1, 1);
    ARRAY_FREE(&setter.margin);
    ARRAY_FREE(&parts.list);
}

static bool is_worth_keeping(Slice text, json_t *old, json_t *new)
{
    if (json_typeof(old) != json_typeof(new) || !(json_is_object(old) || json_is_array(old))) {
        return false;
    }
    bool has_parts = json_object_size(old) + json_array_size(old) > 0 &&
                     json_object_size(new) + json_array_size(new) > 0;
    return has_parts || has_comment(text);
}

static void splice_value(Printer *printer, Slice text, json_t *old, json_t *new, uint32_t depth)
{
    if (equality_holds(old, new)) {
        printer_add(printer, text);
    } else if (is_worth_keeping(text, old, new)) {
        splice_parts(printer, text, old, new, depth);
    } else {
        printer_add_value(printer, new, depth);
    }
}

Text splice_text(const char *text, json_t *old, json_t *new)
{
    Printer printer = printer_open(text);
    Slice value = {parts_skip_blanks(text)};
    value.end = parts_skip_value(value.start);
    printer_add(&printer, (Slice){text, value.start});
    splice_value(&printer, value, old, new, 0);
    text_printf(&printer.text, "%s", value.end);
    return printer.text;
}
