#include "format/map/tmx.h"

#include "base/memory.h"
#include "format/edit/path.h"

#include <expat.h>
#include <math.h>

#define LINE_KEY "@line"
#define COLUMN_KEY "@column"

enum {
    LIMIT_ELEMENTS = 500000 // but for the tiles of layers
};

typedef struct {
    XML_Parser parser;
    json_t *root;
    ARRAY(json_t *) open; // owned by the root; an element that only wraps others repeats its parent
    Text characters;
    uint32_t element_count;
    bool is_in_data;
    Text problem;
} Converter;

// Where an element goes in its parent.
static const struct {
    const char *element;
    const char *list;
    const char *type;
} places[] = {
    {"tileset", "tilesets"},
    {"layer", "layers", "tilelayer"},
    {"group", "layers", "group"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"object", "objects"},
    {"property", "properties"},
    {"chunk", "chunks"},
    {"tile", "tiles"},
};

static json_t *list_of(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key))) {
        json_object_set_new(parent, key, json_array());
    }
    return json_object_get(parent, key);
}

static json_t *value_of(const char *key, const char *text)
{
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_word = strcmp(key, "name") == 0 || strcmp(key, "type") == 0 ||
                   strcmp(key, "class") == 0 || strcmp(key, "source") == 0;
    return !is_word && end != text && !*end && isfinite(number) ? json_real(number)
                                                                : json_string(text);
}

static json_t *points_of(const char **attributes)
{
    json_t *points = json_array();
    for (; *attributes; attributes += 2) {
        char *at = strcmp(attributes[0], "points") == 0 ? (char *)attributes[1] : "";
        while (strchr(at, ',')) {
            double x = strtod(at, &at);
            double y = strtod(strchr(at, ',') + 1, &at);
            json_array_append_new(points, json_pack("{sf sf}", "x", x, "y", y));
        }
    }
    return points;
}

static void add_attributes(json_t *object, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        json_object_set_new(object, attributes[0], value_of(attributes[0], attributes[1]));
    }
}

static json_t *make_object(Converter *converter, const char **attributes)
{
    json_t *object =
        json_pack("{sI sI}", LINE_KEY, (json_int_t)XML_GetCurrentLineNumber(converter->parser),
                  COLUMN_KEY, (json_int_t)XML_GetCurrentColumnNumber(converter->parser) + 1);
    add_attributes(object, attributes);
    return object;
}

// Returns what takes the element's children.
static json_t *add_element(Converter *converter, json_t *parent, const char *name,
                           const char **attributes)
{
    if (strcmp(name, "properties") == 0 || strcmp(name, "data") == 0) {
        add_attributes(parent, attributes);
        return parent;
    }
    if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0) {
        json_object_set_new(parent, name, points_of(attributes));
        return parent;
    }
    json_t *object = make_object(converter, attributes);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (strcmp(name, places[i].element) == 0) {
            if (places[i].type) {
                json_object_set_new(object, "type", json_string(places[i].type));
            }
            json_array_append_new(list_of(parent, places[i].list), object);
            return object;
        }
    }
    json_array_append_new(list_of(parent, name), object);
    return object;
}

static void refuse(Converter *converter, const char *format, ...) PRINTF_LIKE(2);

static void refuse(Converter *converter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&converter->problem, format, arguments);
    va_end(arguments);
    XML_StopParser(converter->parser, XML_FALSE);
}

// A layer may have millions, so each is kept as a number and not as a record.
static void add_layer_tile(json_t *block, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    json_array_append_new(list_of(block, "tiles"),
                          *attributes ? value_of("gid", attributes[1]) : json_integer(0));
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Converter *converter = context;
    converter->characters.count = 0;
    json_t *object = converter->root ? converter->open.items[converter->open.count - 1] : NULL;
    if (!object) {
        object = converter->root = make_object(converter, attributes);
        json_object_set_new(object, "type", json_string(name));
    } else if (converter->is_in_data && strcmp(name, "tile") == 0) {
        add_layer_tile(object, attributes);
    } else {
        object = add_element(converter, object, name, attributes);
        converter->element_count++;
    }
    converter->is_in_data |= strcmp(name, "data") == 0;
    ARRAY_PUSH(&converter->open, object);
    if (converter->open.count > LIMIT_DOCUMENT_DEPTH) {
        refuse(converter, "elements are nested too deep: the limit is %d", LIMIT_DOCUMENT_DEPTH);
    } else if (converter->element_count > LIMIT_ELEMENTS) {
        refuse(converter, "this is over the limit of %d elements; save the map as JSON",
               LIMIT_ELEMENTS);
    }
}

static void on_end(void *context, const char *name)
{
    Converter *converter = context;
    json_t *object = converter->open.items[--converter->open.count];
    if (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0) {
        json_object_set_new(object, "data", json_string(text_string(&converter->characters)));
    }
    converter->is_in_data &= strcmp(name, "data") != 0;
    converter->characters.count = 0;
}

static void on_characters(void *context, const char *bytes, int length)
{
    text_append(&((Converter *)context)->characters, bytes, (size_t)length);
}

// Tiled writes none, and they can make a small file very large.
static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system, const char *public,
                      const char *notation)
{
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system, (void)public, (void)notation;
    refuse(context, "entities of its own are not supported");
}

// The same goes for these, which would be added to every element of their name.
static void on_attribute_rule(void *context, const char *element, const char *attribute,
                              const char *type, const char *fallback, int is_required)
{
    (void)element, (void)attribute, (void)type, (void)fallback, (void)is_required;
    refuse(context, "declarations of attributes are not supported");
}

static const char *explain(Converter *converter, const char *bytes, size_t size)
{
    enum XML_Error error = XML_GetErrorCode(converter->parser);
    size_t offset = (size_t)XML_GetCurrentByteIndex(converter->parser);
    if (error == XML_ERROR_INVALID_TOKEN && offset < size && (bytes[offset] & 0x80)) {
        return "a character that is out of place or not UTF-8; save the file as UTF-8, with "
               "straight quotes";
    }
    return converter->problem.count ? converter->problem.items : XML_ErrorString(error);
}

bool tmx_read(const char *file, const char *bytes, size_t size, Document *document, Faults *faults)
{
    Converter converter = {XML_ParserCreate("UTF-8")};
    XML_Parser parser = converter.parser;
    XML_SetUserData(parser, &converter);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_characters);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetAttlistDeclHandler(parser, on_attribute_rule);
    bool is_read = XML_Parse(parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (is_read) {
        *document = (Document){converter.root, memory_strdup(file)};
    } else {
        const char *problem = explain(&converter, bytes, size);
        faults_push(faults, (Fault){FAULT_MALFORMED, NULL, problem, .offset = NONE, file,
                                    (uint32_t)XML_GetCurrentLineNumber(parser),
                                    (uint32_t)XML_GetCurrentColumnNumber(parser) + 1});
        json_decref(converter.root);
    }
    XML_ParserFree(parser);
    ARRAY_FREE(&converter.open);
    ARRAY_FREE(&converter.characters);
    ARRAY_FREE(&converter.problem);
    return is_read;
}

void tmx_locate(const Document *document, Faults *faults, uint32_t first)
{
    for (uint32_t i = first; i < faults->list.count; i++) {
        Fault *fault = &faults->list.items[i];
        json_t *path = path_parse(fault->pointer);
        json_t *value = document->root;
        for (size_t depth = 0; value; value = path_enter(value, json_array_get(path, depth++))) {
            if (json_object_get(value, LINE_KEY)) {
                fault->line = (uint32_t)json_integer_value(json_object_get(value, LINE_KEY));
                fault->column = (uint32_t)json_integer_value(json_object_get(value, COLUMN_KEY));
            }
            if (depth == json_array_size(path)) {
                break;
            }
        }
        json_decref(path);
        fault->file = arena_strdup(&faults->arena, document->file);
        fault->pointer = NULL;
    }
}
