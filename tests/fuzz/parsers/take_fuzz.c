// The file of a take. Since few changes get past its checksums, it may also come unpacked, in two
// parts for each chunk: a byte each for its kind, first tick and last tick; and its content.
#include "expect.h"
#include "input.h"

#include "format/take/extract.h"
#include "format/take/notes.h"

static Text pack(const Input *input)
{
    Text file = {0};
    chunk_write_prologue(&file);
    for (uint32_t i = 0; i + 1 < input->count; i += 2) {
        const uint8_t *head = (uint8_t *)input->items[i].bytes;
        Text content = {input->items[i + 1].bytes, (uint32_t)input->items[i + 1].size};
        if (input->items[i].size >= 3) {
            chunk_write(&file, head[0] % CHUNK_UNKNOWN, (TickSpan){head[1], head[2]}, &content);
        }
    }
    return file;
}

static void extract_all(Bytes chunks, TakePart part, json_t *hidden)
{
    Extract extract = {part, json_incref(hidden), chunks};
    Text out = {0};
    Text why = {0};
    bool is_sound = true;
    while (is_sound && !extract_is_hungry(&extract)) {
        out.count = 0;
        is_sound = extract_step(&extract, &out, &why);
    }
    EXPECT(is_sound == (why.count == 0), text_string(&why));
    ARRAY_FREE(&why);
    ARRAY_FREE(&out);
    extract_free(&extract);
}

void fuzz(const Input *input)
{
    Text packed = pack(input);
    InputPart whole = input->items[0];
    Bytes rest =
        input->count == 1 ? (Bytes){(uint8_t *)whole.bytes, whole.size} : bytes_of(&packed);
    Text why = {0};
    json_t *hidden = NULL;
    if (chunk_read_prologue(&rest, &why)) {
        // A stored take is extracted whatever its notes are.
        hidden = notes_find_hidden(rest, &why);
        extract_all(rest, PART_TRACKS, hidden);
        extract_all(rest, PART_TRACE, hidden);
    }
    EXPECT(!hidden == (why.count > 0), text_string(&why));
    json_decref(hidden);
    ARRAY_FREE(&why);
    ARRAY_FREE(&packed);
}
