/* Seeing which way a program's marks fall, and whether it was written for a game in which they do.
 */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/functions/internal.h"

enum { MOST_DROPS = 6 };

/* Writes the call of a function such as `drop(board, col, piece)` or `next_open_row(col)`. One that
 * relies on other state, such as the height of each column, might show anything. */
static bool write_drop(Outline *outline, const Function *function, const char *board, Form *form)
{
    Signature signature;
    if (!name_has(outline, function->name, "drop row lowest place play move insert add put"))
        return false;
    reach_only(outline, function);
    if (!signature_read(&signature, outline, function, false))
        return false;
    int moves = 0;
    bool takes_column = false;
    for (int i = 0; i < signature.count; i++) {
        int name = signature.parameters[i].name;
        moves += is_move_name(outline, name);
        takes_column |= has_word(word_at(outline, name).text, "col column c x");
    }
    signature.result = NULL;
    Style style = {.column = "{column}",
                   .answers_board = !name_has(outline, function->name, "row")};
    int unset = NONE;
    *form->call = '\0';
    return moves == 1 && takes_column && write_call(&signature, style, board, form, &unset) &&
           unset == NONE;
}

/* The answer is the row itself, or the board with one mark on it. */
static Fall read_fall(const Answers *answers, CellOrder order, Shape shape)
{
    Values values;
    values_read(answer_at(answers, 0), &values);
    ShortText row = values.count == 1 ? *values.items : (ShortText){""};
    int marks = 0;
    for (int place = 0; values.count == shape_cells(shape) && place < values.count; place++) {
        if (same_value(values.items[place].text, answers->marks[2].text))
            continue;
        row = short_text("%d", marks++ ? NONE : cell_at_place(order, shape, place) / shape.columns);
    }
    if (strcmp(row.text, short_text("%d", shape.rows - 1).text) == 0)
        return FALL_TO_LAST_ROW;
    return strcmp(row.text, "0") == 0 ? FALL_TO_ROW_0 : FALL_UNSEEN;
}

bool look_for_fall(const Subject *subject, const Form *form, Fall *fall, Error *error)
{
    const char *like = strstr(form->call, "like(");
    ShortText board = {"{board}"};
    if (like && strchr(like, '}'))
        board = short_text("%.*s})", (int)(strchr(like, '}') - like), like);
    Form drops[MOST_DROPS];
    int count = 0;
    FOR_EACH (function, &subject->outline->functions) {
        if (count == MOST_DROPS || form->layout == LAYOUT_MOVES)
            break;
        drops[count] = *form;
        count += write_drop(subject->outline, function, board.text, &drops[count]);
    }
    reach_only(subject->outline, subject->function);
    Query blank = {.moves.cells = {1}}; /* Column 1 exists whether it counts from 0 or from 1. */
    Answers answers[MOST_DROPS] = {0};
    bool ok = ask_once(subject, drops, count, blank, answers, error);
    unsigned seen = 0;
    for (int i = 0; i < count; i++) {
        seen |= ok ? read_fall(&answers[i], form_order(form), subject->game->shape) : FALL_UNSEEN;
        answers_free(&answers[i]);
    }
    *fall = seen == (FALL_TO_LAST_ROW | FALL_TO_ROW_0) ? FALL_UNSEEN : (Fall)seen;
    return ok;
}

bool lacks_gravity(const Game *game)
{
    Game plain = game_board(game_connect4().shape, false);
    return game_equal(game, &plain);
}

static bool names_connect4(const char *name)
{
    return has_word(name, "connectfour fourinarow") ||
           (has_word(name, "4 four") && has_word(name, "connect row")) ||
           (has_word(name, "drop") && has_word(name, "piece disc disk chip checker coin token"));
}

bool seems_connect4(const Subject *subject, int cells)
{
    const Outline *outline = subject->outline;
    const Game *game = subject->game;
    Game standard = game_tictactoe();
    if (!game_equal(game, &standard) || cells == CELLS)
        return lacks_gravity(game);
    bool seems = cells == shape_cells(game_connect4().shape) ||
                 names_connect4(subject->solution->origin.file->name);
    FOR_EACH (function, &outline->functions)
        seems |= names_connect4(word_at(outline, function->name).text) ||
                 names_connect4(word_at(outline, function->owner).text);
    return seems;
}

void suggest_gravity(Verification *row, bool stands)
{
    if (stands || row->status == STATUS_PASS || row->status == STATUS_UNPROVED) {
        TEXT_APPEND(row->reason,
                    "\nmarks do not fall in this game; for Connect Four, use --game connect4");
        return;
    }
    row->options.size = 0;
    row->counterexample = (Input){0};
    row->cases = row->checks = 0;
    row->failures = 0;
    *row->expected = *row->actual = '\0';
    verification_settle(row, FINDING_DECLINED);
    TEXT_SET(row->reason, "it seems to be for Connect Four, where marks fall; use --game connect4");
}
