#include "results/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/count.h"
#include "results/format.h"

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

static ShortText cell_text(const Game *game, int cell)
{
    int columns = game->shape.columns;
    return game->gravity ? short_text("column %d", cell % columns + 1)
                         : short_text("[%d,%d]", cell / columns, cell % columns);
}

/* Lists the moves as "columns 3 and 4". */
static Spelling columns_text(Shape shape, Marks moves)
{
    Marks columns = 0;
    FOR_EACH_CELL (cell, moves)
        columns |= cell_bit(cell % shape.columns);
    size_t count = (size_t)mark_count(columns);
    size_t index = 0;
    Spelling list;
    TEXT_SET(list.text, "column%s ", plural(count));
    FOR_EACH_CELL (column, columns)
        TEXT_APPEND(list.text, "%s%d", list_joint(index++, count, " and "), column + 1);
    return list;
}

/* Names a value as a player sees it. */
static const char *value_for(int player, Outcome value)
{
    return value == OUTCOME_DRAW ? "draw" : value == outcome_win(player) ? "win" : "loss";
}

static ShortText mistake_text(const Game *game, const Mistake *mistake)
{
    return short_text(
        "%c's %s turns a %s into a %s", "XO"[mistake->player], cell_text(game, mistake->cell).text,
        value_for(mistake->player, mistake->before), value_for(mistake->player, mistake->after));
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

/* Draws the board, with the value of each of `moves` in its cell. */
static void draw_move_values(const TextWriter *writer, const Game *game, const Judgement *judgement,
                             Marks moves)
{
    const Evaluation *evaluation = judgement->evaluation;
    Position position = judgement_position(judgement);
    int mover = judgement_mover(judgement);
    Outcome win = outcome_win(mover);
    CellLabel labels[MAX_CELLS] = {0};
    for (int cell = 0; cell < shape_cells(game->shape); cell++) {
        CellLabel *label = &labels[cell];
        Outcome value = evaluation->move_values[cell];
        if (has_cell(position_taken(position), cell)) {
            *label = (CellLabel){{position_symbol(position, cell)}, STYLE_BOLD};
            continue;
        }
        if (!has_cell(moves, cell))
            continue;
        if (value == OUTCOME_PENDING) {
            *label = (CellLabel){"?", STYLE_WARNING};
            continue;
        }
        TEXT_SET(label->text, "%s", value_for(mover, value));
        if (evaluation->move_lengths[cell])
            TEXT_APPEND(label->text, " %d", evaluation->move_lengths[cell]);
        label->style = value == OUTCOME_DRAW ? STYLE_PLAIN : value == win ? STYLE_GOOD : STYLE_BAD;
    }
    FOR_EACH_CELL (cell, cells_in_lines(game->shape, position))
        labels[cell].style = STYLE_GOOD;
    write_grid(writer, game->shape, labels, game->gravity ? 1 : 0, 2);
}

/* A move list is drawn with X first, so a game that O started is drawn as its board. */
static void draw_case(const TextWriter *writer, const Game *game, const Judgement *judgement)
{
    Input board = {.kind = INPUT_BOARD, .board = judgement_position(judgement)};
    if (game->gravity)
        draw_move_values(writer, game, judgement, 0);
    else
        write_input(writer, game, judgement->first == FIRST_O ? &board : judgement->input, 0, 2);
}

static void print_unfinished(const TextWriter *writer, const Game *game, const Judgement *judgement)
{
    const Evaluation *evaluation = judgement->evaluation;
    Position position = judgement_position(judgement);
    int mover = judgement_mover(judgement);
    if (evaluation->value != OUTCOME_PENDING) {
        write_text(writer, STYLE_PLAIN, "  Value: %s", outcome_name(game, evaluation->value));
        if (evaluation->length)
            write_text(writer, STYLE_PLAIN, ", who wins in %d move%s", evaluation->length,
                       plural((uint64_t)evaluation->length));
        write_text(writer, STYLE_PLAIN, " with perfect play%s\n",
                   evaluation->length > 1 ? " (both players' moves count)" : "");
    }

    Marks moves = judgement->omits_moves ? 0 : legal_moves(game, position);
    char best[8 * MAX_CELLS] = "";
    bool has_lengths = false;
    FOR_EACH_CELL (cell, evaluation->best_moves)
        TEXT_APPEND(best, "%s%s", *best ? " " : "", cell_text(game, cell).text);
    FOR_EACH_CELL (cell, moves)
        has_lengths |= evaluation->move_lengths[cell] != 0;
    if (*best && moves)
        write_paragraph(writer, STYLE_PLAIN, "  Best moves: ",
                        game->gravity ? columns_text(game->shape, evaluation->best_moves).text
                                      : best);
    if (*evaluation->unsolved)
        write_paragraph(writer, STYLE_WARNING, "  Unsolved: ", evaluation->unsolved);
    if (moves)
        write_text(writer, STYLE_PLAIN, "  What each move gives %c (%c), who is to move%s:\n\n",
                   "AB"[mover], "XO"[mover], has_lengths ? ", and in how many moves" : "");
    else
        write_text(writer, STYLE_PLAIN, "  %c (%c) is to move:\n\n", "AB"[mover], "XO"[mover]);
    draw_move_values(writer, game, judgement, moves);
}

static void print_mistakes(const TextWriter *writer, const Game *game, const Mistakes *mistakes)
{
    if (mistakes && !mistakes->unchecked && mistakes->count == 0)
        write_text(writer, STYLE_PLAIN, "  No move gave value away.\n");
    for (int i = 0; mistakes && i < mistakes->count; i++)
        write_text(writer, STYLE_BAD, "  Move %d: %s.\n",
                   position_ply(mistakes->items[i].position) + 1,
                   mistake_text(game, &mistakes->items[i]).text);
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
    write_text(writer, STYLE_PLAIN, "%s: ", input_for_people(game, input).text);
    write_text(writer, STYLE_BOLD, "%s", outcome_name(game, evaluation->result));
    write_text(writer, STYLE_PLAIN, "\n");
    if (judgement->wants_mistakes && input->kind == INPUT_MOVES)
        print_mistakes(writer, game, judgement->mistakes);
    if (evaluation->value == OUTCOME_PENDING &&
        (input->kind == INPUT_PAIR || judgement->first == FIRST_EITHER)) {
        write_paragraph(writer, STYLE_WARNING, "  Unsolved: ", evaluation->unsolved);
        draw_case(writer, game, judgement);
    } else if (input->kind == INPUT_PAIR) {
        print_pair(writer, evaluation);
    } else if (evaluation->result == OUTCOME_PENDING) {
        print_unfinished(writer, game, judgement);
    } else {
        if (*evaluation->unsolved)
            write_paragraph(writer, STYLE_WARNING, "  Unsolved: ", evaluation->unsolved);
        draw_case(writer, game, judgement);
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
    fputs_unlocked(input_for_people(game, judgement->input).text, writer->out);
    if (judgement->first == FIRST_O)
        fputs_unlocked("  O started", writer->out);
    if (solved && judgement->input->kind == INPUT_PAIR) {
        fprintf(writer->out, "  Grundy %u%s%s", evaluation->grundy,
                evaluation->winning_take_count ? ", take " : "", takes_text(evaluation).text);
    } else if (evaluation->best_moves && !judgement->omits_moves) {
        fputs_unlocked("  best ", writer->out);
        fputs_unlocked(
            (game->gravity ? columns_text : marks_spell)(game->shape, evaluation->best_moves).text,
            writer->out);
    }
    if (*evaluation->unsolved)
        write_text(writer, STYLE_WARNING, "  unsolved: %s", evaluation->unsolved);
}

static void print_label(const TextWriter *writer, const char *noun, const Label *label)
{
    if (label->verdict == LABEL_WRONG)
        write_text(writer, STYLE_BAD, "  wrong %s '%s'", noun, excerpt(label->text).text);
    else if (label->verdict == LABEL_UNKNOWN && *label->text)
        write_text(writer, STYLE_BAD, "  unknown %s '%s'", noun, excerpt(label->text).text);
    else if (label->verdict == LABEL_UNKNOWN)
        write_text(writer, STYLE_BAD, "  no %s", noun);
}

static void print_move_checks(const TextWriter *writer, const Game *game,
                              const Judgement *judgement)
{
    const ChosenMove *move = &judgement->move;
    const Mistakes *mistakes = judgement->mistakes;
    if (move->verdict == CHOICE_ILLEGAL)
        write_text(writer, STYLE_BAD, "  illegal move '%s'", excerpt(move->text).text);
    else if (move->verdict == CHOICE_GIVES_VALUE_AWAY)
        write_text(writer, STYLE_BAD, "  %s %s", cell_text(game, move->cell).text,
                   judgement->evaluation->move_values[move->cell] == OUTCOME_DRAW
                       ? "gives up the win"
                       : "loses");
    for (int i = 0; mistakes && i < mistakes->count; i++)
        write_text(writer, STYLE_WARNING, "%s%d",
                   i                     ? ", "
                   : mistakes->count > 1 ? "  mistakes at moves "
                                         : "  mistake at move ",
                   position_ply(mistakes->items[i].position) + 1);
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
    if (judgement->refused_tries)
        fprintf(writer->out, "  %d refused %s", judgement->refused_tries,
                judgement->refused_tries > 1 ? "tries" : "try");
    print_label(writer, "label", &judgement->label);
    print_label(writer, "value label", &judgement->value_label);
    if (judgement->value_label.verdict == LABEL_WRONG && judgement->value_label.score &&
        judgement->evaluation->length)
        write_text(writer, STYLE_BAD, ": the score is %d", judgement_score(game, judgement));
    print_move_checks(writer, game, judgement);
    fputc_unlocked('\n', writer->out);
}

static ShortText counted(uint64_t count, const char *noun)
{
    return short_text("%s %s%s", count_grouped(count).text, noun, plural(count));
}

/* What a summary is being written from. */
typedef struct {
    const Game *game;
    const Summary *summary;
    const char *place;
    SummaryText sentences;
} Summariser;

#define SAY(summariser, ...) TEXT_APPEND((summariser)->sentences.text, __VA_ARGS__)

static void say_cases(Summariser *out, const char *title, const LineSet *set)
{
    if (!set->count)
        return;
    SAY(out, "\n%s: ", title);
    if (!out->place) {
        SAY(out, "%s.", count_grouped(set->count).text);
        return;
    }
    if (out->summary->shares_lines) {
        for (size_t i = 0; i < MIN(set->count, LISTED_CASES); i++)
            SAY(out, "%s%s", list_joint(i, set->count, " and "), excerpt(set->cases[i].text).text);
        if (set->count > LISTED_CASES)
            SAY(out, " and %s more", count_grouped(set->count - LISTED_CASES).text);
        SAY(out, ", on ");
    }
    line_set_append(out->sentences.text, sizeof out->sentences.text, out->place, set);
    SAY(out, ".");
}

static void say_labels(Summariser *out, const char *title, const char *noun,
                       const LineSet labels[LABEL_VERDICTS])
{
    if (labels[LABEL_RIGHT].count || labels[LABEL_WRONG].count || labels[LABEL_UNKNOWN].count)
        SAY(out, "\n%s: %s right, %s wrong.", title, count_grouped(labels[LABEL_RIGHT].count).text,
            count_grouped(labels[LABEL_WRONG].count).text);
    say_cases(out, short_text("Wrong %s", noun).text, &labels[LABEL_WRONG]);
    say_cases(out, short_text("Missing or unknown %s", noun).text, &labels[LABEL_UNKNOWN]);
}

static void say_moves(Summariser *out)
{
    const Summary *summary = out->summary;
    const LineSet *choices = summary->choices;
    uint64_t kept = choices[CHOICE_KEEPS_VALUE].count;
    uint64_t chosen = kept + choices[CHOICE_GIVES_VALUE_AWAY].count + choices[CHOICE_ILLEGAL].count;
    if (chosen)
        SAY(out, "\nMoves that keep the value: %s of %s.", count_grouped(kept).text,
            count_grouped(chosen).text);
    say_cases(out, "Moves that give value away", &choices[CHOICE_GIVES_VALUE_AWAY]);
    say_cases(out, "Illegal moves", &choices[CHOICE_ILLEGAL]);
    say_cases(out, "Missing moves", &choices[CHOICE_MISSING]);
    for (int player = 0; player < 2; player++) {
        const MoveCounts *moves = &summary->moves[player];
        if (moves->checked)
            SAY(out, "\n%c (%c): %s checked, %s losing, %s given up.", "AB"[player], "XO"[player],
                counted(moves->checked, "move").text, count_grouped(moves->losing).text,
                counted(moves->wins_given_up, "win").text);
    }
    if (summary->unsolved_moves)
        SAY(out, "\nNot checked: %s, made in unsolved positions.",
            counted(summary->unsolved_moves, "move").text);
    for (int i = 0; out->place && i < summary->worst_count; i++) {
        const Mistake *mistake = &summary->worst[i];
        Input board = {.kind = INPUT_BOARD, .board = mistake->position};
        SAY(out, "%s\n  %s %" PRIu64 ": in %s, %s.", i ? "" : "\nThe worst:", out->place,
            mistake->line, input_spell(out->game->shape, &board).text,
            mistake_text(out->game, mistake).text);
    }
}

SummaryText summary_text(const Game *game, const Summary *summary, const char *title,
                         const char *place)
{
    static const Outcome order[] = {OUTCOME_A, OUTCOME_B, OUTCOME_DRAW, OUTCOME_PENDING};
    Summariser out = {game, summary, place, {""}};
    const char *joint = ":";
    SAY(&out, "%s%s%s", title ? title : "", title ? ": " : "",
        counted(summary->cases, "case").text);
    for (size_t i = 0; i < LENGTH(order); i++) {
        if (!summary->results[order[i]])
            continue;
        SAY(&out, "%s %s %s", joint, count_grouped(summary->results[order[i]]).text,
            outcome_name(game, order[i]));
        joint = ",";
    }
    if (summary->invalid.count)
        SAY(&out, "%s %s Invalid", joint, count_grouped(summary->invalid.count).text);
    SAY(&out, ".");
    if (place)
        say_cases(&out, "Invalid", &summary->invalid);
    say_cases(&out, "Unsolved", &summary->unsolved);
    say_cases(&out, "No value, since either side could be to move", &summary->turn_unknown);
    if (summary->refused_tries)
        SAY(&out, "\nRefused tries: %s, in %s.", count_grouped(summary->refused_tries).text,
            counted(summary->games_with_tries, "game").text);
    say_labels(&out, "Labels", "labels", summary->labels);
    say_labels(&out, "Value labels", "value labels", summary->value_labels);
    say_moves(&out);
    return out.sentences;
}
