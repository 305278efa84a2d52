#include "results/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/count.h"
#include "results/report/format.h"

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

static Excerpt takes_text(const Evaluation *evaluation)
{
    Excerpt takes = {""};
    size_t count = evaluation->winning_take_count;
    for (size_t i = 0; i < MIN(count, SHOWN_TAKES); i++)
        TEXT_APPEND(takes.text, "%s[%u,%u]", i ? " " : "", evaluation->winning_takes[i].x,
                    evaluation->winning_takes[i].y);
    if (count > SHOWN_TAKES)
        TEXT_APPEND(takes.text, " and %zu more", count - SHOWN_TAKES);
    return takes;
}

static void print_pair(const TextWriter *writer, const Evaluation *evaluation)
{
    write_text(writer, STYLE_PLAIN, "  Grundy value: %u\n", evaluation->grundy);
    if (evaluation->winning_take_count)
        write_paragraph(writer, STYLE_PLAIN, "  Winning takes: ", takes_text(evaluation).text);
}

static void draw_move_values(const TextWriter *writer, const Game *game, Position position,
                             const Evaluation *evaluation)
{
    Outcome win = outcome_win(position_mover(position));
    CellLabel labels[MAX_CELLS] = {0};
    for (int cell = 0; cell < shape_cells(game->shape); cell++) {
        CellLabel *label = &labels[cell];
        Outcome value = evaluation->move_values[cell];
        if (has_cell(position_taken(position), cell)) {
            *label = (CellLabel){{position_symbol(position, cell)}, STYLE_BOLD};
            continue;
        }
        if (value == OUTCOME_PENDING) {
            *label = (CellLabel){"?", STYLE_WARNING};
            continue;
        }
        TEXT_SET(label->text, "%s", value == OUTCOME_DRAW ? "draw" : value == win ? "win" : "loss");
        if (evaluation->move_lengths[cell])
            TEXT_APPEND(label->text, " %d", evaluation->move_lengths[cell]);
        label->style = value == OUTCOME_DRAW ? STYLE_PLAIN : value == win ? STYLE_GOOD : STYLE_BAD;
    }
    write_grid(writer, game->shape, labels, 0, 2);
}

static void print_prospects(const TextWriter *writer, const Game *game, Position position,
                            const Evaluation *evaluation)
{
    int mover = position_mover(position);
    if (evaluation->value != OUTCOME_PENDING) {
        write_text(writer, STYLE_PLAIN, "  Value: %s", outcome_name(game, evaluation->value));
        if (evaluation->length)
            write_text(writer, STYLE_PLAIN, ", who wins in %d move%s", evaluation->length,
                       plural((uint64_t)evaluation->length));
        write_text(writer, STYLE_PLAIN, " with perfect play\n");
    }

    char best[8 * MAX_CELLS] = "";
    bool has_lengths = false;
    FOR_EACH_CELL (cell, evaluation->best_moves)
        TEXT_APPEND(best, "%s[%d,%d]", *best ? " " : "", cell / game->shape.columns,
                    cell % game->shape.columns);
    FOR_EACH_CELL (cell, shape_marks(game->shape) & ~position_taken(position))
        has_lengths |= evaluation->move_lengths[cell] != 0;
    if (*best)
        write_paragraph(writer, STYLE_PLAIN, "  Best moves: ", best);
    if (*evaluation->unsolved)
        write_paragraph(writer, STYLE_WARNING, "  Unsolved: ", evaluation->unsolved);
    write_text(writer, STYLE_PLAIN, "  What each move gives %c (%c), who is to move%s:\n\n",
               "AB"[mover], "XO"[mover], has_lengths ? ", and in how many moves" : "");
    draw_move_values(writer, game, position, evaluation);
}

void judgement_print(const TextWriter *writer, const Game *game, const Judgement *judgement)
{
    if (judgement->invalid) {
        write_text(writer, STYLE_PLAIN, "%s: ", excerpt(judgement->text).text);
        write_text(writer, STYLE_BAD, "Invalid");
        write_text(writer, STYLE_PLAIN, "\n");
        write_paragraph(writer, STYLE_PLAIN, "  ", judgement->invalid);
        return;
    }
    const Input *input = judgement->input;
    const Evaluation *evaluation = judgement->evaluation;
    write_text(writer, STYLE_PLAIN, "%s: ", input_spell(game->shape, input).text);
    write_text(writer, STYLE_BOLD, "%s", outcome_name(game, evaluation->result));
    write_text(writer, STYLE_PLAIN, "\n");
    if (evaluation->value == OUTCOME_PENDING && input->kind == INPUT_PAIR) {
        write_paragraph(writer, STYLE_WARNING, "  Unsolved: ", evaluation->unsolved);
        write_input(writer, game->shape, input, 2);
    } else if (input->kind == INPUT_PAIR) {
        print_pair(writer, evaluation);
    } else if (evaluation->result == OUTCOME_PENDING) {
        print_prospects(writer, game, input_position(input), evaluation);
    } else {
        write_input(writer, game->shape, input, 2);
    }
}

/* The program's own words need no escaping, which would slow a file of half a million lines. */
static void put_padded(FILE *out, const char *text, size_t width)
{
    fputs_unlocked(text, out);
    for (size_t used = strlen(text); used < width; used++)
        fputc_unlocked(' ', out);
}

static void print_evaluation(const TextWriter *writer, const Game *game, const Judgement *judgement)
{
    const Evaluation *evaluation = judgement->evaluation;
    bool solved = evaluation->value != OUTCOME_PENDING;
    const char *value = solved ? outcome_name(game, evaluation->value) : "?";
    put_padded(writer->out, outcome_name(game, evaluation->result), 9);
    put_padded(writer->out,
               evaluation->length ? short_text("%s in %d", value, evaluation->length).text : value,
               9);
    fputs_unlocked(input_spell(game->shape, judgement->input).text, writer->out);
    if (solved && judgement->input->kind == INPUT_PAIR) {
        fprintf(writer->out, "  Grundy %u%s%s", evaluation->grundy,
                evaluation->winning_take_count ? ", take " : "", takes_text(evaluation).text);
    } else if (evaluation->best_moves) {
        fputs_unlocked("  best ", writer->out);
        fputs_unlocked(marks_spell(game->shape, evaluation->best_moves).text, writer->out);
    }
    if (*evaluation->unsolved)
        write_text(writer, STYLE_WARNING, "  unsolved: %s", evaluation->unsolved);
}

void judgement_print_line(const TextWriter *writer, const Game *game, const Judgement *judgement,
                          bool first)
{
    if (first) {
        write_text(writer, STYLE_BOLD, "%6s  %-9s%-9s%s", "Line", "Result", "Value", "Case");
        fputc_unlocked('\n', writer->out);
    }
    fprintf(writer->out, "%6" PRIu64 "  ", judgement->line);
    if (judgement->invalid) {
        write_cell(writer, STYLE_BAD, "Invalid", 18);
        write_text(writer, STYLE_PLAIN, "%s  ", excerpt(judgement->text).text);
        write_cell(writer, STYLE_BAD, judgement->invalid, 0);
    } else {
        print_evaluation(writer, game, judgement);
    }
    if (judgement->label.verdict == LABEL_WRONG)
        write_text(writer, STYLE_BAD, "  wrong label '%s'", excerpt(judgement->label.text).text);
    else if (judgement->label.verdict == LABEL_UNKNOWN && *judgement->label.text)
        write_text(writer, STYLE_BAD, "  unknown label '%s'", excerpt(judgement->label.text).text);
    else if (judgement->label.verdict == LABEL_UNKNOWN)
        write_text(writer, STYLE_BAD, "  no label");
    fputc_unlocked('\n', writer->out);
}

static void append_lines(SummaryText *sentences, const char *title, const char *place,
                         const LineSet *set)
{
    if (!set->count)
        return;
    TEXT_APPEND(sentences->text, "\n%s: ", title);
    line_set_append(sentences->text, sizeof sentences->text, place, set);
    TEXT_APPEND(sentences->text, ".");
}

SummaryText summary_text(const Game *game, const Summary *summary, const char *place)
{
    static const Outcome order[] = {OUTCOME_A, OUTCOME_B, OUTCOME_DRAW, OUTCOME_PENDING};
    SummaryText sentences = {""};
    const char *joint = ":";
    TEXT_SET(sentences.text, "%s case%s", count_grouped(summary->cases).text,
             plural(summary->cases));
    for (size_t i = 0; i < LENGTH(order); i++) {
        if (!summary->results[order[i]])
            continue;
        TEXT_APPEND(sentences.text, "%s %s %s", joint,
                    count_grouped(summary->results[order[i]]).text, outcome_name(game, order[i]));
        joint = ",";
    }
    if (summary->invalid.count)
        TEXT_APPEND(sentences.text, "%s %s Invalid", joint,
                    count_grouped(summary->invalid.count).text);
    TEXT_APPEND(sentences.text, ".");
    append_lines(&sentences, "Invalid", place, &summary->invalid);
    append_lines(&sentences, "Unsolved", place, &summary->unsolved);

    const LineSet *labels = summary->labels;
    if (labels[LABEL_UNCHECKED].count < summary->cases)
        TEXT_APPEND(sentences.text, "\nLabels: %s right, %s wrong.",
                    count_grouped(labels[LABEL_RIGHT].count).text,
                    count_grouped(labels[LABEL_WRONG].count).text);
    append_lines(&sentences, "Wrong labels", place, &labels[LABEL_WRONG]);
    append_lines(&sentences, "Missing or unknown labels", place, &labels[LABEL_UNKNOWN]);
    return sentences;
}
