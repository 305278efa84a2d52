#include "results/report/format.h"
#include "results/text/run.h"

enum { NAME_WIDTH = 10 };

static void print_half(const TextWriter *writer, const Timing *row, const Timing *fastest)
{
    TextStyle style = timing_is_floor(row) ? STYLE_FAINT
                      : row->rank == 1     ? STYLE_GOOD
                                           : STYLE_PLAIN;
    write_text(writer, style, "%5s %6s %13s %6sx",
               row->rank ? short_text("%d", row->rank).text : "-", figure_text(row->ns).text,
               interval_text(row).text, figure_text(row->ns / fastest->ns).text);
}

static void print_table(const TextWriter *writer, const Timings *timings, const Timing *group)
{
    write_text(writer, STYLE_BOLD, "\nSpeed: %s, %s", group->game.name,
               workload_names[group->workload]);
    write_text(writer, STYLE_PLAIN, " (%s), ns a %s\n", workload_text(group).text,
               workload_case_name(group->workload));
    write_text(writer, STYLE_FAINT,
               "%*s ----------- shuffled ------------ ------------ natural ------------\n",
               NAME_WIDTH + 2, "");
    write_text(writer, STYLE_FAINT, "  %-*s%s%s\n", NAME_WIDTH, "strategy",
               " rank     ns  95% interval   ratio", " rank     ns  95% interval   ratio");

    size_t size = timing_group_size(timings, group);
    for (const Timing *row = group; row < group + size; row++) {
        write_text(writer, STYLE_PLAIN, "  ");
        write_cell(writer, timing_is_floor(row) ? STYLE_FAINT : STYLE_PLAIN, row->strategy,
                   NAME_WIDTH);
        if (timing_is_timed_apart(row))
            write_text(writer, STYLE_FAINT, " (timed by %s)\n%*s", row->timer, NAME_WIDTH + 2, "");
        else if (text_width(row->strategy) > NAME_WIDTH)
            write_text(writer, STYLE_PLAIN, "\n%*s", NAME_WIDTH + 2, "");
        print_half(writer, row, group);
        const Timing *natural = timing_find(timings, row, ORDER_NATURAL, row->strategy);
        if (natural)
            print_half(writer, natural, timing_find(timings, row, ORDER_NATURAL, NULL));
        write_text(writer, STYLE_PLAIN, "\n");
    }
}

void text_timings(const TextWriter *writer, const Timings *timings)
{
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);)
        print_table(writer, timings, group);
    if (timings->count) {
        write_text(writer, STYLE_PLAIN, "\n");
        write_paragraph(writer, STYLE_FAINT, "  ",
                        "The ratio is to the fastest. Strategies share a rank if their intervals "
                        "overlap that of the fastest among them. "
                        "The floor only reads each case and writes a byte.");
    }
}
