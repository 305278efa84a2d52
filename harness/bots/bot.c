#include "harness/bots/bot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"

/* Probabilities that were rounded to two places may be this far from adding up to 1. */
static const double SUM_TOLERANCE = 0.03;

static int64_t number_at(const Values *values, int place, int base)
{
    const char *text = place < values->count ? values->items[place].text : "";
    uint64_t number = 0;
    return text_read_number(&text, &number) && !*text && number <= MAX_CELLS
               ? (int64_t)number - base
               : OFF_BOARD;
}

/* A bot numbers its moves by cell, or with gravity by column. */
static int move_count(const Game *game)
{
    return game->gravity ? game->shape.columns : shape_cells(game->shape);
}

static int numbered_cell(const BoardFunction *function, Position board, int64_t number)
{
    const Game *game = &function->game;
    if (number < 0 || number >= move_count(game))
        return OFF_BOARD;
    return game->gravity ? landing_cell(game->shape, board, number)
                         : cell_at_place(function->order, game->shape, (int)number);
}

/* Finds the one cell that has gained a mark, which must be the bot's own. A board with one value
 * too many counts from 1. Stacks hide which column a mark was added to, so they cannot be read. */
static int marked_cell(const BoardFunction *function, const Values *values, const ShortText *marks,
                       const Query *query)
{
    Shape shape = function->game.shape;
    Position before = query_board(query);
    int skipped = values->count - shape_cells(shape);
    int found = OFF_BOARD;
    FOR_EACH_CELL (place, skipped == 0 || skipped == 1 ? shape_marks(shape) : 0) {
        int cell = cell_at_place(function->order, shape, place);
        for (int owner = 0; owner < 2; owner++) {
            bool marked = same_value(values->items[skipped + place].text, marks[owner].text);
            if (marked == has_cell(before.marks[owner], cell))
                continue;
            if (found != OFF_BOARD || !marked || owner != query->player)
                return OFF_BOARD;
            found = cell;
        }
    }
    return found;
}

static int read_cell(const BoardFunction *function, MoveForm form, const Values *values,
                     const ShortText *marks, const Query *query)
{
    Shape shape = function->game.shape;
    if (form.row < 0)
        return marked_cell(function, values, marks, query);
    /* The cells of a board of numbers could pass for a row and a column. */
    int spare = values->count - shape_cells(shape);
    if (values->count > 2 &&
        (spare == 0 || (spare == 1 && same_value(values->items->text, marks[2].text))))
        return OFF_BOARD;
    int64_t number = number_at(values, form.row, form.base);
    if (form.column == form.row)
        return numbered_cell(function, query_board(query), number);
    int cell = shape_cell(shape, number, number_at(values, form.column, form.base));
    return cell == OFF_BOARD ? OFF_BOARD : cell_turned(function->order, shape, cell);
}

typedef struct {
    int count, fractions;
    double items[MAX_CELLS + 1], sum;
} Numbers;

/* Finds none unless the answer is a list that holds nothing else. JSON has no NaN, which languages
 * write as a word or as null, and a driver wraps a NumPy array in an object. */
static Numbers read_numbers(const char *text)
{
    Numbers numbers = {0};
    (void)text_skip(&text, "{\"items\":");
    if (*text != '[')
        return numbers;
    while (*(text += strspn(text, "[]}\", "))) {
        char *end = NULL;
        double number = strtod(text, &end);
        if (end > text)
            text = end;
        else if (text_skip(&text, "null"))
            number = NAN;
        else
            return (Numbers){0};
        numbers.items[MIN(numbers.count, MAX_CELLS)] = number;
        numbers.count++;
        numbers.fractions += number != floor(number);
        numbers.sum += number;
    }
    return numbers;
}

/* A pair of whole numbers is a row and a column. A function may also put a score or two beside its
 * move, which a command may not. */
static bool are_probabilities(const BoardFunction *function, const Numbers *numbers)
{
    if (numbers->count > 2 &&
        (numbers->count == move_count(&function->game) || function->counts_from_0))
        return true;
    return numbers->fractions >= 2 &&
           (function->counts_from_0 || fabs(numbers->sum - 1) <= SUM_TOLERANCE);
}

static Policy read_probabilities(const BoardFunction *function, Position board,
                                 const Numbers *numbers)
{
    const Game *game = &function->game;
    const char *unit = game->gravity ? "column" : "cell";
    Policy policy = {.has_probabilities = true};
    if (numbers->count != move_count(game))
        TEXT_SET(policy.flaw, "there are %d of them for %d %ss", numbers->count, move_count(game),
                 unit);
    for (int i = 0; i < numbers->count && !*policy.flaw; i++) {
        double number = numbers->items[i];
        int cell = numbered_cell(function, board, i);
        if (!isfinite(number) || number < 0)
            TEXT_SET(policy.flaw, "that of %s %d is %s", unit, i,
                     isfinite(number) ? "negative" : "not a number");
        else if (rules_check_move(game, board, OUTCOME_PENDING, cell) == MOVE_LEGAL)
            policy.chances[cell] = number / numbers->sum;
        else if (number > 0)
            TEXT_SET(policy.flaw, "%s %d is %s, but has %g", unit, i,
                     game->gravity ? "full" : "taken", number);
    }
    if (!*policy.flaw && fabs(numbers->sum - 1) > SUM_TOLERANCE)
        TEXT_SET(policy.flaw, "they add up to %g, not 1", numbers->sum);
    FOR_EACH_CELL (cell, *policy.flaw ? 0 : legal_moves(game, board))
        policy.moves |= policy.chances[cell] > 0 ? cell_bit(cell) : 0;
    return policy;
}

Policy policy_read(const Bot *bot, MoveForm form, const Query *query, const Answers *answers,
                   size_t index)
{
    const Game *game = &bot->function->game;
    const char *answer = answer_at(answers, index);
    const char *changed = changed_board(answers, index);
    const ShortText *marks = bot->has_marks ? bot->marks : answers->marks;
    Position board = query_board(query);
    Numbers numbers = read_numbers(form.row < 0 ? "" : answer);
    Policy policy = {0};
    Values values;
    if (are_probabilities(bot->function, &numbers)) {
        policy = read_probabilities(bot->function, board, &numbers);
    } else {
        values_read(answer, &values);
        int cell = read_cell(bot->function, form, &values, marks, query);
        if (rules_check_move(game, board, OUTCOME_PENDING, cell) != MOVE_LEGAL)
            return policy;
        policy.moves = cell_bit(cell);
        policy.chances[cell] = 1;
    }
    if (*changed && policy.moves && !bot->function->order.is_stacked) {
        values_read(changed, &values);
        int marked = marked_cell(bot->function, &values, marks, query);
        policy.is_untidy = marked == OFF_BOARD || policy.moves != cell_bit(marked);
    }
    return policy;
}

Policy bot_read(Bot *bot, const Query *query, const Answers *answers, size_t index,
                Verification *row)
{
    const char *answer = answer_at(answers, index);
    if (is_breakdown(answer)) {
        settle_breakdown(row, query, answers, index);
        bot_withdraw_figures(row);
        return (Policy){0};
    }
    Policy policy = policy_read(bot, bot->habits.form, query, answers, index);
    bot->gave_moves |= !policy.has_probabilities;
    if (policy.moves && !policy.is_untidy)
        return policy;
    verification_settle(row, *policy.flaw ? FINDING_BAD_PROBABILITIES : FINDING_ILLEGAL_MOVE);
    bot_withdraw_figures(row);
    row->failures = 1;
    row->counterexample = query->first ? (Input){.kind = INPUT_BOARD, .board = query_board(query)}
                                       : (Input){.kind = INPUT_MOVES, .moves = query->moves};
    TEXT_SET(row->actual, "%s", answer);
    if (*policy.flaw) {
        TEXT_SET(row->reason, "as %c, its probabilities below are wrong: %s", "XO"[query->player],
                 policy.flaw);
        TEXT_SET(row->expected, "%d numbers that share 1 among the legal moves",
                 move_count(&row->game));
    } else {
        TEXT_SET(row->reason, "as %c, it makes no legal move below", "XO"[query->player]);
        TEXT_SET(row->expected, row->game.gravity ? "a column that is not full" : "an empty cell");
    }
    const char *changed = changed_board(answers, index);
    if (*changed && strcmp(changed, answer) != 0)
        TEXT_APPEND(row->reason, "\nit may only add its own mark, but it leaves the board as %s",
                    changed);
    return (Policy){0};
}

bool bot_begin(Bot *bot, const BoardFunction *function, Error *error)
{
    *bot = (Bot){.function = function, .sides = function->sides ? function->sides : BOTH_SIDES};
    return opponent_open(&bot->opponent, &function->game, function->bots.deep, function->progress,
                         error);
}

/* A function that is written for one side plays for it whoever's turn it is. One that does not may
 * have worked out its side, and be broken there; or it may never be called there. */
static bool may_play_other_side(const Bot *bot)
{
    return !bot->function->is_command && bot->habits.stray_sides & ~bot->sides &&
           !bot->function->sides;
}

/* A function that shows no side plays O, as most do. */
bool bot_open(Bot *bot, const BoardFunction *function, Verification *row, Error *error)
{
    if (!bot_begin(bot, function, error) || (!function->answers_cells && !bot_probe(bot, error)))
        return false;
    if (!function->sides && bot->habits.sides)
        bot->sides = bot->habits.sides;
    else if (!function->sides && !function->counts_from_0)
        bot->sides = SIDE_O;
    FOR_EACH_CELL (side, bot->sides)
        row->sides[side] = side_unmeasured(true);
    if (!function->answers_cells && !may_play_other_side(bot))
        arguments_add_option(&row->options, "--as",
                             bot->sides == BOTH_SIDES ? "both" : sides_text(bot->sides));
    return true;
}

void bot_close(Bot *bot)
{
    opponent_close(&bot->opponent);
}

BotDoubt bot_doubt(const Bot *bot)
{
    const BoardFunction *function = bot->function;
    if (bot->varied && function->is_command && function->bots.deterministic)
        return (BotDoubt){FINDING_CHANCE, "despite --deterministic it answers a position in two "
                                          "ways, so it may have other moves"};
    if (bot->varied || function->mentions_chance)
        return (BotDoubt){FINDING_CHANCE,
                          "it uses chance or the clock, so it may have other moves"};
    if (function->is_command && bot->gave_moves && !function->bots.deterministic)
        return (BotDoubt){FINDING_CHANCE, UNSEEN_CHANCE};
    if (bot->habits.has_own_numbers)
        return (BotDoubt){FINDING_UNKNOWN_ANSWERS,
                          "its moves are not numbered as its board is; if the game converts them, "
                          "have --call do so too"};
    if (may_play_other_side(bot))
        return (BotDoubt){FINDING_SAMPLED, "it plays badly on the other side's turns; say which "
                                           "sides it is for with --as"};
    return (BotDoubt){0};
}

void bot_note_limits(const Bot *bot, Verification *row)
{
    if (!bot->function->sides && bot->sides != BOTH_SIDES && !may_play_other_side(bot) &&
        (bot->function->is_command || !status_is_fault(row->status)))
        TEXT_APPEND(row->reason,
                    "\nit does not seem to play %s, so that was not tried; --as both tries it",
                    sides_text(BOTH_SIDES - bot->sides));
    if (bot_doubt(bot).finding == FINDING_CHANCE)
        bot_withdraw_figures(row);
}

void bot_withdraw_figures(Verification *row)
{
    for (SideMeasures *side = row->sides; side < row->sides + 2; side++) {
        side->exploitability = NAN;
        side->against_random = side_unmeasured(true).against_random;
    }
}

void bot_note_move(Verification *row, Marks best, int cell)
{
    int columns = row->game.shape.columns;
    TEXT_SET(row->actual, "[%d,%d]", cell / columns, cell % columns);
    *row->expected = '\0';
    FOR_EACH_CELL (right, best) {
        if (strlen(row->expected) + sizeof " or [10,10] or others" > sizeof row->expected) {
            TEXT_APPEND(row->expected, " or others");
            return;
        }
        TEXT_APPEND(row->expected, "%s[%d,%d]", *row->expected ? " or " : "", right / columns,
                    right % columns);
    }
}

const char *sides_text(unsigned sides)
{
    return sides == SIDE_X ? "X" : sides == SIDE_O ? "O" : "X or O";
}
