#include "cli/input.h"
#include "cli/output.h"
#include "format/map/map.h"
#include "net/host/file.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

// Only plain files, so that a map cannot make it wait on a pipe or a device.
static const char *load_beside(void *context, const char *path, Text *content)
{
    const char *map = context;
    const char *slash = path[0] == '/' ? NULL : strrchr(map, '/');
    Text whole = {0};
    text_printf(&whole, "%.*s%s", slash ? (int)(slash + 1 - map) : 0, map, path);
    struct stat status;
    bool is_special = stat(whole.items, &status) == 0 && !S_ISREG(status.st_mode);
    int error = is_special ? 0 : file_read(whole.items, content);
    ARRAY_FREE(&whole);
    return is_special ? "it is not a plain file" : error ? strerror(error) : NULL;
}

static bool read_area(const Invocation *invocation, MapOptions *options)
{
    const char *text = cli_flag(invocation, "--area");
    double *area = options->area;
    options->has_area = text;
    bool is_sound = true;
    for (size_t i = 0; text && is_sound && i < COUNT_OF(options->area); i++) {
        char *end = NULL;
        area[i] = strtod(text, &end);
        is_sound = end != text && isfinite(area[i]) &&
                   *end == (i + 1 < COUNT_OF(options->area) ? ',' : '\0');
        text = end + 1;
    }
    if (options->has_area && !(is_sound && area[0] < area[2] && area[1] < area[3])) {
        cli_misuse(&cli_import,
                   "--area takes WEST,SOUTH,EAST,NORTH, as in 24.95,60.168,24.955,60.171");
        return false;
    }
    return true;
}

// A world that is there already may have someone's work in it.
static bool set_aside(const char *path, const Text *world)
{
    Text old = {0};
    struct stat status;
    bool is_precious = !cli_is_standard_stream(path) && stat(path, &status) == 0 &&
                       S_ISREG(status.st_mode) && status.st_size > 0 &&
                       (file_read(path, &old) != 0 || strcmp(text_string(&old), world->items) != 0);
    ARRAY_FREE(&old);
    if (!is_precious) {
        return true;
    }
    Text kept = {0};
    text_printf(&kept, "%s.old", path);
    for (uint32_t number = 2; access(kept.items, F_OK) == 0; number++) {
        kept.count = 0;
        text_printf(&kept, "%s.old%u", path, number);
    }
    bool is_kept = rename(path, kept.items) == 0;
    if (is_kept) {
        cli_complain("%s is replaced whole; what it held is now in %s", path, kept.items);
    } else {
        cli_complain("cannot move %s out of the way: %s", path, strerror(errno));
    }
    ARRAY_FREE(&kept);
    return is_kept;
}

static bool write_world(Import imported, const char *path, const char *map)
{
    Text text = map_write_world(imported);
    LoadedWorld loaded;
    Output output = {0};
    bool is_written = load_world(path, text.items, text.count, LOAD_FITTING_THREADS, &loaded) &&
                      output_is_free(path, &map, 1) && set_aside(path, &text) &&
                      output_open(&output, path, NULL, 0);
    if (is_written) {
        output_write(&output, &text);
        is_written = output_close(&output);
    }
    load_free(&loaded);
    ARRAY_FREE(&text);
    return is_written;
}

static bool import_map(const MapOptions *options, const char *path)
{
    Text content = {0};
    Text report = {0};
    Faults faults = {0};
    Import imported = input_read_file(options->file, &content)
                          ? map_import(text_string(&content), content.count, options, &faults)
                          : (Import){0};
    faults_print(&faults, stderr);
    bool is_written = imported.world && write_world(imported, path, options->file);
    if (is_written) {
        map_tell_report(imported, &report);
        fputs(text_string(&report), cli_is_standard_stream(path) ? stderr : stdout);
    }
    map_release(imported);
    faults_free(&faults);
    ARRAY_FREE(&report);
    ARRAY_FREE(&content);
    return is_written;
}

static ExitCode import(const Invocation *invocation)
{
    const char *map = invocation->operands.items[0];
    MapOptions options = {map,         load_beside,
                          (void *)map, .zone = cli_flag(invocation, "--in"),
                          .tile_m = 1, cli_flag(invocation, "--solid")};
    double people = NONE;
    if (!cli_whole(invocation, "--people", 0, LIMIT_OBJECTS, &people) ||
        !cli_number(invocation, "--tile", MAP_LEAST_TILE_M, MAP_MOST_TILE_M, &options.tile_m) ||
        !read_area(invocation, &options)) {
        return EXIT_BAD_USAGE;
    }
    if (!cli_flag(invocation, "-o")) {
        return cli_misuse(&cli_import, "say where the world goes, with -o WORLD.json");
    }
    options.people = (uint32_t)people;
    return import_map(&options, cli_flag(invocation, "-o")) ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_import = {
    .name = "import",
    .operands = "MAP -o WORLD.json",
    .summary = "Make a world, with a crowd in it, from a map",
    .details = "MAP is GeoJSON, or a Tiled map as JSON or TMX. It prints what it took and what it\n"
               "left out. A file that is at WORLD.json already is kept as WORLD.json.old.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {"-o", "FILE", "Write the world here; - is standard output."},
            {"--people", "N",
             "How many to put in it. By default one for 30 square\nmetres, up to 1000."},
            {"--in", "ZONE", "Put them all in this square, park or other zone."},
            {"--area", "W,S,E,N", "GeoJSON: take only this part, in the map's coordinates."},
            {"--tile", "METRES", "Tiled: the side of a tile. By default 1."},
            {"--solid", "NAME", "Tiled: a layer, class or property that blocks the way."},
        },
    .run = import,
};
