#include "results/report/format.h"
#include "results/text/run.h"

enum { NAME_WIDTH = 10 };

static void print_half(const Pen *pen, const Timing *row, const Timing *fastest)
{
    Ink ink = timing_is_floor(row) ? INK_FAINT : row->rank == 1 ? INK_GOOD : INK_PLAIN;
    pen_print(pen, ink, "%5s %6s %13s %6sx", row->rank ? word("%d", row->rank).text : "-",
              figure_text(row->ns).text, interval_text(row).text,
              figure_text(row->ns / fastest->ns).text);
}

static void print_table(const Pen *pen, const Timings *timings, const Timing *group)
{
    pen_print(pen, INK_BOLD, "\nSpeed: %s, %s", group->game.name, workload_names[group->workload]);
    pen_print(pen, INK_PLAIN, " (%s), ns a %s\n", workload_text(group).text,
              workload_case_name(group->workload));
    pen_print(pen, INK_FAINT,
              "%*s ----------- shuffled ------------ ------------ natural ------------\n",
              NAME_WIDTH + 2, "");
    pen_print(pen, INK_FAINT, "  %-*s%s%s\n", NAME_WIDTH, "strategy",
              " rank     ns  95% interval   ratio", " rank     ns  95% interval   ratio");

    size_t size = timing_group_size(timings, group);
    for (const Timing *row = group; row < group + size; row++) {
        pen_print(pen, INK_PLAIN, "  ");
        pen_cell(pen, timing_is_floor(row) ? INK_FAINT : INK_PLAIN, row->strategy, NAME_WIDTH);
        if (timing_is_timed_apart(row))
            pen_print(pen, INK_FAINT, " (timed by %s)\n%*s", row->timer, NAME_WIDTH + 2, "");
        else if (text_width(row->strategy) > NAME_WIDTH)
            pen_print(pen, INK_PLAIN, "\n%*s", NAME_WIDTH + 2, "");
        print_half(pen, row, group);
        const Timing *natural = timing_find(timings, row, ORDER_NATURAL, row->strategy);
        if (natural)
            print_half(pen, natural, timing_find(timings, row, ORDER_NATURAL, NULL));
        pen_print(pen, INK_PLAIN, "\n");
    }
}

void text_timings(const Pen *pen, const Timings *timings)
{
    for (const Timing *group = NULL; next_shuffled_group(timings, &group);)
        print_table(pen, timings, group);
    if (timings->count) {
        pen_print(pen, INK_PLAIN, "\n");
        pen_paragraph(pen, INK_FAINT, "  ",
                      "The ratio is to the fastest. Strategies share a rank if their intervals "
                      "overlap that of the fastest among them. "
                      "The floor only reads each case and writes a byte.");
    }
}
