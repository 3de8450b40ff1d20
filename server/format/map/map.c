#include "format/map/readers.h"

#include "format/edit/printer.h"
#include "format/map/document.h"
#include "format/map/settle.h"

static void read_site(const Document *document, const MapOptions *options, Census *census,
                      Site *site, Faults *faults)
{
    json_t *root = document->root;
    const char *type = json_string_value(json_object_get(root, "type"));
    bool has_layers = json_object_get(root, "layers");
    if (type ? strcmp(type, "map") == 0 || (has_layers && json_object_get(root, "tilewidth"))
             : has_layers) {
        tiled_read(root, options, census, site, faults);
    } else if (type && document->text && strcmp(type, "tileset") != 0 &&
               strcmp(type, "Topology") != 0) {
        geojson_read(root, options, site, faults);
    } else {
        bool is_osm = json_object_get(root, "elements") || (type && strcmp(type, "osm") == 0);
        faults_add(faults, FAULT_MALFORMED, "", "this is neither GeoJSON nor a Tiled map%s",
                   is_osm ? "; convert OpenStreetMap's own data with `osmium export`" : "");
    }
}

Import map_import(const char *bytes, size_t size, const MapOptions *options, Faults *faults)
{
    // A layer's list of tiles may be of any length.
    Census census = {LIMIT_DOCUMENT_VALUES, .most_elements = NONE};
    Document document;
    if (!map_document_read(options->file, bytes, size, &census, &document, faults)) {
        return (Import){0};
    }
    uint32_t first = faults->list.count;
    Site site = {faults, ""};
    read_site(&document, options, &census, &site, faults);
    json_t *world = faults->error_count == 0 ? settle_site(&site, options, faults) : NULL;
    Import import = {world, site_report(&site)};
    map_document_locate(&document, faults, first);
    site_free(&site);
    document_free(&document);
    return import;
}

Text map_write_world(Import import)
{
    Printer printer = printer_open("");
    printer_add_value(&printer, import.world, 0);
    text_printf(&printer.text, "\n");
    return printer.text;
}

static void tell_counts(const char *title, const json_t *counts, Text *lines)
{
    text_printf(lines, "%s:%s\n", title, json_array_size(counts) ? "" : " nothing");
    for (size_t i = 0; i < json_array_size(counts); i++) {
        const json_t *count = json_array_get(counts, i);
        text_printf(lines, "%8lld %s\n", json_integer_value(json_object_get(count, "count")),
                    json_string_value(json_object_get(count, "what")));
    }
}

void map_tell_report(Import import, Text *lines)
{
    tell_counts("Taken", json_object_get(import.report, "taken"), lines);
    tell_counts("Left out", json_object_get(import.report, "left_out"), lines);
    const json_t *notes = json_object_get(import.report, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        text_printf(lines, "%s\n", json_string_value(json_array_get(notes, i)));
    }
}

void map_release(Import import)
{
    json_decref(import.world);
    json_decref(import.report);
}
