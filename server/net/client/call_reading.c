// From the text of a request to its JSON, and the fields that several ops share.
#include "format/bounds.h"
#include "format/json/field.h"
#include "net/client/call.h"
#include "net/host/bounds.h"

#include <math.h>
#include <string.h>

static bool is_deeper(json_t *json, uint32_t most_depth)
{
    if (!json_is_array(json) && !json_is_object(json)) {
        return false;
    }
    bool is_over = most_depth == 0;
    for (size_t i = 0; !is_over && i < json_array_size(json); i++) {
        is_over = is_deeper(json_array_get(json, i), most_depth - 1);
    }
    for (void *at = json_object_iter(json); !is_over && at; at = json_object_iter_next(json, at)) {
        is_over = is_deeper(json_object_iter_value(at), most_depth - 1);
    }
    return is_over;
}

// A request with a NUL or a huge integer is JSON all the same, and its sender waits for its id.
static json_t *salvage_id(const char *text, size_t size)
{
    json_t *body = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    json_t *id = json_object_get(body, "id");
    double number = json_real_value(id);
    bool is_whole = json_is_real(id) && fabs(number) <= LARGEST_WHOLE && number == floor(number);
    json_t *salvaged =
        is_whole ? json_pack("{s:I}", "id", (json_int_t)number) : json_pack("{s:O*}", "id", id);
    json_decref(body);
    return salvaged;
}

// Unseen by their authors, C clients send a string's terminator, and .NET ones a byte-order mark.
bool call_parse(Call *call, const char *text, size_t size)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t start = size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    size_t end = size;
    while (end > start && text[end - 1] == '\0') {
        end--;
    }
    json_error_t error;
    call->body = json_loadb(text + start, end - start, JSON_DECODE_ANY, &error);
    if (!call->body) {
        call->body = salvage_id(text + start, end - start);
        bool has_more = json_error_code(&error) == json_error_end_of_input_expected;
        call_refuse(call, ERROR_BAD_REQUEST, "the request is not JSON: %s, at byte %zu%s",
                    error.text, start + (size_t)error.position,
                    has_more ? "; a message holds one request" : "");
    } else if (is_deeper(call->body, LIMIT_REQUEST_DEPTH)) {
        call_refuse(call, ERROR_BAD_REQUEST, "a request nests at most %d deep",
                    LIMIT_REQUEST_DEPTH);
    }
    return !call->is_refused;
}

void call_read_credentials(Item *request, Arguments *arguments)
{
    // No fault is reported for a token, since the message would quote it.
    arguments->token = json_string_value(item_get(request, "token")->json);
    arguments->own_name = field_name(item_get(request, "name"));
}
