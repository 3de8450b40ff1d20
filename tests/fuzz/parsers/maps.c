#include "maps.h"

#include "expect.h"
#include "format/world_file.h"

static void expect_loads(Import import)
{
    Text file = map_write_world(import);
    Faults faults = {0};
    Model *model = world_load("world.json", file.items, file.count, &faults);
    Text why = {0};
    faults_summarise(&faults, &why);
    EXPECT(model, text_string(&why));
    ARRAY_FREE(&why);
    model_free(model);
    faults_free(&faults);
    ARRAY_FREE(&file);
}

void maps_import(InputPart map, MapOptions options)
{
    Faults faults = {0};
    Import import = map_import(map.bytes, map.size, &options, &faults);
    expect_file_faults(&faults, !import.world);
    if (import.world) {
        Text report = {0};
        map_tell_report(import, &report);
        ARRAY_FREE(&report);
        expect_loads(import);
    }
    map_release(import);
    faults_free(&faults);
}
