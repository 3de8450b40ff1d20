// The JSON pushes of a running world.
#pragma once

#include "net/client/message.h"
#include "net/stream/picture.h"

// `cell_texts` has a writer for each cell, which keeps that cell's actors for the next call. Empty
// them all when the picture changes.
Message *pushes_frame(const Picture *picture, Area area, Writer *cell_texts);
Message *pushes_density(const Picture *picture);
// Frees `records`, which has them with commas between.
Message *pushes_trace(uint32_t tick, Writer *records, uint64_t lost_count);
Message *pushes_symbols(const Picture *picture, SymbolId first);
