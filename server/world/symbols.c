#include "world/symbols.h"

#include <string.h>

// Charged for each text, so that the bound on bytes also bounds the search through them.
enum {
    OVERHEAD_BYTES = 64
};

void symbols_init(Symbols *symbols, const Model *model, Ledger *ledger)
{
    symbols->known = &model->symbols;
    LEDGER_ARRAY(ledger, &symbols->added);
    LEDGER_ARRAY(ledger, &symbols->starts);
}

bool symbols_have_room(const Symbols *symbols, size_t bytes)
{
    size_t used = symbols->added.count + (size_t)symbols->starts.count * OVERHEAD_BYTES;
    return bytes == 0 || used + bytes <= SYMBOLS_MOST_ADDED_BYTES;
}

SymbolId symbols_find(const Symbols *symbols, const char *text)
{
    SymbolId symbol = names_find(symbols->known, text);
    for (uint32_t i = 0; symbol == NONE && i < symbols->starts.count; i++) {
        if (strcmp(symbols->added.items + symbols->starts.items[i], text) == 0) {
            symbol = names_count(symbols->known) + i;
        }
    }
    return symbol;
}

SymbolId symbols_add(Symbols *symbols, const char *text)
{
    SymbolId symbol = symbols_find(symbols, text);
    if (symbol != NONE) {
        return symbol;
    }
    ARRAY_PUSH(&symbols->starts, text_pool_add(&symbols->added, text));
    return symbols_count(symbols) - 1;
}

uint32_t symbols_count(const Symbols *symbols)
{
    return names_count(symbols->known) + symbols->starts.count;
}

const char *symbols_text(const Symbols *symbols, SymbolId symbol)
{
    uint32_t known_count = names_count(symbols->known);
    if (symbol < known_count) {
        return names_get(symbols->known, symbol);
    }
    return symbols->added.items + symbols->starts.items[symbol - known_count];
}
