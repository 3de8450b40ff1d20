// The model's symbols, and after them the lines of speech that commands have brought.
#pragma once

#include "base/text.h"
#include "model/model.h"

enum {
    SYMBOLS_MOST_ADDED_BYTES = 4 << 20
};

typedef struct {
    const Names *known;
    Text added;
    IdArray starts;
} Symbols;

void symbols_init(Symbols *symbols, const Model *model, Ledger *ledger);

bool symbols_have_room(const Symbols *symbols, size_t bytes);
// Returns NONE for a new text.
SymbolId symbols_find(const Symbols *symbols, const char *text);
SymbolId symbols_add(Symbols *symbols, const char *text);
uint32_t symbols_count(const Symbols *symbols);
const char *symbols_text(const Symbols *symbols, SymbolId symbol);
