#include "net/desk/intake.h"

#include "format/edit/change.h"
#include "format/edit/merge.h"
#include "format/json/encoding.h"
#include "net/desk/conflicts.h"
#include "net/desk/disk.h"
#include "net/host/file.h"
#include "net/host/log.h"

#include <errno.h>

static const char *name_in(const char *path)
{
    return strrchr(path, '/') + 1;
}

static bool holds(const char *path, const Text *bytes)
{
    Text held = {0};
    bool is_same = disk_stamp(path).st_size == bytes->count && file_read(path, &held) == 0 &&
                   held.count == bytes->count && memcmp(held.items, bytes->items, held.count) == 0;
    ARRAY_FREE(&held);
    return is_same;
}

// `bytes` are the side that has given way in the conflicts `found`.
static bool set_aside(const Intake *intake, const Text *bytes, const json_t *found,
                      json_t *conflicts, Faults *faults)
{
    Text path = {0};
    int error = EEXIST;
    for (uint32_t number = 1; error == EEXIST; number++) {
        path.count = 0;
        text_printf(&path, "%s.conflict-%u", intake->path, number);
        error = holds(path.items, bytes) ? 0 : disk_create(path.items, bytes, intake->stamp);
    }
    if (error) {
        faults_add(faults, FAULT_MALFORMED, "", "it has conflicts, and cannot be set aside: %s",
                   strerror(error));
    } else {
        const json_t *first = json_array_get(found, 0);
        conflicts_add(conflicts, found, name_in(path.items));
        log_line(name_in(intake->path), "conflict at %s: the %s has its way; the other is in %s",
                 json_string_value(json_object_get(first, "pointer")),
                 json_string_value(json_object_get(first, "kept")), name_in(path.items));
    }
    ARRAY_FREE(&path);
    return !error;
}

// The edits that the save has overruled are those that could be made again.
static bool keep_world(const Intake *intake, const Book *book, json_t *conflicts, Faults *faults)
{
    const Version *world = &book->durable;
    json_t *merged = book->draft.document;
    json_t *wished = merge_values(intake->descent.doubts, world->document, merged, NULL);
    json_t *found =
        conflicts_find((Rivals){world->document, intake->saved.root}, merged, wished, "file");
    bool is_kept = json_array_size(found) == 0;
    if (!is_kept) {
        Manuscript whole = manuscript_revise(world->manuscript, world->document);
        Text bytes = {0};
        encoding_encode(encoding_detect(intake->bytes->items, intake->bytes->count),
                        manuscript_text(whole), &bytes);
        is_kept = set_aside(intake, &bytes, found, conflicts, faults);
        ARRAY_FREE(&bytes);
        manuscript_release(whole);
    }
    json_decref(found);
    json_decref(wished);
    return is_kept;
}

// Edits that were in the file, and are to be put back, may have been left out on purpose.
static bool keep_file(const Intake *intake, const Book *book, json_t *conflicts, Faults *faults)
{
    json_t *saved = intake->saved.root;
    json_t *granted = merge_values(intake->descent.base, saved, intake->held, NULL);
    json_t *found =
        conflicts_find((Rivals){book->durable.document, saved}, granted, saved, "world");
    bool is_kept =
        json_array_size(found) == 0 || set_aside(intake, intake->bytes, found, conflicts, faults);
    json_decref(found);
    json_decref(granted);
    return is_kept;
}

bool intake_merge(const Intake *intake, Book *book, json_t *conflicts, Faults *faults)
{
    json_t *world = book->durable.document;
    json_t *merged = merge_values(intake->descent.base, intake->saved.root, world, NULL);
    Revision revision = {.author = name_in(intake->path), .kind = "file", .of_rev = NO_REV};
    revision.changes = changes_between(world, merged);
    bool is_merged = (json_array_size(revision.changes) == 0 ||
                      (book_propose(book, revision, faults) && book_build(book, faults))) &&
                     keep_world(intake, book, conflicts, faults) &&
                     keep_file(intake, book, conflicts, faults);
    if (is_merged) {
        book_restyle(book, manuscript_hold(intake->saved));
    } else {
        book_discard(book);
    }
    json_decref(revision.changes);
    json_decref(merged);
    return is_merged;
}
