#include "reader/notation/notation.h"

#include <inttypes.h>

/* The second half is the first with X and O exchanged. */
static const int codings[CODINGS][3] = {{1, -1, 0}, {1, 2, 0}, {1, 0, -1}, {1, 0, 2},
                                        {-1, 1, 0}, {2, 1, 0}, {0, 1, -1}, {0, 1, 2}};

const char *const board_order_names[] = {"top", "bottom", "columns", NULL};

ShortText coding_name(int coding)
{
    return short_text("%d,%d,%d", codings[coding][0], codings[coding][1], codings[coding][2]);
}

int coding_with_one_as_x(int coding)
{
    return coding >= CODINGS / 2 && coding != AS_GAMES ? coding - CODINGS / 2 : AS_GAMES;
}

/* Gives the fit, and puts its reason in `cause` if that is wanted. */
#define MISFIT(fit, ...) (cause ? error_set(cause, __VA_ARGS__) : (void)0, fit)

/* The cell that comes at `place` in an order that starts from the bottom. */
static int cell_in_order(Shape shape, BoardOrder order, int place)
{
    int height = order == ROWS_FROM_BOTTOM ? place / shape.columns : place % shape.rows;
    int column = order == ROWS_FROM_BOTTOM ? place % shape.columns : place / shape.rows;
    return shape_cell(shape, shape.rows - 1 - height, column);
}

int written_cell(const Notation *notation, const WrittenMoves *written, int ply,
                 NumberConvention convention, Marks taken)
{
    const Game *game = notation->game;
    Shape shape = game->shape;
    if (written->style == STYLE_CELLS) {
        int64_t number = written->numbers[ply] - convention.base;
        if (game->gravity)
            return landing_cell(shape, (Position){{taken, 0}}, number);
        return number >= 0 && number < shape_cells(shape) ? (int)number : OFF_BOARD;
    }
    bool squares = written->style == STYLE_SQUARES;
    int base = notation->rows_from_zero ? 0 : convention.base;
    int cell = shape_cell(shape, written->numbers[2 * ply] - (squares ? 1 : base),
                          written->numbers[2 * ply + 1] - (squares ? 0 : base));

    /* With gravity a1 is at the bottom, as in the literature of Connect Four. */
    bool from_bottom = squares ? game->gravity : convention.order == ROWS_FROM_BOTTOM;
    return from_bottom && cell != OFF_BOARD ? cell_in_order(shape, ROWS_FROM_BOTTOM, cell) : cell;
}

static ShortText written_name(const Game *game, const WrittenMoves *written, int ply)
{
    if (written->style == STYLE_CELLS)
        return short_text("%s %" PRId64, game->gravity ? "column" : "cell", written->numbers[ply]);
    const int64_t *move = &written->numbers[2 * ply];
    return written->style == STYLE_SQUARES
               ? short_text("%c%" PRId64, (char)('a' + move[1]), move[0])
               : short_text("[%" PRId64 ",%" PRId64 "]", move[0], move[1]);
}

/* Every game is replayed under every number convention, so this tracks the position and its result
 * as it goes, and calls the slower rules_move only to put a fault into words. */
static Fit play(const Notation *notation, const ParsedCase *parsed, NumberConvention convention,
                Meaning *meaning, Error *cause)
{
    const Game *game = notation->game;
    const WrittenMoves *written = &parsed->moves;
    const Play *log = parsed->play;
    Starter first = parsed->starter <= SYMBOL_O ? (Starter)parsed->starter : notation->first_mover;
    Moves *moves = &meaning->input.moves;
    Position position = {{0, 0}};
    int length = written->style == STYLE_CELLS ? written->count : written->count / 2;
    meaning->input.kind = INPUT_MOVES;
    for (int i = 0; i < length; i++) {
        int ply = moves->length;
        int cell = written_cell(notation, written, i, convention, position_taken(position));
        MoveLegality legality = rules_check_move(game, position, meaning->result, cell);
        bool is_try = log && log->is_try[i];
        if (is_try && legality == MOVE_LEGAL)
            return MISFIT(FIT_ILLEGAL,
                          "one player moves twice in a row, or a legal move is refused");
        if (is_try)
            continue;
        if (legality != MOVE_LEGAL) {
            meaning->floats = legality == MOVE_FLOATS;
            if (cause)
                (void)rules_move(game, first, moves, cell, written_name(game, written, i).text,
                                 cause);
            /* Bare numbers that are off the board may be no game at all. */
            return cell == OFF_BOARD && written->style == STYLE_CELLS ? FIT_UNREADABLE
                                                                      : FIT_ILLEGAL;
        }
        moves->cells[moves->length++] = (uint8_t)cell;
        position.marks[ply % 2] |= cell_bit(cell);
        if (ply / 2 + 1 >= game->shape.k && holds_line(&notation->lines, position.marks[ply % 2]))
            meaning->result = outcome_of_line(game, ply % 2);
        else if (moves->length == shape_cells(game->shape))
            meaning->result = OUTCOME_DRAW;
    }
    meaning->refused_tries = log ? length - moves->length + log->unwritten_tries : 0;
    if (first == FIRST_EITHER && meaning->result != OUTCOME_PENDING) {
        first = FIRST_X;
        meaning->finding = meaning->result == OUTCOME_DRAW ? TURN_UNSTATED : TURN_HIDES_WINNER;
    }
    meaning->first = first;
    meaning->result = outcome_from(first, meaning->result);
    return FIT_VALID;
}

/* A number names a player as it does on the board. Beside letters, 1 is X and 2 or -1 is O. */
int player_of(Symbol side, int coding)
{
    if (side <= SYMBOL_BLANK)
        return side == SYMBOL_BLANK ? NO_PLAYER : (int)side;
    int number = (int)side - SYMBOL_ZERO;
    if (coding == AS_GAMES)
        coding = number == 2;
    return number == codings[coding][0] ? 0 : number == codings[coding][1] ? 1 : UNREADABLE_PLAYER;
}

/* The counts are compared first, since most codings fail there and a reason is slow to write. */
static bool can_start(const Game *game, Starter first, Position board)
{
    Error unwanted;
    int lead = mark_count(board.marks[first]) - mark_count(board.marks[!first]);
    return (lead == 0 || lead == 1) && rules_reachable_from(game, first, board, &unwanted);
}

static Position rearranged(Shape shape, BoardOrder order, Position written)
{
    Position board = {{0, 0}};
    for (int player = 0; player < 2; player++)
        FOR_EACH_CELL (place, written.marks[player])
            board.marks[player] |= cell_bit(cell_in_order(shape, order, place));
    return board;
}

static Fit accept_board(const Notation *notation, const ParsedCase *parsed, Position board,
                        NumberConvention convention, Meaning *meaning, Error *cause)
{
    const Game *game = notation->game;
    int mover = player_of(parsed->turn, convention.coding);
    if (convention.order != ROWS_FROM_TOP)
        board = rearranged(game->shape, convention.order, board);
    Starter allowed = parsed->starter <= SYMBOL_O ? (Starter)parsed->starter : notation->first;
    int lead = mark_count(board.marks[0]) - mark_count(board.marks[1]);
    Starter first = allowed;
    if (allowed == FIRST_EITHER)
        first = lead < 0 ? FIRST_O : FIRST_X;
    if (!can_start(game, first, board)) {
        bool if_o_started = first == FIRST_X && can_start(game, FIRST_O, board);
        if (!if_o_started || allowed == FIRST_X) {
            meaning->finding = if_o_started ? TURN_NEEDS_O_FIRST : TURN_UNSTATED;
            meaning->floats =
                game->gravity &&
                (position_taken(board) & shifted_up(game->shape, empty_cells(game->shape, board)));
            if (cause)
                (void)rules_reachable_from(game, first, board, cause);
            return FIT_ILLEGAL;
        }
        first = FIRST_O;
    }
    meaning->input.kind = INPUT_BOARD;
    meaning->input.board = board;
    meaning->first = first;
    meaning->result =
        outcome_from(first, rules_result(notation->game, position_from(first, board)));
    meaning->finding = mover >= 0 ? TURN_STATED : TURN_UNSTATED;

    /* Nobody is to move in a finished game, whatever the row says. */
    if (meaning->result != OUTCOME_PENDING)
        return FIT_VALID;
    if (mover == UNREADABLE_PLAYER)
        meaning->finding = TURN_UNREADABLE;

    /* With gravity, the way in which the marks are stacked may show who started. */
    if (allowed == FIRST_EITHER && lead == 0 && first == FIRST_X &&
        (!game->gravity || can_start(game, FIRST_O, board))) {
        meaning->first = mover >= 0 ? (Starter)mover : FIRST_EITHER;
    } else if (mover >= 0 && mover != (position_mover(board) ^ (int)first)) {
        meaning->finding = TURN_IMPOSSIBLE;
        return MISFIT(FIT_ILLEGAL, "%c cannot be to move with %d X and %d O%s", "XO"[mover],
                      mark_count(board.marks[0]), mark_count(board.marks[1]),
                      lead ? "" : ", since the other side started");
    } else if (mover >= 0) {
        meaning->finding = TURN_CONFIRMED;
    }
    return FIT_VALID;
}

Fit convention_apply(const Notation *notation, NumberConvention convention,
                     const ParsedCase *parsed, Meaning *meaning, Error *cause)
{
    *meaning = (Meaning){.result = OUTCOME_PENDING, .first = FIRST_X, .finding = TURN_UNSTATED};
    if (parsed->fault)
        return MISFIT(FIT_UNREADABLE, "%s", parsed->fault);
    if (parsed->is_pair) {
        meaning->input = (Input){.kind = INPUT_PAIR, .x = parsed->x, .y = parsed->y};
        return FIT_VALID;
    }
    int coding = convention.coding = parsed->is_numbers ? convention.coding : AS_GAMES;
    const Marks *cells = parsed->board.cells;
    if (coding == AS_GAMES && parsed->is_moves)
        return play(notation, parsed, convention, meaning, cause);
    if (!parsed->is_numbers)
        return accept_board(notation, parsed, (Position){{cells[SYMBOL_X], cells[SYMBOL_O]}},
                            convention, meaning, cause);
    if (coding == AS_GAMES || !parsed->is_board)
        return MISFIT(FIT_UNREADABLE, "not a %s, as the other lists of numbers are",
                      coding == AS_GAMES ? "game" : "board");
    const Marks *by_number = &cells[SYMBOL_ZERO];
    Position board = {{by_number[codings[coding][0]], by_number[codings[coding][1]]}};
    Marks empty = empty_cells(notation->game->shape, board);
    if (empty != by_number[codings[coding][2]] && empty != cells[SYMBOL_BLANK])
        return MISFIT(FIT_UNREADABLE, "a cell is not one of %s", coding_name(coding).text);
    return accept_board(notation, parsed, board, convention, meaning, cause);
}
