#include "input.h"

#include "base/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = input_split(data, size);
    fuzz(&input);
    input_free(&input);
    return 0;
}

static const uint8_t *find_divider(const uint8_t *at, const uint8_t *end)
{
    for (; (at = memchr(at, INPUT_DIVIDER[0], (size_t)(end - at))); at++) {
        if ((size_t)(end - at) >= strlen(INPUT_DIVIDER) &&
            memcmp(at, INPUT_DIVIDER, strlen(INPUT_DIVIDER)) == 0) {
            return at;
        }
    }
    return end;
}

Input input_split(const uint8_t *data, size_t size)
{
    Input input = {0};
    for (size_t start = 0; start <= size;) {
        size_t length = (size_t)(find_divider(data + start, data + size) - data) - start;
        ARRAY_PUSH(&input,
                   (InputPart){memcpy(memory_alloc(length, 1), data + start, length), length});
        start += length + strlen(INPUT_DIVIDER);
    }
    return input;
}

InputPart input_part(const Input *input, uint32_t index)
{
    return index < input->count ? input->items[index] : (InputPart){"", 0};
}

void input_free(Input *input)
{
    ARRAY_EACH (InputPart, part, input) {
        free(part->bytes);
    }
    ARRAY_FREE(input);
}

json_t *input_parse(InputPart part)
{
    return json_loadb(part.bytes, part.size, 0, NULL);
}
