// One step of everyone: sharing its parts out among the workers, and collecting what they report.
#include "space/walking/internal.h"

static void plan_job(void *context, uint32_t item, uint32_t worker)
{
    Walkers *walkers = context;
    Walker walker = walker_at(walkers, walkers->routed.items[item]);
    step_plan(&walkers->steppers.items[worker], &walker);
}

static Span stretch_slots(const Walkers *walkers, uint32_t item)
{
    return (Span){item * STRETCH_SLOTS, min_u32((item + 1) * STRETCH_SLOTS, walkers->grid.count)};
}

static void show_job(void *context, uint32_t item, uint32_t worker)
{
    Walkers *walkers = context;
    step_show(&walkers->steppers.items[worker], &walkers->roster, stretch_slots(walkers, item));
}

static void take_job(void *context, uint32_t item, uint32_t worker)
{
    Walkers *walkers = context;
    step_take(&walkers->steppers.items[worker], &walkers->roster, walkers->solve,
              stretch_slots(walkers, item));
}

static int compare_reports(const void *a, const void *b)
{
    return array_compare_ids(&((const WalkReport *)a)->walker, &((const WalkReport *)b)->walker);
}

// Which stepper had which walker was left to chance, so what they bring back is sorted.
static void collect_from_steppers(Walkers *walkers)
{
    walkers->reports.count = 0;
    walkers->routed.count = 0;
    ARRAY_EACH (Stepper, stepper, &walkers->steppers) {
        ARRAY_EACH (const WalkReport, report, &stepper->reports) {
            ARRAY_PUSH(&walkers->reports, *report);
        }
        ARRAY_EACH (const uint32_t, asker, &stepper->askers) {
            ARRAY_PUSH(&walkers->routed, *asker);
        }
        stepper->reports.count = 0;
        stepper->askers.count = 0;
    }
    ARRAY_SORT(&walkers->reports, compare_reports);
    array_sort_ids(&walkers->routed);
    ARRAY_EACH (const uint32_t, id, &walkers->routed) {
        Walker asker = walker_at(walkers, *id);
        route_queue_join(&walkers->queue, &asker);
    }
}

WalkReports walkers_step(Walkers *walkers)
{
    walkers->grid.tick = walkers->ticks++;
    route_queue_serve(&walkers->queue, &walkers->roster, &walkers->routed);
    workers_run(walkers->workers, plan_job, walkers, walkers->routed.count);
    uint32_t stretches = (walkers->grid.count + STRETCH_SLOTS - 1) / STRETCH_SLOTS;
    workers_run(walkers->workers, show_job, walkers, stretches);
    workers_run(walkers->workers, take_job, walkers, stretches);
    grid_sort(&walkers->grid);
    collect_from_steppers(walkers);
    return (WalkReports){walkers->reports.items, walkers->reports.count};
}
