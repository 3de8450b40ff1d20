// The protocol's requests, as one table.
#pragma once

#include "net/client/op.h"

// The op that a request names. Else NULL, with a fault and its `code`.
const Op *ops_find(Item *request, ErrorCode *code);

// Fills in a new call from the text of a request, or refuses it.
void ops_read(Call *call, const char *text, size_t size);
