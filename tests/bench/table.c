#include "table.h"

#include <stdio.h>

void table_print_header(void)
{
    puts("|                        | ns per actor-tick | Toward goal, m/s | Overlaps per 1,000 |");
    puts("|------------------------|------------------:|-----------------:|-------------------:|");
}

void table_print_row(const Result *result)
{
    printf("| %-22s | %17.0f | %16.3f | %18.2f |\n", result->name, result->ns_per_actor_tick,
           result->toward_goal_mps, result->overlaps_per_1000);
    fflush(stdout);
}
