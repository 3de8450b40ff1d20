#include "net/lobby/errand.h"

#include "base/memory.h"

typedef struct {
    uv_work_t request;
    Lobby *lobby;
    Call *call;
    void (*work)(Database *database, Call *call);
    void (*then)(Lobby *lobby, Call *call);
} Chore;

static void on_work(uv_work_t *request)
{
    Chore *chore = request->data;
    chore->work(chore->lobby->database, chore->call);
}

static void on_done(uv_work_t *request, int status)
{
    (void)status;
    Chore *chore = request->data;
    if (chore->then) {
        chore->then(chore->lobby, chore->call);
    }
    call_finish(chore->call);
    uv_async_send(chore->lobby->house.wake);
    free(chore);
}

void errand_start(Lobby *lobby, Call *call, void (*work)(Database *database, Call *call))
{
    errand_start_then(lobby, call, work, NULL);
}

void errand_start_then(Lobby *lobby, Call *call, void (*work)(Database *database, Call *call),
                       void (*then)(Lobby *lobby, Call *call))
{
    Chore *chore = MEMORY_NEW(Chore, 1);
    *chore = (Chore){{.data = chore}, lobby, call, work, then};
    uv_queue_work(lobby->house.wake->loop, &chore->request, on_work, on_done);
}
