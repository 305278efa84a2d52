#include "reader/notation/notation.h"

#include <inttypes.h>

#include "core/game/rules.h"

static const int codings[CODINGS][3] = {{1, -1, 0}, {1, 2, 0},  {1, 0, -1}, {1, 0, 2},
                                        {2, 1, 0},  {-1, 1, 0}, {0, 1, 2},  {0, 1, -1}};

ShortText coding_name(int coding)
{
    return short_text("%d,%d,%d", codings[coding][0], codings[coding][1], codings[coding][2]);
}

static Fit unreadable(Error *cause, const char *why)
{
    if (cause)
        error_set(cause, "%s", why);
    return FIT_UNREADABLE;
}

/* The cell of a move, or OFF_BOARD. */
static int written_cell(Shape shape, const WrittenMoves *written, int ply, int base)
{
    if (written->style == STYLE_CELLS) {
        int64_t cell = written->numbers[ply] - base;
        return cell >= 0 && cell < shape_cells(shape) ? (int)cell : OFF_BOARD;
    }
    bool squares = written->style == STYLE_SQUARES;
    return shape_cell(shape, written->numbers[2 * ply] - (squares ? 1 : base),
                      written->numbers[2 * ply + 1] - (squares ? 0 : base));
}

static ShortText written_name(const WrittenMoves *written, int ply)
{
    if (written->style == STYLE_CELLS)
        return short_text("cell %" PRId64, written->numbers[ply]);
    const int64_t *move = &written->numbers[2 * ply];
    return written->style == STYLE_SQUARES
               ? short_text("%c%" PRId64, (char)('a' + move[1]), move[0])
               : short_text("[%" PRId64 ",%" PRId64 "]", move[0], move[1]);
}

/* Every game is replayed under every number convention, so this tracks the position and its result
 * as it goes, and calls the slower rules_move only to put a fault into words. */
static Fit play(const Notation *notation, const WrittenMoves *written, int base, Meaning *meaning,
                Error *cause)
{
    const Game *game = notation->game;
    Moves *moves = &meaning->input.moves;
    Position position = {{0, 0}};
    int length = written->style == STYLE_CELLS ? written->count : written->count / 2;
    meaning->input.kind = INPUT_MOVES;
    moves->length = 0;
    for (int ply = 0; ply < length; ply++) {
        int cell = written_cell(game->shape, written, ply, base);
        if (rules_check_move(position, meaning->result, cell) != MOVE_LEGAL) {
            if (cause)
                (void)rules_move(game, moves, cell, written_name(written, ply).text, cause);
            return cell == OFF_BOARD ? FIT_UNREADABLE : FIT_ILLEGAL;
        }
        moves->cells[moves->length++] = (uint8_t)cell;
        position.marks[ply % 2] |= cell_bit(cell);
        if (ply / 2 + 1 >= game->shape.k && holds_line(&notation->lines, position.marks[ply % 2]))
            meaning->result = outcome_of_line(game, ply % 2);
        else if (moves->length == shape_cells(game->shape))
            meaning->result = OUTCOME_DRAW;
    }
    return FIT_VALID;
}

static Fit accept_board(const Notation *notation, Position board, Meaning *meaning, Error *cause)
{
    Error unwanted;
    if (!rules_reachable(notation->game->shape, board, cause ? cause : &unwanted))
        return FIT_ILLEGAL;
    meaning->input.kind = INPUT_BOARD;
    meaning->input.board = board;
    meaning->result = rules_result(notation->game, board);
    return FIT_VALID;
}

static Fit decode(const Notation *notation, const ParsedCase *parsed, int coding, Meaning *meaning,
                  Error *cause)
{
    if (!parsed->is_board)
        return unreadable(cause, "not a board, as the other lists of numbers are");
    const Marks *by_number = &parsed->board.cells[SYMBOL_ZERO];
    Position board = {{by_number[codings[coding][0]], by_number[codings[coding][1]]}};
    Marks empty = shape_marks(notation->game->shape) & ~position_taken(board);
    if (empty != by_number[codings[coding][2]] && empty != parsed->board.cells[SYMBOL_BLANK])
        return unreadable(
            cause,
            cause ? short_text("a cell is not one of %s", coding_name(coding).text).text : NULL);
    return accept_board(notation, board, meaning, cause);
}

bool parsed_is_numbers(const ParsedCase *parsed)
{
    if (parsed->is_board)
        return board_has_numbers(&parsed->board);
    return parsed->is_moves && parsed->moves.style == STYLE_CELLS && parsed->moves.count > 0;
}

bool conventions_agree(NumberConvention a, NumberConvention b, const ParsedCase *parsed)
{
    bool numbers = parsed_is_numbers(parsed);
    if (numbers && a.coding != b.coding)
        return false;
    return a.base == b.base || !parsed->is_moves || (numbers && a.coding != AS_GAMES);
}

Fit convention_apply(const Notation *notation, NumberConvention convention,
                     const ParsedCase *parsed, Meaning *meaning, Error *cause)
{
    meaning->result = OUTCOME_PENDING;
    if (parsed->fault)
        return unreadable(cause, parsed->fault);
    if (parsed->is_pair) {
        meaning->input = (Input){.kind = INPUT_PAIR, .x = parsed->x, .y = parsed->y};
        return FIT_VALID;
    }
    if (parsed_is_numbers(parsed) && convention.coding != AS_GAMES)
        return decode(notation, parsed, convention.coding, meaning, cause);
    if (parsed->is_moves)
        return play(notation, &parsed->moves, convention.base, meaning, cause);
    if (parsed_is_numbers(parsed))
        return unreadable(cause, "not a game, as the other lists of numbers are");
    const Marks *cells = parsed->board.cells;
    return accept_board(notation, (Position){{cells[SYMBOL_X], cells[SYMBOL_O]}}, meaning, cause);
}
