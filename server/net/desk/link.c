#include "net/desk/link.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/json/encoding.h"
#include "net/client/call.h"
#include "net/desk/conflicts.h"
#include "net/desk/disk.h"
#include "net/desk/intake.h"
#include "net/host/file.h"
#include "net/host/log.h"

#include <errno.h>

// Looking is what works everywhere: through renames, symbolic links and network file systems.
#define LOOK_EVERY_NS UINT64_C(100000000)
#define RETRY_NS NS_PER_SECOND

enum {
    REST_PER_WORK = 10 // so that a large file leaves the desk time for edits
};

struct FileLink {
    Book *book;
    char *path;
    const char *file_name;
    // The file, as it was last read or written.
    struct stat stamp;
    Encoding encoding;
    Manuscript synced; // the last that was sound
    json_t *lineage;
    uint64_t synced_rev;

    json_t *conflicts;
    Writer told; // the last push
    bool owes_push;
    uint64_t next_look_ns;
    uint64_t next_work_ns; // unless the file changes
};

// Commits whatever is pending too.
static bool store(FileLink *link, Manuscript synced, json_t *lineage, json_t *conflicts, Text *why)
{
    Writer list = {0};
    Writer steps = {0};
    writer_json(&list, NULL, conflicts);
    writer_json(&steps, NULL, lineage);
    book_begin_commit(link->book);
    worlds_put_link(link->book->database, link->book->id,
                    (StoredLink){link->path, manuscript_text(synced), list.text.items,
                                 steps.text.items, disk_modified_ns(&link->stamp)});
    bool is_stored = book_end_commit(link->book, why);
    writer_free(&steps);
    writer_free(&list);
    return is_stored;
}

static void note_synced(FileLink *link, Manuscript synced, json_t *lineage)
{
    manuscript_replace(&link->synced, manuscript_hold(synced));
    json_decref(link->lineage);
    link->lineage = json_incref(lineage);
}

static void absorb(FileLink *link, Manuscript saved, const Text *bytes, Faults *faults)
{
    Intake intake = {link->path, &link->stamp, bytes, saved, link->synced.root};
    json_t *lineage = lineage_after_save(link->lineage, link->synced, saved, &intake.descent);
    json_t *conflicts = json_copy(link->conflicts);
    Text why = {0};
    if (!intake_merge(&intake, link->book, conflicts, faults)) {
        manuscript_locate(saved, link->file_name, faults);
    } else if (store(link, saved, lineage, conflicts, &why)) {
        json_decref(link->conflicts);
        link->conflicts = json_incref(conflicts);
        note_synced(link, saved, lineage);
    } else {
        faults_add(faults, FAULT_MALFORMED, "", "its changes cannot be stored: %s", why.items);
    }
    ARRAY_FREE(&why);
    json_decref(conflicts);
    json_decref(lineage);
    json_decref(intake.descent.base);
    json_decref(intake.descent.doubts);
}

static void read_in(FileLink *link, Faults *faults)
{
    Text bytes = {0};
    Text text = {0};
    int error = link->stamp.st_mode ? file_read(link->path, &bytes) : ENOENT;
    bool is_text = !encoding_decode(bytes.items, bytes.count, &text);
    link->encoding = encoding_detect(bytes.items, bytes.count);
    if (error) {
        faults_add(faults, FAULT_MALFORMED, "", "it cannot be read: %s", strerror(error));
    } else if (!is_text || strcmp(text.items, manuscript_text(link->synced)) != 0) {
        Manuscript theirs = manuscript_read(link->file_name, bytes.items, bytes.count, faults);
        if (theirs.root) {
            absorb(link, theirs, &bytes, faults);
        }
        manuscript_release(theirs);
    }
    ARRAY_FREE(&text);
    ARRAY_FREE(&bytes);
}

static void write_back(FileLink *link, Faults *faults)
{
    Version *draft = &link->book->draft;
    Manuscript ours = manuscript_revise(draft->manuscript, draft->document);
    Text bytes = {0};
    Text why = {0};
    int error = 0;
    if (!json_equal(ours.text, link->synced.text)) {
        encoding_encode(link->encoding, manuscript_text(ours), &bytes);
        error = disk_replace(link->path, &bytes, &link->stamp);
    }
    if (bytes.count && !error) {
        json_t *lineage = lineage_after_write(link->lineage, link->synced, ours);
        note_synced(link, ours, lineage);
        json_decref(lineage);
        book_restyle(link->book, manuscript_hold(ours));
        // Should this fail, the next merge starts from an older base, and loses nothing by it.
        store(link, ours, link->lineage, link->conflicts, &why);
    } else if (error && error != EAGAIN) {
        faults_add(faults, FAULT_MALFORMED, "",
                   "it cannot be written (%s); edits are safe in the data folder", strerror(error));
    }
    link->synced_rev = error ? NO_REV : draft->rev;
    ARRAY_FREE(&why);
    ARRAY_FREE(&bytes);
    manuscript_release(ours);
}

static void log_errors(const FileLink *link, const Faults *faults)
{
    ARRAY_EACH (const Fault, fault, &faults->list) {
        if (fault->kind != FAULT_WARNING) {
            Text line = {0};
            fault_describe(fault, &line);
            log_line(link->book->name, "%s is out of step: %s", link->file_name, line.items);
            ARRAY_FREE(&line);
            return;
        }
    }
}

static void tell(FileLink *link, const Faults *faults)
{
    Writer push = {0};
    message_begin_push(&push, "file");
    writer_string(&push, "name", link->file_name);
    call_write_faults(&push, "faults", faults, false);
    writer_json(&push, "conflicts", link->conflicts);
    if (strcmp(push.text.items, text_string(&link->told.text)) != 0) {
        // A file that is in step from the start is no news.
        link->owes_push =
            link->told.text.count || faults->error_count || json_array_size(link->conflicts);
        log_errors(link, faults);
    }
    writer_free(&link->told);
    link->told = push;
}

void link_sync(FileLink *link)
{
    uint64_t start_ns = uv_hrtime();
    link->next_look_ns = start_ns + LOOK_EVERY_NS;
    struct stat stamp = disk_stamp(link->path);
    if (disk_is_same(&stamp, &link->stamp) &&
        (link->synced_rev == link->book->durable.rev || start_ns < link->next_work_ns)) {
        return;
    }
    link->stamp = stamp;
    link->synced_rev = NO_REV;
    Faults faults = {0};
    read_in(link, &faults);
    if (faults.error_count == 0) {
        write_back(link, &faults);
    }
    tell(link, &faults);
    uint64_t work_ns = uv_hrtime() - start_ns;
    link->next_work_ns =
        start_ns + work_ns * REST_PER_WORK + (faults.error_count ? RETRY_NS : LOOK_EVERY_NS);
    faults_free(&faults);
}

void link_flush(FileLink *link)
{
    link->next_work_ns = 0;
    link_sync(link);
}

uint64_t link_due_ns(const FileLink *link)
{
    bool is_behind = link->synced_rev != link->book->durable.rev;
    return is_behind && link->next_work_ns < link->next_look_ns ? link->next_work_ns
                                                                : link->next_look_ns;
}

Message *link_take_push(FileLink *link)
{
    if (!link->owes_push) {
        return NULL;
    }
    link->owes_push = false;
    Writer push = {0};
    text_printf(&push.text, "%s", link->told.text.items);
    return message_end_push(&push);
}

bool link_has_conflict(const FileLink *link, const char *pointer)
{
    json_t *rest = conflicts_without(link->conflicts, pointer);
    bool has = json_array_size(rest) < json_array_size(link->conflicts);
    json_decref(rest);
    return has;
}

bool link_resolve(FileLink *link, const char *pointer, Text *why)
{
    json_t *rest = conflicts_without(link->conflicts, pointer);
    bool is_stored = store(link, link->synced, link->lineage, rest, why);
    json_decref(is_stored ? link->conflicts : rest);
    link->conflicts = is_stored ? rest : link->conflicts;
    link->synced_rev = NO_REV;
    link_flush(link);
    return is_stored;
}

FileLink *link_open(Book *book, const char *path, Text *why)
{
    FileLink *link = MEMORY_NEW(FileLink, 1);
    *link = (FileLink){book, memory_strdup(path), .synced_rev = NO_REV};
    link->file_name = strrchr(link->path, '/') + 1;
    database_begin(book->database, DATABASE_READING);
    StoredLink stored = worlds_get_link(book->database, book->id);
    if (stored.text) {
        link->synced = manuscript_read_stored(stored.text);
        link->conflicts = json_loads(stored.conflicts, 0, NULL);
        link->lineage = link->synced.root ? json_loads(stored.lineage, 0, NULL) : NULL;
    }
    // Without its base, a merge would take the file for the newer and undo edits.
    if (database_end(book->database, why) != STORE_OK) {
        link_close(link);
        return NULL;
    }
    if (!link->synced.root) {
        link->synced = manuscript_hold(book->durable.manuscript);
    }
    link->conflicts = link->conflicts ? link->conflicts : json_array();
    link->lineage = link->lineage ? link->lineage : lineage_start(link->synced);
    return link;
}

void link_close(FileLink *link)
{
    if (!link) {
        return;
    }
    manuscript_release(link->synced);
    json_decref(link->lineage);
    json_decref(link->conflicts);
    writer_free(&link->told);
    free(link->path);
    free(link);
}
