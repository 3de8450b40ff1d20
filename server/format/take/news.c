#include "format/take/news.h"

#include "format/report/report.h"

static void write_symbols(Writer *out, const Sim *sim, SymbolId first)
{
    writer_begin_list(out, "symbols");
    for (SymbolId symbol = first; symbol < view_symbol_count(sim); symbol++) {
        writer_string(out, NULL, view_symbol(sim, symbol));
    }
    writer_end_list(out);
}

// Props have no version to ask.
static bool follow_props(TakeNews *news, const Sim *sim)
{
    Writer props = {0};
    report_dropped_props(&props, NULL, sim);
    bool are_new = strcmp(props.text.items, text_string(&news->props.text)) != 0;
    writer_free(&news->props);
    news->props = props;
    return are_new;
}

void news_add(TakeNews *news, const Sim *sim)
{
    SymbolId first_symbol = names_count(&sim_model(sim)->symbols) + news->added_symbol_count;
    bool has_symbols = first_symbol < view_symbol_count(sim);
    bool has_arcs = !news->has_told || news->arcs_version != view_arcs_version(sim);
    bool has_things = !news->has_told || news->things_version != view_things_version(sim);
    bool has_props = follow_props(news, sim) || !news->has_told;
    if (!has_symbols && !has_arcs && !has_things && !has_props) {
        return;
    }
    Writer *out = &news->lines;
    writer_begin_object(out, NULL);
    writer_count(out, "tick", sim_ticks(sim));
    if (!news->has_told) { // only an edit sets the clock or changes its rate
        writer_number(out, "clock", view_clock(sim));
        writer_number(out, "clock_rate", sim_model(sim)->clock_rate);
    }
    if (has_symbols) {
        write_symbols(out, sim, first_symbol);
    }
    if (has_arcs) {
        report_arcs(out, "arcs", sim);
    }
    if (has_things) {
        report_things(out, "things", sim);
    }
    if (has_props) {
        writer_raw(out, "props", news->props.text.items);
    }
    writer_end_object(out);
    writer_end_line(out);
    news->has_told = true;
    news->added_symbol_count += view_symbol_count(sim) - first_symbol;
    news->arcs_version = view_arcs_version(sim);
    news->things_version = view_things_version(sim);
}

void news_start_over(TakeNews *news)
{
    news->has_told = false;
    news->added_symbol_count = 0;
}

void news_free(TakeNews *news)
{
    writer_free(&news->lines);
    writer_free(&news->props);
}
