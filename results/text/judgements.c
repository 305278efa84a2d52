#include "results/text/judgements.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/count.h"
#include "results/export/case_writer.h"

enum { SHOWN_TAKES = 12, SHOWN_BYTES = 400 };

typedef struct {
    char text[SHOWN_BYTES];
} Excerpt;

static Excerpt excerpt(const char *text)
{
    Excerpt shown = {""};
    text_append(shown.text, sizeof shown.text - sizeof "...", "%s", text);
    if (strlen(shown.text) < strlen(text))
        TEXT_APPEND(shown.text, "...");
    for (char *at = shown.text; (at = strchr(at, '\n'));)
        *at = '/';
    return shown;
}

static Excerpt takes_text(const Appraisal *appraisal)
{
    Excerpt takes = {""};
    size_t count = appraisal->winning_take_count;
    for (size_t i = 0; i < MIN(count, SHOWN_TAKES); i++)
        TEXT_APPEND(takes.text, "%s[%u,%u]", i ? " " : "", appraisal->winning_takes[i].x,
                    appraisal->winning_takes[i].y);
    if (count > SHOWN_TAKES)
        TEXT_APPEND(takes.text, " and %zu more", count - SHOWN_TAKES);
    return takes;
}

static void print_pair(const Pen *pen, const Appraisal *appraisal)
{
    pen_print(pen, INK_PLAIN, "  Grundy value: %u\n", appraisal->grundy);
    if (appraisal->winning_take_count)
        pen_paragraph(pen, INK_PLAIN, "  Winning takes: ", takes_text(appraisal).text);
}

static void draw_move_values(const Pen *pen, const Game *game, Position position,
                             const Appraisal *appraisal)
{
    Outcome win = outcome_win(position_mover(position));
    CellLabel labels[MAX_CELLS] = {0};
    for (int cell = 0; cell < shape_cells(game->shape); cell++) {
        CellLabel *label = &labels[cell];
        Outcome value = appraisal->move_values[cell];
        if (has_cell(position_taken(position), cell)) {
            *label = (CellLabel){{position_symbol(position, cell)}, INK_BOLD};
            continue;
        }
        TEXT_SET(label->text, "%s", value == OUTCOME_DRAW ? "draw" : value == win ? "win" : "loss");
        if (appraisal->move_lengths[cell])
            TEXT_APPEND(label->text, " %d", appraisal->move_lengths[cell]);
        label->ink = value == OUTCOME_DRAW ? INK_PLAIN : value == win ? INK_GOOD : INK_BAD;
    }
    pen_grid(pen, game->shape, labels, 0, 2);
}

static void print_prospects(const Pen *pen, const Game *game, Position position,
                            const Appraisal *appraisal)
{
    int mover = position_mover(position);
    pen_print(pen, INK_PLAIN, "  Value: %s", outcome_name(game, appraisal->value));
    if (appraisal->length)
        pen_print(pen, INK_PLAIN, ", who wins in %d move%s", appraisal->length,
                  plural((uint64_t)appraisal->length));
    pen_print(pen, INK_PLAIN, " with perfect play\n");

    char best[8 * MAX_CELLS] = "";
    bool has_lengths = false;
    FOR_EACH_CELL (cell, appraisal->best_moves)
        TEXT_APPEND(best, "%s[%d,%d]", *best ? " " : "", cell / game->shape.columns,
                    cell % game->shape.columns);
    FOR_EACH_CELL (cell, shape_marks(game->shape) & ~position_taken(position))
        has_lengths |= appraisal->move_lengths[cell] != 0;
    pen_paragraph(pen, INK_PLAIN, "  Best moves: ", best);
    pen_print(pen, INK_PLAIN, "  What each move gives %c (%c), who is to move%s:\n\n", "AB"[mover],
              "XO"[mover], has_lengths ? ", and in how many moves" : "");
    draw_move_values(pen, game, position, appraisal);
}

void judgement_print(const Pen *pen, const Game *game, const Judgement *judgement)
{
    if (judgement->invalid) {
        pen_print(pen, INK_PLAIN, "%s: ", excerpt(judgement->text).text);
        pen_print(pen, INK_BAD, "Invalid");
        pen_print(pen, INK_PLAIN, "\n");
        pen_paragraph(pen, INK_PLAIN, "  ", judgement->invalid);
        return;
    }
    const Input *input = judgement->input;
    const Appraisal *appraisal = judgement->appraisal;
    pen_print(pen, INK_PLAIN, "%s: ", input_spell(game->shape, input).text);
    pen_print(pen, INK_BOLD, "%s", outcome_name(game, appraisal->result));
    pen_print(pen, INK_PLAIN, "\n");
    if (appraisal->value == OUTCOME_PENDING) {
        pen_paragraph(pen, INK_WARNING, "  Unsolved: ", appraisal->unsolved);
        pen_input(pen, game->shape, input, 2);
    } else if (input->kind == INPUT_PAIR) {
        print_pair(pen, appraisal);
    } else if (appraisal->result == OUTCOME_PENDING) {
        print_prospects(pen, game, input_position(input), appraisal);
    } else {
        pen_input(pen, game->shape, input, 2);
    }
}

/* Our own words need no Pen, which is too slow for half a million lines. */
static void put_padded(FILE *out, const char *text, size_t width)
{
    fputs_unlocked(text, out);
    for (size_t used = strlen(text); used < width; used++)
        fputc_unlocked(' ', out);
}

static void print_appraisal(const Pen *pen, const Game *game, const Judgement *judgement)
{
    const Appraisal *appraisal = judgement->appraisal;
    bool solved = appraisal->value != OUTCOME_PENDING;
    const char *value = solved ? outcome_name(game, appraisal->value) : "?";
    put_padded(pen->out, outcome_name(game, appraisal->result), 9);
    put_padded(pen->out,
               appraisal->length ? word("%s in %d", value, appraisal->length).text : value, 9);
    fputs_unlocked(input_spell(game->shape, judgement->input).text, pen->out);
    if (!solved) {
        pen_print(pen, INK_WARNING, "  unsolved: %s", appraisal->unsolved);
    } else if (judgement->input->kind == INPUT_PAIR) {
        fprintf(pen->out, "  Grundy %u%s%s", appraisal->grundy,
                appraisal->winning_take_count ? ", take " : "", takes_text(appraisal).text);
    } else if (appraisal->best_moves) {
        fputs_unlocked("  best ", pen->out);
        fputs_unlocked(marks_spell(game->shape, appraisal->best_moves).text, pen->out);
    }
}

void judgement_print_line(const Pen *pen, const Game *game, const Judgement *judgement, bool first)
{
    if (first) {
        pen_print(pen, INK_BOLD, "%6s  %-9s%-9s%s", "Line", "Result", "Value", "Case");
        fputc_unlocked('\n', pen->out);
    }
    fprintf(pen->out, "%6" PRIu64 "  ", judgement->line);
    if (judgement->invalid) {
        pen_cell(pen, INK_BAD, "Invalid", 18);
        pen_print(pen, INK_PLAIN, "%s  ", excerpt(judgement->text).text);
        pen_cell(pen, INK_BAD, judgement->invalid, 0);
    } else {
        print_appraisal(pen, game, judgement);
    }
    if (judgement->label_verdict == LABEL_WRONG)
        pen_print(pen, INK_BAD, "  wrong label '%s'", excerpt(judgement->label).text);
    else if (judgement->label_verdict == LABEL_UNKNOWN && *judgement->label)
        pen_print(pen, INK_BAD, "  unknown label '%s'", excerpt(judgement->label).text);
    else if (judgement->label_verdict == LABEL_UNKNOWN)
        pen_print(pen, INK_BAD, "  no label");
    fputc_unlocked('\n', pen->out);
}

static void append_lines(SummaryText *said, const char *title, const char *place,
                         const LineSet *set)
{
    if (!set->count)
        return;
    TEXT_APPEND(said->text, "\n%s: ", title);
    line_set_append(said->text, sizeof said->text, place, set);
    TEXT_APPEND(said->text, ".");
}

SummaryText summary_text(const Game *game, const Summary *summary, const char *place)
{
    static const Outcome order[] = {OUTCOME_A, OUTCOME_B, OUTCOME_DRAW, OUTCOME_PENDING};
    SummaryText said = {""};
    const char *joint = ":";
    TEXT_SET(said.text, "%s case%s", count_grouped(summary->cases).text, plural(summary->cases));
    for (size_t i = 0; i < LENGTH(order); i++) {
        if (!summary->results[order[i]])
            continue;
        TEXT_APPEND(said.text, "%s %s %s", joint, count_grouped(summary->results[order[i]]).text,
                    outcome_name(game, order[i]));
        joint = ",";
    }
    if (summary->invalid.count)
        TEXT_APPEND(said.text, "%s %s Invalid", joint, count_grouped(summary->invalid.count).text);
    TEXT_APPEND(said.text, ".");
    append_lines(&said, "Invalid", place, &summary->invalid);
    append_lines(&said, "Unsolved", place, &summary->unsolved);

    const LineSet *labels = summary->labels;
    if (labels[LABEL_UNCHECKED].count < summary->cases)
        TEXT_APPEND(said.text, "\nLabels: %s right, %s wrong.",
                    count_grouped(labels[LABEL_RIGHT].count).text,
                    count_grouped(labels[LABEL_WRONG].count).text);
    append_lines(&said, "Wrong labels", place, &labels[LABEL_WRONG]);
    append_lines(&said, "Missing or unknown labels", place, &labels[LABEL_UNKNOWN]);
    return said;
}
