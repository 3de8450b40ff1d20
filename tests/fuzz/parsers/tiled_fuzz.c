// A Tiled map as JSON or TMX; and then the files that it may name, as "1", "2" and so on.
#include "maps.h"

static const char *load_part(void *context, const char *path, Text *content)
{
    InputPart part = input_part(context, (uint32_t)strtoul(path, NULL, 10));
    text_append(content, part.bytes, part.size);
    return part.size > 0 ? NULL : "there is no such file";
}

void fuzz(const Input *input)
{
    maps_import(input->items[0], (MapOptions){"map.tmx", load_part, (void *)input, .people = 20,
                                              .tile_m = 1, .solid = "fence"});
}
