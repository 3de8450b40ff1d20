#include "format/edit/manuscript.h"

#include "format/document.h"
#include "format/edit/equality.h"
#include "format/edit/splice.h"
#include "format/json/encoding.h"
#include "format/json/scanner.h"
#include "format/report/writer.h"

static Manuscript read_with(DocumentReader *read, const char *file, const char *bytes, size_t size,
                            Faults *faults)
{
    uint32_t earlier_errors = faults->error_count;
    Document document = {0};
    Manuscript manuscript = {0};
    if (read(file, bytes, size, &document, faults) && faults->error_count == earlier_errors) {
        Text text = {0};
        encoding_decode(bytes, size, &text);
        manuscript = (Manuscript){json_string_nocheck(text.items), json_incref(document.root)};
        ARRAY_FREE(&text);
    }
    document_free(&document);
    return manuscript;
}

Manuscript manuscript_read(const char *file, const char *bytes, size_t size, Faults *faults)
{
    return read_with(document_read, file, bytes, size, faults);
}

Manuscript manuscript_read_stored(const char *text)
{
    Faults faults = {0};
    Manuscript manuscript = read_with(document_read_again, "", text, strlen(text), &faults);
    faults_free(&faults);
    return manuscript;
}

// Frees the text.
static Manuscript read_own(Text text)
{
    Manuscript manuscript = manuscript_read_stored(text_string(&text));
    ARRAY_FREE(&text);
    return manuscript;
}

Manuscript manuscript_revise(Manuscript manuscript, json_t *root)
{
    if (equality_holds(manuscript.root, root)) {
        return manuscript_hold(manuscript);
    }
    Manuscript revised = read_own(splice_text(manuscript_text(manuscript), manuscript.root, root));
    if (!revised.root) {
        // With its comments and indents it is too long for a file; patch_weigh bounds the rest.
        Writer bare = {0};
        writer_json(&bare, NULL, root);
        revised = read_own(bare.text);
    }
    assert(equality_holds(revised.root, root));
    return revised;
}

Text manuscript_write_strict(Manuscript manuscript, json_t *root)
{
    Text spliced = splice_text(manuscript_text(manuscript), manuscript.root, root);
    Text strict = {0};
    encoding_to_utf8(spliced.items, spliced.count, &strict);
    scanner_make_strict(strict.items);
    strict.count = (uint32_t)strlen(strict.items);
    ARRAY_FREE(&spliced);
    return strict;
}

void manuscript_locate(Manuscript manuscript, const char *file, Faults *faults)
{
    if (faults->list.count > 0) {
        document_locate_in(file, manuscript_text(manuscript), json_string_length(manuscript.text),
                           faults, 0);
    }
}

Manuscript manuscript_hold(Manuscript manuscript)
{
    return (Manuscript){json_incref(manuscript.text), json_incref(manuscript.root)};
}

void manuscript_release(Manuscript manuscript)
{
    json_decref(manuscript.text);
    json_decref(manuscript.root);
}

void manuscript_replace(Manuscript *place, Manuscript manuscript)
{
    manuscript_release(*place);
    *place = manuscript;
}
