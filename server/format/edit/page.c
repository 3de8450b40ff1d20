#include "format/edit/page.h"

#include "format/edit/likeness.h"
#include "format/report/writer.h"

enum {
    LINE_BYTES = 100,
    SECTION_DEPTH = 1, // the entries of a section always get a line each
};

Page page_open(const char *sample)
{
    static const char two_spaces[] = "  ";
    const char *end = sample + strcspn(sample, "\r\n");
    Page page = {.newline = *end != '\r'     ? "\n"
                            : end[1] == '\n' ? "\r\n"
                                             : "\r",
                 .indent = {two_spaces, two_spaces + strlen(two_spaces)}};
    for (; *end; end += strcspn(end, "\r\n")) {
        const char *line = end + 1;
        end = line + strspn(line, " \t");
        if (end > line && *end == '"') {
            page.indent = (Stretch){line, end};
            break;
        }
    }
    return page;
}

void page_add(Page *page, Stretch stretch)
{
    text_append(&page->text, stretch.start, (size_t)(stretch.end - stretch.start));
}

static void add_written(Page *page, Writer *writer)
{
    text_append(&page->text, writer->text.items, writer->text.count);
    writer_free(writer);
}

void page_add_key(Page *page, const char *key)
{
    Writer writer = {0};
    writer_string(&writer, NULL, key);
    add_written(page, &writer);
}

// A line that is longer than any that could fit counts as having no indent.
static uint32_t find_line_start(const Page *page)
{
    uint32_t start = page->text.count;
    while (start > 0 && page->text.count - start < LINE_BYTES * LINE_BYTES &&
           !strchr("\r\n", page->text.items[start - 1])) {
        start--;
    }
    return start;
}

Text page_margin(const Page *page)
{
    const char *line = text_string(&page->text) + find_line_start(page);
    Text margin = {0};
    text_append(&margin, line, strspn(line, " \t"));
    return margin;
}

void page_break(Page *page, const Text *margin)
{
    text_printf(&page->text, "%s%s", page->newline, text_string(margin));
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

bool page_fits(const Page *page, json_t *value)
{
    return page->text.count - find_line_start(page) + measure(value) <= LINE_BYTES;
}

static bool is_one_line(const Page *page, json_t *value, uint32_t depth)
{
    if (likeness_is_tuple(value) || likeness_is_tuple(json_array_get(value, 0))) {
        return true;
    }
    bool has_entries = json_is_object(json_object_iter_value(json_object_iter(value)));
    return depth > (has_entries ? SECTION_DEPTH : 0) && page_fits(page, value);
}

void page_add_value(Page *page, json_t *value, uint32_t depth)
{
    size_t count = json_object_size(value) + json_array_size(value);
    if (count == 0) {
        Writer writer = {0};
        writer_json(&writer, NULL, value);
        add_written(page, &writer);
        return;
    }
    bool has_lines = !is_one_line(page, value, depth);
    Text margin = has_lines ? page_margin(page) : (Text){0};
    text_printf(&page->text, json_is_array(value) ? "[" : "{");
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        text_printf(&page->text, "%s", i == 0 ? "" : has_lines ? "," : ", ");
        if (has_lines) {
            page_break(page, &margin);
            page_add(page, page->indent);
        }
        if (member) {
            page_add_key(page, json_object_iter_key(member));
            text_printf(&page->text, ": ");
        }
        page_add_value(page, member ? json_object_iter_value(member) : json_array_get(value, i),
                       depth + 1);
    }
    if (has_lines) {
        page_break(page, &margin);
    }
    text_printf(&page->text, json_is_array(value) ? "]" : "}");
    ARRAY_FREE(&margin);
}
