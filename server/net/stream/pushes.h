// The JSON pushes that are made from a picture.
#pragma once

#include "net/message.h"
#include "net/stream/picture.h"

// `cell_texts` has a writer for each cell, which keeps that cell's actors for the next call. Empty
// them all when the picture changes.
Message *pushes_frame(const Picture *picture, Area area, Writer *cell_texts);
Message *pushes_density(const Picture *picture);
Message *pushes_symbols(const Picture *picture, SymbolId first);
