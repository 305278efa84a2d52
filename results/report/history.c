#include "results/report/history.h"

#include <inttypes.h>
#include <string.h>

#include "results/export/json.h"
#include "results/report/format.h"

enum { STARTED_WIDTH = 18, COMMAND_WIDTH = 13, GAMES_WIDTH = 17, RESULT_WIDTH = 12 };

/* If they do not all fit, the first and how many follow. */
static Word games_text(const char *games)
{
    enum { ROOM = GAMES_WIDTH - 2 };
    if (strlen(games) <= ROOM)
        return word("%s", games);
    int others = 0;
    for (const char *at = games; *at; at++)
        others += *at == ' ';
    Word more = others ? word(" +%d", others) : (Word){""};
    int room = ROOM - text_width(more.text);
    int first = (int)strcspn(games, " ");
    return first <= room ? word("%.*s%s", first, games, more.text)
                         : word("%.*s...%s", room - 3, games, more.text);
}

static void print_result(const Pen *pen, const RunSummary *summary, int width)
{
    const char *gap = width ? " " : "";
    if (summary->wrong)
        pen_cell(pen, INK_BAD, word("%d wrong%s", summary->wrong, gap).text, width);
    else if (summary->unproved)
        pen_cell(pen, INK_WARNING, word("%d unproved%s", summary->unproved, gap).text, width);
    else if (summary->passed)
        pen_cell(pen, INK_GOOD, word("%d pass%s", summary->passed, gap).text, width);
    else
        pen_cell(pen, INK_FAINT, "-", width);
}

static void print_line(const Pen *pen, const RunSummary *summary)
{
    const RunHeader *header = &summary->header;
    pen_print(pen, INK_BOLD, "%4" PRId64 "  ", header->id);
    pen_cell(pen, INK_PLAIN, started_text(header).text, STARTED_WIDTH);
    pen_cell(pen, INK_PLAIN, word("%s%s", header->command, header->quick ? " quick" : "").text,
             COMMAND_WIDTH);
    pen_cell(pen, INK_PLAIN, games_text(summary->games).text, GAMES_WIDTH);
    print_result(pen, summary, *header->label ? RESULT_WIDTH : 0);
    pen_cell(pen, INK_PLAIN, header->label, 0);
    pen_print(pen, INK_PLAIN, "\n");
}

bool history_print_text(const Pen *pen, SummarySource *next, void *context, Error *error)
{
    pen_print(pen, INK_FAINT, "  id  %-*s%-*s%-*s%-*slabel\n", STARTED_WIDTH, "started (UTC)",
              COMMAND_WIDTH, "command", GAMES_WIDTH, "games", RESULT_WIDTH, "verified");
    RunSummary summary = {0};
    while (next(context, &summary, error)) {
        if (!summary.header.id || ferror(pen->out))
            return true;
        print_line(pen, &summary);
    }
    return false;
}

/* Laid out as json_print does it, which would need every run in memory at once. */
bool history_print_json(FILE *out, SummarySource *next, void *context, Error *error)
{
    fprintf(out, "{\n  \"format\": %d,\n  \"runs\": [", JSON_FORMAT);
    RunSummary summary = {0};
    for (const char *joint = ""; next(context, &summary, error); joint = ",") {
        if (!summary.header.id || ferror(out)) {
            fputs("\n  ]\n}\n", out);
            return true;
        }
        fprintf(out, "%s\n    ", joint);
        json_t *element = json_run_header(&summary.header);
        bool ok = json_dumpf(element, out, JSON_ENSURE_ASCII) == 0 || ferror(out);
        json_decref(element);
        if (!ok)
            return FAIL(error, "out of memory while writing JSON");
    }
    return false;
}
