#include "store/take_notes.h"

int64_t take_notes_add_comment(Database *database, TakeId take, const TakeComment *comment)
{
    Row *row = DATABASE_RUN(database,
                            "INSERT INTO take_comments (take, tick, text, author, time_ms)"
                            " VALUES (?, ?, ?, ?, ?) RETURNING id",
                            bind_whole(take), bind_whole(comment->tick), bind_text(comment->text),
                            bind_text(comment->author), bind_whole(comment->time_ms));
    return row ? row_whole(row, 0) : 0;
}

bool take_notes_change_comment(Database *database, TakeId take, const TakeComment *comment)
{
    return DATABASE_RUN(database,
                        "UPDATE take_comments SET tick = coalesce(?, tick),"
                        " text = coalesce(?, text) WHERE take = ? AND id = ? RETURNING 1",
                        comment->tick == NONE ? bind_text(NULL) : bind_whole(comment->tick),
                        bind_text(comment->text), bind_whole(take),
                        bind_whole(comment->id)) != NULL;
}

bool take_notes_delete_comment(Database *database, TakeId take, int64_t comment)
{
    return DATABASE_RUN(database, "DELETE FROM take_comments WHERE take = ? AND id = ? RETURNING 1",
                        bind_whole(take), bind_whole(comment)) != NULL;
}

void take_notes_hide(Database *database, TakeId take, const char *actor, bool is_hidden)
{
    DATABASE_RUN(database,
                 is_hidden ? "INSERT OR IGNORE INTO take_hidden (take, actor) VALUES (?, ?)"
                           : "DELETE FROM take_hidden WHERE take = ? AND actor = ?",
                 bind_whole(take), bind_text(actor));
}

void take_notes_write_comments(Database *database, TakeId take, Writer *out, const char *key)
{
    writer_begin_list(out, key);
    for (Row *row = DATABASE_RUN(database,
                                 "SELECT id, tick, author, text, time_ms FROM take_comments"
                                 " WHERE take = ? ORDER BY tick, id",
                                 bind_whole(take));
         row; row = database_next(database, row)) {
        writer_begin_object(out, NULL);
        writer_count(out, "comment", (uint64_t)row_whole(row, 0));
        writer_count(out, "tick", (uint64_t)row_whole(row, 1));
        writer_string(out, "author", row_text(row, 2));
        writer_string(out, "text", row_text(row, 3));
        writer_count(out, "time", (uint64_t)row_whole(row, 4));
        writer_end_object(out);
    }
    writer_end_list(out);
}

void take_notes_write_hidden(Database *database, TakeId take, Writer *out, const char *key)
{
    writer_begin_list(out, key);
    for (Row *row =
             DATABASE_RUN(database, "SELECT actor FROM take_hidden WHERE take = ? ORDER BY rowid",
                          bind_whole(take));
         row; row = database_next(database, row)) {
        writer_string(out, NULL, row_text(row, 0));
    }
    writer_end_list(out);
}
