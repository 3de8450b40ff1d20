#include "net/takes/saving.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/desk/catalogue.h"
#include "net/host/bounds.h"
#include "net/host/log.h"

enum {
    PIECE_BYTES = 1 << 19 // or a little more, since a piece ends between two chunks
};

Saving saving_prepare(Desk *desk, const Call *call)
{
    const char *name = call->arguments.takes.name;
    return (Saving){desk, name ? memory_strdup(name) : NULL,
                    memory_strdup(call->client->identity.name), recorder_create(desk_name(desk))};
}

void saving_free(Saving *saving)
{
    free(saving->name);
    free(saving->author);
    recorder_free(saving->recorder);
}

// What a transaction has found that it must not do.
typedef struct {
    ErrorCode code;
    Text why;
} Refusal;

static bool commit(const Saving *saving, Job *job, Refusal refusal)
{
    Text failure = {0};
    bool is_stored = database_end(desk_database(saving->desk), &failure) == STORE_OK;
    if (!is_stored) {
        log_line(desk_name(saving->desk), "storage failed: %s", text_string(&failure));
        job_fail(job, ERROR_STORAGE, "the take was not saved: %s", text_string(&failure));
    } else if (refusal.why.count > 0) {
        job_fail(job, refusal.code, "%s", refusal.why.items);
        is_stored = false;
    }
    ARRAY_FREE(&failure);
    ARRAY_FREE(&refusal.why);
    return is_stored;
}

static bool admits(const Saving *saving, Refusal *refusal)
{
    return catalogue_admits(desk_database(saving->desk), desk_world(saving->desk), &(StoredTake){0},
                            saving->name, &refusal->code, &refusal->why);
}

bool saving_begin(Saving *saving, Job *job)
{
    Database *database = desk_database(saving->desk);
    Refusal refusal = {0};
    database_begin(database, DATABASE_WRITING);
    TakeId take = admits(saving, &refusal) ? takes_begin(database, desk_world(saving->desk)) : 0;
    bool has_begun = commit(saving, job, refusal);
    saving->take = has_begun ? take : 0; // or else the number may yet be another's
    return has_begun;
}

static bool add_piece(Saving *saving, Refusal *refusal)
{
    Text *piece = recorder_output(saving->recorder);
    saving->size += piece->count;
    if (saving->size > LIMIT_TAKE_BYTES) {
        TickSpan ticks = recorder_ticks(saving->recorder);
        refusal->code = ERROR_LIMIT;
        text_printf(&refusal->why,
                    "a take holds at most %d MiB, which this one passes within %.0f s; "
                    "ask for a shorter one",
                    LIMIT_TAKE_BYTES >> 20, ticks_to_seconds(ticks.last - ticks.first));
    } else if (!takes_add_piece(desk_database(saving->desk), saving->take, saving->piece_count++,
                                piece)) {
        refusal->code = ERROR_NOT_FOUND;
        text_printf(&refusal->why, "the world has been deleted");
    }
    piece->count = 0;
    return refusal->why.count == 0;
}

bool saving_add(Saving *saving, Job *job, Sim *sim)
{
    recorder_add(saving->recorder, sim);
    trace_clear(sim_trace(sim));
    if (recorder_output(saving->recorder)->count < PIECE_BYTES) {
        return true;
    }
    Refusal refusal = {0};
    database_begin(desk_database(saving->desk), DATABASE_WRITING);
    add_piece(saving, &refusal);
    return commit(saving, job, refusal);
}

void saving_finish(Saving *saving, Job *job, const TakeFacts *facts)
{
    Database *database = desk_database(saving->desk);
    recorder_finish(saving->recorder, facts);
    StoredTake take = {
        .id = saving->take,
        .name = saving->name,
        .arc = facts->arc,
        .seed = facts->seed,
        .ticks = recorder_ticks(saving->recorder),
        .author = saving->author,
        .time_ms = book_time_ms(),
    };
    Refusal refusal = {0};
    database_begin(database, DATABASE_WRITING);
    // A colleague may have taken the name meanwhile.
    if (admits(saving, &refusal) && add_piece(saving, &refusal)) {
        take.size = saving->size;
        takes_finish(database, &take);
        takes_discard_scratch(database, desk_world(saving->desk), LIMIT_SCRATCH_TAKES);
    }
    saving->is_finished = commit(saving, job, refusal);
    if (saving->is_finished) {
        takes_write_summary(job_result(job), &take);
    }
    if (saving->is_finished && saving->name) {
        desk_note_takes(saving->desk);
    }
}

void saving_end(Saving *saving)
{
    Database *database = desk_database(saving->desk);
    if (!saving->is_finished) {
        Text why = {0};
        database_begin(database, DATABASE_WRITING);
        takes_discard(database, saving->take);
        database_end(database, &why); // if this fails, the next daemon does it
        ARRAY_FREE(&why);
    }
    takes_purge(database);
}
