#include "base/ticks.h"
#include "format/report/fragments.h"

#include <string.h>

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
static void append_cell(Text *out, const char *value)
{
    bool is_like_formula = strspn(value, "=+-@\t\r") > 0;
    text_append(out, ",", 1);
    if (!is_like_formula && !strpbrk(value, ",;\"\t\r\n")) {
        text_append(out, value, strlen(value));
        return;
    }
    text_printf(out, "\"%s", is_like_formula ? "'" : "");
    for (const char *at = value; *at; at++) {
        text_append(out, at, 1);
        if (*at == '"') {
            text_append(out, at, 1);
        }
    }
    text_append(out, "\"", 1);
}

static void append_number(Text *out, double value, int places)
{
    text_append(out, ",", 1);
    decimal_append(out, value, places);
}

void report_tracks_header(Text *out)
{
    text_printf(out, "t,name,x,y,heading,clip\n");
}

void report_track(Text *out, uint32_t tick, const Track *track)
{
    decimal_append(out, ticks_to_seconds(tick), DECIMAL_SECOND_PLACES);
    append_cell(out, track->name);
    append_number(out, track->x_m, DECIMAL_METRE_PLACES);
    append_number(out, track->y_m, DECIMAL_METRE_PLACES);
    append_number(out, decimal_heading(track->heading), DECIMAL_DEGREE_PLACES);
    append_cell(out, track->clip);
    text_append(out, "\n", 1);
}

void report_tracks(Text *out, const Sim *sim)
{
    const Model *model = sim_model(sim);
    for (ObjectId id = 0; id < model->actor_count; id++) {
        ActorView actor = view_actor(sim, id);
        if (view_is_somewhere(actor.position)) {
            report_track(out, sim_ticks(sim),
                         &(Track){model_object_name(model, id), actor.position.x, actor.position.y,
                                  actor.heading, view_symbol(sim, actor.clip)});
        }
    }
}
