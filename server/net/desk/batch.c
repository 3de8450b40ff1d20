#include "net/desk/batch.h"

#include "net/client/op.h"
#include "net/host/log.h"

// For the calls from `first` up to `end`.
static void store(Book *book, Call *first, const Call *end)
{
    if (book->pending.count == 0) {
        return;
    }
    Text why = {0};
    book_begin_commit(book);
    if (!book_end_commit(book, &why)) {
        log_line(book->name, "storage failed: %s", why.items);
        // Even a refusal may have spoken of what is now lost.
        for (Call *call = first; call != end; call = call->next) {
            call_withdraw_reply(call);
            call_refuse(call, ERROR_STORAGE, "nothing was changed: %s", why.items);
        }
    }
    ARRAY_FREE(&why);
}

// The edits together have left faulty ground. Which of them did shows only one by one.
static void answer_singly(Desk *desk, const Calls *batch)
{
    Book *book = desk_book(desk);
    for (Call *call = batch->first; call; call = call->next) {
        Faults faults = {0};
        call_withdraw_reply(call);
        call->op->write(desk, call);
        if (!book_build(book, &faults)) {
            call_withdraw_reply(call);
            call_refuse_for_faults(call, ERROR_INVALID, &faults);
        }
        store(book, call, call->next);
        faults_free(&faults);
    }
}

static void perform(Desk *desk, Call *call)
{
    uint64_t start_ns = uv_hrtime();
    call->op->write(desk, call);
    if (call->client->identity.grant.role < ROLE_AUTHOR) {
        call->client->unpaid_desk_ns += uv_hrtime() - start_ns;
    }
}

Calls batch_answer(Desk *desk, Calls *calls, uint64_t *commit_ns)
{
    // The first waits for the rest no longer than they would otherwise wait for its commit.
    uint64_t end_ns = uv_hrtime() + *commit_ns;
    Calls batch = {0};
    do {
        calls_push(&batch, calls_pop(calls));
        perform(desk, batch.last);
    } while (batch.last->op->is_batched && calls->first && calls->first->op->is_batched &&
             uv_hrtime() < end_ns);

    Book *book = desk_book(desk);
    uint64_t start_ns = uv_hrtime();
    Faults faults = {0};
    if (book_build(book, &faults)) {
        store(book, batch.first, NULL);
    } else {
        answer_singly(desk, &batch);
    }
    faults_free(&faults);
    *commit_ns = uv_hrtime() - start_ns;
    return batch;
}
