#include "net/lobby/importing.h"

#include "format/document.h"
#include "format/edit/patch.h"
#include "format/json/field.h"
#include "format/map/graft.h"
#include "net/client/op.h"
#include "net/desk/proposal.h"
#include "net/host/bounds.h"
#include "net/lobby/errand.h"

enum {
    MOST_PATH_BYTES = 4096
};

static const char *read_file_name(const Item *record)
{
    return field_string(item_need(record, "file", "\"square.geojson\""), "the name of a file",
                        MOST_PATH_BYTES);
}

void importing_read_attach(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "file", "text", "append"));
    arguments->path = read_file_name(request);
    arguments->text = field_string(item_need(request, "text", "\"<map ...\""),
                                   "the file's text, as one string", LIMIT_REQUEST_BYTES);
    arguments->wants_append = field_flag(item_get(request, "append"), false);
}

static void read_area(const Item *item, MapOptions *options)
{
    double *area = options->area;
    options->has_area = item->json != NULL;
    bool is_read = options->has_area &&
                   json_unpack(item->json, "[FFFF!]", area, area + 1, area + 2, area + 3) == 0;
    if (options->has_area && !(is_read && area[0] < area[2] && area[1] < area[3])) {
        ITEM_FAULT(item, "an area is west, south, east and north, as in [24.95, 60.168, 24.955, "
                         "60.171]");
    }
}

void importing_read_options(Item *map, Arguments *arguments)
{
    if (!map->json ||
        !item_is_record(map, WORDS("file", "people", "in", "area", "tile", "solid"))) {
        return;
    }
    MapOptions *options = &arguments->map;
    options->file = read_file_name(map);
    options->people = field_whole(item_get(map, "people"), (Range){0, LIMIT_OBJECTS}, NONE);
    options->zone = field_name(item_get(map, "in"));
    options->tile_m =
        field_number(item_get(map, "tile"), (Range){MAP_LEAST_TILE_M, MAP_MOST_TILE_M}, 1);
    options->solid = field_name(item_get(map, "solid"));
    read_area(item_get(map, "area"), options);
}

void importing_read_preview(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "map"));
    importing_read_options(item_need(request, "map", "{\"file\": \"square.geojson\"}"), arguments);
}

void importing_read_replace(Item *request, Arguments *arguments)
{
    importing_read_preview(request, arguments);
    arguments->rev = NO_REV;
}

void importing_attach(Lobby *lobby, Call *call)
{
    (void)lobby;
    const Arguments *arguments = &call->arguments;
    if (attachments_add(&call->client->attachments, arguments->path, arguments->text,
                        arguments->wants_append)) {
        call_accept(call);
    } else {
        call_refuse(call, ERROR_LIMIT, "a map and its tilesets are at most %d files and %d MB",
                    LIMIT_ATTACHMENTS, LIMIT_DOCUMENT_BYTES >> 20);
    }
    call_finish(call);
}

static const char *load_attached(void *files, const char *path, Text *content)
{
    const Attachment *file = attachments_find(files, path);
    if (file) {
        text_append(content, text_string(&file->text), file->text.count);
    }
    return file ? NULL : "it was not sent with the map";
}

// With no world, the call is refused.
static Import import_attached(Call *call)
{
    Attachments *files = &call->client->attachments;
    MapOptions options = call->arguments.map;
    options.load = load_attached;
    options.context = files;
    const Attachment *map = attachments_find(files, options.file);
    Faults faults = {0};
    Import import = {0};
    if (map) {
        import = map_import(text_string(&map->text), map->text.count, &options, &faults);
    }
    if (!map) {
        call_refuse(call, ERROR_NOT_FOUND, "no file '%s' is attached; 'attach' it first",
                    options.file);
    } else if (!import.world) {
        call_refuse_for_faults(call, ERROR_INVALID, &faults);
    }
    faults_free(&faults);
    attachments_clear(files);
    return import;
}

static void preview(Database *database, Call *call)
{
    (void)database;
    Import import = import_attached(call);
    if (import.world) {
        Writer *reply = call_accept(call);
        writer_json(reply, "report", import.report);
        if (patch_weigh(import.world, 0) <= LIMIT_LISTED_BYTES) {
            writer_json(reply, "document", import.world);
        }
    }
    map_release(import);
}

void importing_preview(Lobby *lobby, Call *call)
{
    errand_start(lobby, call, preview);
}

void importing_replace_ground(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    Import import = import_attached(call);
    json_t *kept = json_array();
    if (import.world &&
        proposal_make_whole(book, call, graft_map(book->draft.document, import.world, kept), NO_REV,
                            (Manuscript){0})) {
        writer_json(&call->reply, "kept", kept);
    }
    json_decref(kept);
    map_release(import);
}

Text importing_write_world(Call *call)
{
    Import import = import_attached(call);
    Text text = import.world ? map_write_world(import) : (Text){0};
    map_release(import);
    return text;
}
