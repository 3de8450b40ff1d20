#include "net/lobby/shelf.h"

#include "format/json/field.h"
#include "net/client/op.h"
#include "net/desk/disk.h"
#include "net/desk/forms.h"
#include "net/host/bounds.h"
#include "net/host/log.h"
#include "net/lobby/errand.h"
#include "net/lobby/importing.h"
#include "store/takes.h"
#include "worlds/embedded.h"

#define EMPTY_WORLD                                                               \
    "{\n  \"walkon\": 1,\n  \"use\": [\"standard\"],\n"                           \
    "  \"ground\": {\n    \"size\": [40, 30],\n    \"obstacles\": {}\n  },\n"     \
    "  \"zones\": {},\n  \"types\": {},\n  \"objects\": {},\n  \"events\": {},\n" \
    "  \"crowds\": {},\n  \"arcs\": {}\n}\n"

// A move keeps a file's text and time, and leaves nothing behind. A copy does not do all three.
static WorldId follow_move(Database *database, const char *name, StoredLink link)
{
    WorldIds alike = worlds_find_alike(database, name, link);
    WorldId moved = 0;
    for (uint32_t i = 0; !moved && i < alike.count; i++) {
        StoredLink known = worlds_get_link(database, alike.items[i]);
        if (known.path && !disk_stamp(known.path).st_mode) {
            moved = alike.items[i];
            log_line(name, "goes on with the history of '%s'", *known.path ? known.path : "a pipe");
            worlds_move_link(database, moved, link.path);
        }
    }
    ARRAY_FREE(&alike);
    return moved;
}

// 0 if the file has faults, and no earlier run has left a sound world to go on with.
static WorldId store_file(Database *database, const WorldFile *file)
{
    StoredLink link = {file->path ? file->path : "", manuscript_text(file->manuscript), "[]", ""};
    struct stat stamp = disk_stamp(link.path);
    link.modified_ns = disk_modified_ns(&stamp);
    WorldId id = worlds_find_linked(database, file->name, file->path);
    id = id ? id : follow_move(database, file->name, link);
    if (!id && file->loaded.terrain) {
        id = worlds_add(database, file->name, ORIGIN_FILE, link.text);
        worlds_put_link(database, id, link);
    }
    return id;
}

static bool open_file(Lobby *lobby, WorldFile *file, Text *why)
{
    database_begin(lobby->database, DATABASE_WRITING);
    WorldId id = store_file(lobby->database, file);
    if (database_end(lobby->database, why) != STORE_OK) {
        return false;
    }
    Desk *desk = id ? desk_create(lobby->database, id, lobby->options.thread_count, why) : NULL;
    if (desk && !desk_link(desk, file, why)) {
        desk_free(desk);
        return false;
    }
    return desk && lobby_add(lobby, desk, why);
}

static void store_examples(Database *database)
{
    for (size_t i = 0; i < embedded_example_count; i++) {
        Text text = {0};
        text_append(&text, embedded_examples[i].bytes, embedded_examples[i].size);
        worlds_stock_example(database, embedded_examples[i].name, text.items);
        ARRAY_FREE(&text);
    }
}

// On a full disk this may fail, and the daemon can do without it.
static void erase_leftover_takes(Database *database)
{
    Text why = {0};
    database_begin(database, DATABASE_WRITING);
    takes_discard_leftovers(database);
    database_end(database, &why);
    ARRAY_FREE(&why);
    takes_purge(database);
}

bool shelf_stock(Lobby *lobby, WorldFile *files, uint32_t file_count, Text *why)
{
    erase_leftover_takes(lobby->database);
    for (uint32_t i = 0; i < file_count; i++) {
        if (!open_file(lobby, &files[i], why)) {
            return false;
        }
    }
    database_begin(lobby->database, DATABASE_WRITING);
    if (file_count == 0) {
        store_examples(lobby->database);
    }
    WorldIds ids = worlds_list(lobby->database, file_count > 0);
    bool is_stocked = database_end(lobby->database, why) == STORE_OK;
    for (uint32_t i = 0; is_stocked && i < ids.count; i++) {
        Desk *desk = desk_create(lobby->database, ids.items[i], lobby->options.thread_count, why);
        if (desk && lobby_find(lobby, desk_name(desk))) {
            desk_free(desk); // a file has its name for now
        } else {
            is_stocked = desk && lobby_add(lobby, desk, why);
        }
    }
    ARRAY_FREE(&ids);
    return is_stocked;
}

void shelf_read_create(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "world", "text", "copy", "map"));
    const Item *world = item_need(request, "world", "\"square\"");
    arguments->label = forms_new_name(world);
    arguments->text = forms_text(item_get(request, "text"));
    arguments->name = field_name(item_get(request, "copy"));
    importing_read_options(item_get(request, "map"), arguments);
    for (const char *at = arguments->label; at && *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '/' || *arguments->label == '.') {
            ITEM_FAULT(world, "a world is named as a file is: with no slash or control character, "
                              "and no dot in front");
            break;
        }
    }
    if (!!arguments->text + !!arguments->name + !!arguments->map.file > 1) {
        ITEM_FAULT(request, "give only one of a \"text\", a \"map\" and a world to \"copy\"");
    }
}

void shelf_read_delete(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "world"));
    arguments->name = field_name(item_need(request, "world", "\"square\""));
}

static void refuse_as_taken(Call *call)
{
    call_refuse(call, ERROR_CONFLICT, "a world is named '%s' already; choose another name",
                call->arguments.label);
}

static Manuscript read_text(Call *call, const char *text)
{
    Faults faults = {0};
    Manuscript source = manuscript_read("text", text, strlen(text), &faults);
    if (source.root) {
        edition_check(source.root, NULL, &faults);
        manuscript_locate(source, "text", &faults);
    }
    if (faults.error_count > 0) {
        call_refuse_for_faults(call, ERROR_INVALID, &faults);
    }
    faults_free(&faults);
    return source;
}

// The text for the new world; or none, and the call is refused.
static Manuscript read_source(Database *database, Call *call)
{
    Manuscript source = {0};
    if (call->world) {
        Book book;
        Text why = {0};
        if (book_open(&book, database, call->world, &why)) {
            source = manuscript_revise(book.durable.manuscript, book.durable.document);
        } else {
            call_refuse(call, ERROR_STORAGE, "nothing was changed: %s", why.items);
        }
        book_close(&book);
        ARRAY_FREE(&why);
        return source;
    }
    if (!call->arguments.map.file) {
        return read_text(call, call->arguments.text ? call->arguments.text : EMPTY_WORLD);
    }
    Text imported = importing_write_world(call);
    source = call->is_refused ? source : read_text(call, imported.items);
    ARRAY_FREE(&imported);
    return source;
}

static void store_new(Database *database, Call *call)
{
    Manuscript source = read_source(database, call);
    if (!call->is_refused) {
        database_begin(database, DATABASE_WRITING);
        call->world =
            worlds_add(database, call->arguments.label, ORIGIN_AUTHOR, manuscript_text(source));
        if (call_commit(call, database) && !call->world) {
            refuse_as_taken(call);
        }
    }
    manuscript_release(source);
}

static void offer_new(Lobby *lobby, Call *call)
{
    if (call->is_refused) {
        return;
    }
    Text why = {0};
    Desk *desk = desk_create(lobby->database, call->world, lobby->options.thread_count, &why);
    if (desk && lobby_add(lobby, desk, &why)) {
        identity_log(&call->client->identity, "created %s", call->arguments.label);
        writer_string(call_accept(call), "world", call->arguments.label);
    } else {
        call_refuse(call, ERROR_STORAGE, "the world is stored, but not on offer: %s", why.items);
    }
    ARRAY_FREE(&why);
}

void shelf_create(Lobby *lobby, Call *call)
{
    Room *original = call->arguments.name ? lobby_find(lobby, call->arguments.name) : NULL;
    if (lobby_find(lobby, call->arguments.label)) {
        refuse_as_taken(call);
    } else if (call->arguments.name && !original) {
        lobby_refuse_unknown(lobby, &call->client->identity.grant, call);
    } else if (lobby->rooms.count >= LIMIT_WORLDS) {
        call_refuse(call, ERROR_LIMIT, "there are %d worlds, which is the limit; delete some",
                    LIMIT_WORLDS);
    } else {
        call->world = original ? desk_world(room_desk(original)) : 0;
        errand_start_then(lobby, call, store_new, offer_new);
        return;
    }
    call_finish(call);
}

void shelf_send_delete(Lobby *lobby, Call *call)
{
    Room *room = lobby_find(lobby, call->arguments.name);
    if (room) {
        desk_post(room_desk(room), call);
    } else {
        lobby_refuse_unknown(lobby, &call->client->identity.grant, call);
        call_finish(call);
    }
}

void shelf_delete(Desk *desk, Call *call)
{
    Book *book = desk_book(desk);
    if (desk_file_link(desk)) {
        call_refuse(call, ERROR_IMPOSSIBLE,
                    "'%s' is linked to a file; start the daemon without that file first",
                    book->name);
        return;
    }
    database_begin(book->database, DATABASE_WRITING);
    worlds_delete(book->database, book->id);
    tokens_revoke_world(book->database, book->name);
    if (call_commit(call, book->database)) {
        identity_log(&call->client->identity, "deleted %s", book->name);
        takes_purge(book->database);
        desk_note_deleted(desk);
        call_accept(call);
    }
}
