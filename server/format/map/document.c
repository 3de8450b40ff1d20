#include "format/map/document.h"

#include "format/json/encoding.h"
#include "format/map/tmx.h"

bool map_document_read(const char *file, const char *bytes, size_t size, Census *census,
                       Document *document, Faults *faults)
{
    Text text = {0};
    bool is_xml = !encoding_decode(bytes, size, &text) &&
                  text_string(&text)[strspn(text_string(&text), " \t\r\n")] == '<';
    bool is_read = is_xml ? tmx_read(file, text.items, text.count, document, faults)
                          : document_read_counted(file, bytes, size, census, document, faults);
    ARRAY_FREE(&text);
    return is_read;
}

void map_document_locate(const Document *document, Faults *faults, uint32_t first)
{
    (document->text ? document_locate : tmx_locate)(document, faults, first);
}
