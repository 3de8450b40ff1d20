// Drives a world's first actor east for a second, in lockstep: example ADDRESS WORLD [TOKEN]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <walkon_client.h>

enum {
    PATIENCE_MS = 60000,
    TICKS = 20
};

// An engine would call `walkon_poll` each frame instead, and never wait.
static void await(WalkonClient *client, int32_t kind, int32_t request)
{
    WalkonEvent event = {.message = "no answer"};
    while (walkon_wait(client, &event, PATIENCE_MS) && !*event.message) {
        if (event.kind == kind && event.request == request) {
            return;
        }
    }
    fprintf(stderr, "%s\n", event.message);
    walkon_close(client);
    exit(1);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: %s ADDRESS WORLD [TOKEN]\n", argv[0]);
        return 2;
    }
    WalkonClient *client = walkon_open(argv[1], argv[2], argv[3], NULL);
    await(client, WALKON_JOINED, 0);
    walkon_possess(client, walkon_object_name(client, 0));
    await(client, WALKON_REPLY, walkon_step(client, 1));

    for (int tick = 0; tick < TICKS && walkon_actor(client, 0); tick++) {
        const WalkonActor *me = walkon_actor(client, 0);
        const char *name = walkon_object_name(client, me->id);
        printf("%s: %s at %.2f, %.2f\n", name, walkon_symbol(client, me->clip), me->x, me->y);
        walkon_drive(client, name, me->x + 0.1, me->y, 2, 0, NAN, NULL);
        await(client, WALKON_REPLY, walkon_step(client, 1));
    }
    await(client, WALKON_REPLY, walkon_request(client, "resume", NULL));
    walkon_close(client);
    return 0;
}
