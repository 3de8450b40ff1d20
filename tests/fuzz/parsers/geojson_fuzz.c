// GeoJSON; and then, if only a part is wanted, the list of its west, south, east and north.
#include "maps.h"

static const char *load_nothing(void *context, const char *path, Text *content)
{
    (void)context, (void)path, (void)content;
    return "there is no such file";
}

void fuzz(const Input *input)
{
    MapOptions options = {"map.geojson", load_nothing, .people = NONE, .tile_m = 1};
    double *area = options.area;
    json_t *list = input_parse(input_part(input, 1));
    options.has_area = json_unpack(list, "[FFFF]", area, area + 1, area + 2, area + 3) == 0 &&
                       area[0] < area[2] && area[1] < area[3];
    json_decref(list);
    maps_import(input->items[0], options);
}
