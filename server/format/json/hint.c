#include "format/json/hint.h"

#include "format/json/encoding.h"

enum {
    MOST_SLIPS = 4,
    GREAT_WORK = 100000000, // pairs of letters
    FEW_NAMES = 2000,
};

// Latin, Greek and Cyrillic. The C library's answer would depend on the locale.
static uint32_t lower_case(uint32_t letter)
{
    bool is_upper = (letter >= 'A' && letter <= 'Z') || (letter >= 0xc0 && letter <= 0xde) ||
                    (letter >= 0x391 && letter <= 0x3a9) || (letter >= 0x410 && letter <= 0x42f);
    return is_upper ? letter + 0x20 : letter;
}

// Leaves out accents that are characters of their own, and notes that there were some.
static uint32_t spell(const char *name, uint32_t *letters, bool *has_loose_accents)
{
    uint32_t length = 0;
    while (*name && length < HINT_LETTERS) {
        uint32_t letter = (unsigned char)*name++;
        letter &= letter < 0x80 ? 0x7f : 0x1f;
        for (; !encoding_starts_character(*name); name++) {
            letter = letter << 6 | ((unsigned char)*name & 0x3f);
        }
        if (letter >= 0x300 && letter <= 0x36f) {
            *has_loose_accents = true;
        } else {
            letters[length++] = lower_case(letter);
        }
    }
    return length;
}

// Insertions, deletions, changes and swaps of neighbours. Gives up at the best distance so far.
static uint32_t measure(const Hint *hint, const uint32_t *letters, uint32_t length)
{
    uint32_t rows[3][HINT_LETTERS + 1];
    for (uint32_t j = 0; j <= hint->length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i - 1) % 3];
        uint32_t least = row[0] = i;
        for (uint32_t j = 1; j <= hint->length; j++) {
            row[j] = min_u32(above[j], row[j - 1]) + 1;
            row[j] = min_u32(row[j], above[j - 1] + (letters[i - 1] != hint->letters[j - 1]));
            if (i > 1 && j > 1 && letters[i - 1] == hint->letters[j - 2] &&
                letters[i - 2] == hint->letters[j - 1]) {
                row[j] = min_u32(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            least = min_u32(least, row[j]);
        }
        *hint->work += hint->length;
        if (least >= hint->distance) {
            return least;
        }
    }
    return rows[length % 3][hint->length];
}

Hint hint_start(const char *word, uint64_t *work)
{
    Hint hint = {.distance = NONE};
    hint.work = work;
    hint.length = spell(word, hint.letters, &hint.has_loose_accents);
    return hint;
}

void hint_offer(Hint *hint, const char *name)
{
    if (!hint->work) {
        return;
    }
    if (hint->offered_count < HINT_LISTED) {
        hint->listed[hint->offered_count] = name;
    }
    hint->offered_count++;
    uint32_t letters[HINT_LETTERS];
    uint32_t length = spell(name, letters, &(bool){false});
    *hint->work += length + 1;
    if (max_u32(length, hint->length) - min_u32(length, hint->length) >= hint->distance) {
        return;
    }
    uint32_t distance = measure(hint, letters, length);
    if (distance < hint->distance) {
        hint->distance = distance;
        hint->nearest = name;
    }
}

void hint_offer_names(Hint *hint, const Names *names)
{
    for (uint32_t i = 0;
         hint->work && i < names_count(names) && (i < FEW_NAMES || *hint->work < GREAT_WORK); i++) {
        hint_offer(hint, names_get(names, i));
    }
}

void hint_offer_words(Hint *hint, const char *const *words)
{
    for (; *words; words++) {
        hint_offer(hint, *words);
    }
}

bool hint_is_close(const Hint *hint)
{
    return hint->distance <= min_u32(max_u32((hint->length + 1) / 3, 1), MOST_SLIPS);
}

// An "ë" may be one character or two, and then the names look alike but are not.
static bool may_differ_in_form(const Hint *hint)
{
    uint32_t letters[HINT_LETTERS];
    bool has_loose_accents = false;
    spell(hint->nearest, letters, &has_loose_accents);
    return has_loose_accents != hint->has_loose_accents;
}

void hint_describe(const Hint *hint, Text *text)
{
    if (!hint->nearest) {
        text_printf(text, "; there is none to choose from");
    } else if (hint->distance <= MOST_SLIPS && may_differ_in_form(hint)) {
        text_printf(text,
                    "; did you mean '%s'? One of the two stores its accents as separate "
                    "characters, so copy the name from where it is declared",
                    hint->nearest);
    } else if (hint_is_close(hint)) {
        text_printf(text, "; did you mean '%s'?", hint->nearest);
    } else if (hint->offered_count > HINT_LISTED) {
        text_printf(text, "; the nearest is '%s'", hint->nearest);
    } else {
        for (uint32_t i = 0; i < hint->offered_count; i++) {
            text_printf(text, "%s '%s'", i ? "," : "; choose from", hint->listed[i]);
        }
    }
}
