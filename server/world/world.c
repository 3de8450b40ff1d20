#include "world/world.h"

#include "base/ticks.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60
};

void world_init(World *world, const Model *model, uint64_t seed, Ledger *ledger)
{
    world->model = model;
    world->seed = seed;
    world->tick = 1;
    facts_init(&world->facts, model, seed, ledger);
    scopes_init(&world->scopes, ledger);
    recall_init(&world->recall, ledger);
    symbols_init(&world->symbols, model, ledger);

    for (ObjectId object = 0; object < model_object_count(model); object++) {
        ARRAY_PUSH(&world->holds, (Hold){.run = NONE});
        ARRAY_PUSH(&world->randoms, random_stream(seed, model_object_name(model, object), "/act"));
        ARRAY_PUSH(&world->births, world->birth_count++);
    }
    ARRAY_PUSH(&world->randoms, random_stream(seed, "", "/act"));

    LEDGER_VALUE(ledger, &world->seed);
    LEDGER_VALUE(ledger, &world->tick);
    LEDGER_VALUE(ledger, &world->clock_shift_s);
    LEDGER_ARRAY(ledger, &world->holds);
    LEDGER_ARRAY(ledger, &world->doings);
    LEDGER_ARRAY(ledger, &world->players);
    LEDGER_ARRAY(ledger, &world->stirs);
    LEDGER_ARRAY(ledger, &world->randoms);
    LEDGER_ARRAY(ledger, &world->births);
    LEDGER_VALUE(ledger, &world->birth_count);
}

double world_clock(const World *world)
{
    const Model *model = world->model;
    double seconds = model->clock_start_s + ticks_to_seconds(world->tick - 1) * model->clock_rate +
                     world->clock_shift_s;
    return seconds - SECONDS_PER_DAY * floor(seconds / SECONDS_PER_DAY);
}
