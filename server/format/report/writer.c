#include "format/report/writer.h"

#include "format/report/decimal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void append(Writer *writer, const char *text)
{
    text_append(&writer->text, text, strlen(text));
}

// The length of the character at `bytes`, or 0 if it cannot stand in a JSON string as it is.
static size_t plain_length(const unsigned char *bytes)
{
    unsigned char lead = bytes[0];
    if (lead < 0x80) {
        return lead >= ' ' && lead != '"' && lead != '\\';
    }
    if (lead < 0xc2 || lead > 0xf4) {
        return 0;
    }
    size_t length = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = (code << 6) | (bytes[i] & 0x3fU);
    }
    static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_of_length[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

static void append_escape(Writer *writer, unsigned char byte)
{
    if (byte == '"' || byte == '\\') {
        text_printf(&writer->text, "\\%c", byte);
    } else {
        text_printf(&writer->text, "\\u%04x", byte < ' ' ? byte : 0xfffdU);
    }
}

static void append_quoted(Writer *writer, const char *value)
{
    const unsigned char *rest = (const unsigned char *)value;
    append(writer, "\"");
    while (*rest) {
        const unsigned char *plain = rest;
        for (size_t length = plain_length(rest); length > 0; length = plain_length(rest)) {
            rest += length;
        }
        text_append(&writer->text, (const char *)plain, (size_t)(rest - plain));
        if (*rest) {
            append_escape(writer, *rest++);
        }
    }
    append(writer, "\"");
}

static void begin_value(Writer *writer, const char *key)
{
    if (writer->needs_comma) {
        append(writer, ",");
    }
    if (key) {
        append_quoted(writer, key);
        append(writer, ":");
    }
    writer->needs_comma = true;
}

void writer_raw(Writer *writer, const char *key, const char *json)
{
    begin_value(writer, key);
    append(writer, json ? json : "null");
}

void writer_begin_object(Writer *writer, const char *key)
{
    writer_raw(writer, key, "{");
    writer->needs_comma = false;
}

void writer_end_object(Writer *writer)
{
    append(writer, "}");
    writer->needs_comma = true;
}

void writer_begin_list(Writer *writer, const char *key)
{
    writer_raw(writer, key, "[");
    writer->needs_comma = false;
}

void writer_end_list(Writer *writer)
{
    append(writer, "]");
    writer->needs_comma = true;
}

void writer_string(Writer *writer, const char *key, const char *value)
{
    if (!value) {
        writer_raw(writer, key, NULL);
        return;
    }
    begin_value(writer, key);
    append_quoted(writer, value);
}

void writer_optional(Writer *writer, const char *key, const char *value)
{
    if (value) {
        writer_string(writer, key, value);
    }
}

void writer_bool(Writer *writer, const char *key, bool value)
{
    writer_raw(writer, key, value ? "true" : "false");
}

void writer_count(Writer *writer, const char *key, uint64_t value)
{
    begin_value(writer, key);
    text_printf(&writer->text, "%" PRIu64, value);
}

void writer_count_or_null(Writer *writer, const char *key, uint32_t value)
{
    if (value == NONE) {
        writer_raw(writer, key, NULL);
    } else {
        writer_count(writer, key, value);
    }
}

void writer_number(Writer *writer, const char *key, double value)
{
    char digits[32];
    int precision = DBL_DIG;
    do {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
    } while (strtod(digits, NULL) != value && precision++ < DBL_DECIMAL_DIG);
    writer_raw(writer, key, isfinite(value) ? digits : NULL);
}

void writer_json(Writer *writer, const char *key, json_t *json)
{
    const char *name = NULL;
    size_t index = 0;
    json_t *value = NULL;
    if (json_is_object(json)) {
        writer_begin_object(writer, key);
        json_object_foreach (json, name, value) {
            writer_json(writer, name, value);
        }
        writer_end_object(writer);
    } else if (json_is_array(json)) {
        writer_begin_list(writer, key);
        json_array_foreach (json, index, value) {
            writer_json(writer, NULL, value);
        }
        writer_end_list(writer);
    } else if (json_is_number(json)) {
        writer_number(writer, key, json_number_value(json));
    } else if (json_is_boolean(json)) {
        writer_bool(writer, key, json_is_true(json));
    } else {
        writer_string(writer, key, json_string_value(json));
    }
}

void writer_decimal(Writer *writer, const char *key, double value, int places)
{
    if (!isfinite(value)) {
        writer_raw(writer, key, NULL);
        return;
    }
    begin_value(writer, key);
    decimal_append(&writer->text, value, places);
}

void writer_hash(Writer *writer, const char *key, uint64_t hash)
{
    begin_value(writer, key);
    text_printf(&writer->text, "\"%016" PRIx64 "\"", hash);
}

void writer_end_line(Writer *writer)
{
    append(writer, "\n");
    writer->needs_comma = false;
}

void writer_free(Writer *writer)
{
    ARRAY_FREE(&writer->text);
    writer->needs_comma = false;
}
