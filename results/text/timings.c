#include <string.h>

#include "results/findings.h"
#include "results/text/run.h"

enum { NAME_WIDTH = 10 };

static const char *const descriptions[] = {"move lists, replayed", "batches of marks",
                                           "coin pairs"};

static void print_half(const Pen *pen, const Timing *row, const Timing *fastest)
{
    Word interval = word("%s-%s", figure_text(row->ns_low).text, figure_text(row->ns_high).text);
    Ink ink = timing_is_floor(row) ? INK_FAINT : row->rank == 1 ? INK_GOOD : INK_PLAIN;
    pen_print(pen, ink, "%5s %6s %13s %6sx", row->rank ? word("%d", row->rank).text : "-",
              figure_text(row->ns).text, interval.text, figure_text(row->ns / fastest->ns).text);
}

/* The timing of the same strategy and workload in `order`; with no name, the fastest. */
static const Timing *find(const Timings *timings, const Timing *like, Order order, const char *name)
{
    FOR_EACH (timing, timings)
        if (game_equal(&timing->game, &like->game) && timing->workload == like->workload &&
            timing->order == order && (!name || strcmp(timing->strategy, name) == 0))
            return timing;
    return NULL;
}

static void print_table(const Pen *pen, const Timings *timings, const Timing *group, size_t size)
{
    pen_print(pen, INK_BOLD, "\nSpeed: %s, %s", group->game.name, workload_names[group->workload]);
    pen_print(pen, INK_PLAIN, " (%s", descriptions[group->workload]);
    if (group->max)
        pen_print(pen, INK_PLAIN, " up to %d", group->max);
    pen_print(pen, INK_PLAIN, "), ns a %s\n", workload_case_name(group->workload));
    pen_print(pen, INK_FAINT,
              "%*s ----------- shuffled ------------ ------------ natural ------------\n",
              NAME_WIDTH + 2, "");
    pen_print(pen, INK_FAINT, "  %-*s%s%s\n", NAME_WIDTH, "strategy",
              " rank     ns  95% interval   ratio", " rank     ns  95% interval   ratio");

    const Timing *timed_alike = &group[size - 1];
    for (const Timing *row = group; row < group + size; row++) {
        pen_print(pen, INK_PLAIN, "  ");
        pen_cell(pen, timing_is_floor(row) ? INK_FAINT : INK_PLAIN, row->strategy, NAME_WIDTH);
        if (strcmp(row->timer, timed_alike->timer) != 0)
            pen_print(pen, INK_FAINT, " (timed by %s)\n%*s", row->timer, NAME_WIDTH + 2, "");
        else if (text_width(row->strategy) > NAME_WIDTH)
            pen_print(pen, INK_PLAIN, "\n%*s", NAME_WIDTH + 2, "");
        print_half(pen, row, group);
        const Timing *natural = find(timings, row, ORDER_NATURAL, row->strategy);
        if (natural)
            print_half(pen, natural, find(timings, row, ORDER_NATURAL, NULL));
        pen_print(pen, INK_PLAIN, "\n");
    }
}

void text_timings(const Pen *pen, const Timings *timings)
{
    for (size_t first = 0, size = 0; first < timings->count; first += size) {
        const Timing *group = &timings->items[first];
        size = timing_group_size(timings, group);
        if (group->order == ORDER_SHUFFLED)
            print_table(pen, timings, group, size);
    }
    if (timings->count) {
        pen_print(pen, INK_PLAIN, "\n");
        pen_paragraph(
            pen, INK_FAINT, "  ",
            "The ratio is to the fastest. Strategies that cannot be told apart share a rank. "
            "The floor only reads each case and writes a byte.");
    }
}
