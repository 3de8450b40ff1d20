// What an edit costs the core: the part that another thread can do, and the part between ticks.
#include "measure.h"
#include "table.h"

#include "base/ticks.h"
#include "format/world_file.h"
#include "sim/sim.h"
#include "worlds/embedded.h"

#define HEADING                                                                                \
    "World |Edit                          |Compile, ms|Terrain, ms|Tiles|Prepare, ms|Between " \
    "ticks, ms"

enum {
    WARMING_TICKS = 5 * TICKS_PER_SECOND,
    REPEATS = 5,
};

// Each is laid over the world in turn, with another number each time.
static const struct {
    const char *title;
    const char *before;
    const char *after;
} edits[] = {
    {"The title", "{\"title\": \"", "\"}"},
    {"Move a bench", "{\"objects\": {\"bench\": {\"type\": \"bench\", \"at\": [3", ", 23]}}}"},
    {"Add an actor, so all ids shift",
     "{\"objects\": {\"a\": {\"type\": \"actor\", \"count\": ", "}}}"},
    {"The tree of Wander",
     "{\"events\": {\"Wander\": {\"category\": \"wander\", \"roles\": {\"who\": \"actor\"}, "
     "\"do\": [\"who: wander\", \"wait ",
     "s\"]}}}"},
};

typedef struct {
    json_t *json;
    Model *model;
    Terrain *terrain;
    Sim *sim;
} Running;

typedef enum {
    PART_COMPILE,
    PART_TERRAIN,
    PART_PREPARE,
    PART_CARRY,
    PART_COUNT,
} Stint;

static double lap_ms(double *since_ns)
{
    double start_ns = *since_ns;
    *since_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
    return (*since_ns - start_ns) / 1e6;
}

static void release(const Running *running)
{
    sim_free(running->sim);
    terrain_free(running->terrain);
    model_free(running->model);
}

// Brings a world up to date with its JSON, or starts it.
static void update(Running *running, double times_ms[PART_COUNT])
{
    Running next = {running->json};
    Faults faults = {0};
    const char *why = NULL;
    double since_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
    next.model = world_compile(next.json, NULL, &faults);
    faults_free(&faults);
    times_ms[PART_COMPILE] = lap_ms(&since_ns);
    next.terrain = terrain_rebuild(running->terrain, &next.model->ground, NULL, &why);
    times_ms[PART_TERRAIN] = lap_ms(&since_ns);
    next.sim = sim_create(next.model, next.terrain, 1, false);
    if (running->sim) {
        Mapping *mapping = mapping_create(running->model, next.model, NULL, 0);
        times_ms[PART_PREPARE] = lap_ms(&since_ns);
        sim_carry_over(next.sim, running->sim, mapping);
        times_ms[PART_CARRY] = lap_ms(&since_ns);
        mapping_free(mapping);
    }
    release(running);
    *running = next;
}

static void tick(const Running *running, int count)
{
    for (int i = 0; i < count; i++) {
        sim_tick(running->sim);
    }
}

static void measure_edit(Running *running, const char *world, size_t number)
{
    double means_ms[PART_COUNT] = {0};
    for (int i = 1; i <= REPEATS; i++) {
        Text text = {0};
        text_printf(&text, "%s%d%s", edits[number].before, i, edits[number].after);
        json_t *change = json_loads(text.items, 0, NULL);
        json_object_update_recursive(running->json, change);
        json_decref(change);
        ARRAY_FREE(&text);

        double times_ms[PART_COUNT] = {0};
        update(running, times_ms);
        for (Stint part = 0; part < PART_COUNT; part++) {
            means_ms[part] += times_ms[part] / REPEATS;
        }
        tick(running, TICKS_PER_SECOND / 2);
    }
    table_row(HEADING, "%s|%s|%.1f|%.1f|%u|%.1f|%.2f", world, edits[number].title,
              means_ms[PART_COMPILE], means_ms[PART_TERRAIN],
              terrain_built_tile_count(running->terrain), means_ms[PART_PREPARE],
              means_ms[PART_CARRY]);
}

int main(void)
{
    table_begin(HEADING);
    for (size_t i = 0; i < embedded_example_count; i++) {
        const char *name = embedded_examples[i].name;
        if (strcmp(name, "market") != 0 && strcmp(name, "city") != 0) {
            continue;
        }
        Faults faults = {0};
        Document document;
        document_read(name, embedded_examples[i].bytes, embedded_examples[i].size, &document,
                      &faults);
        Running running = {document.root};
        update(&running, (double[PART_COUNT]){0});
        tick(&running, WARMING_TICKS);
        for (size_t number = 0; number < COUNT_OF(edits); number++) {
            measure_edit(&running, name, number);
        }
        release(&running);
        document_free(&document);
        faults_free(&faults);
    }
    return 0;
}
