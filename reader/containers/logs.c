/* A log has one move to a row:
 *
 *     episode,step,action          {"no": 1, "player": "O", "row": 0, "col": 2}
 *
 * The moves of a game are gathered into the text of one case. A game ends where the column of games
 * changes or its JSON array ends; without such a column, also where the counter starts again.
 *
 * A row is a refused try if the same player has the next one, or if a column such as "valid" says
 * so. Only the replay can tell whether its move was indeed illegal. */
#include "reader/containers/syntax.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint64_t name, line; /* the name is a hash */
} GameStart;

typedef struct {
    Container *container;
    RowVisitor *visit;
    void *context;
    LIST(GameStart) starts;
    bool knows_yes; /* the column of validity has had a known word, so any but yes refuses a move */

    Row game; /* its line is 0 before the first move */
    Play play;
    size_t rows, move_count;
    uint64_t starter;  /* the hash of its first player */
    int64_t number;    /* the one in its name, such as "7" or "game-7" */
    bool may_continue; /* only a name that is out of sequence parts it from the game before */
    char moves[MAX_CASE_LENGTH], fields[MAX_CASE_LENGTH];

    /* These are of the latest row, whose move is not yet among the moves. */
    uint64_t name, player; /* hashes of fields */
    int64_t counter;
    ShortText move;
    bool is_readable, is_refused;
} Gatherer;

/* This is FNV-1a, of the text with its typography undone. */
static uint64_t hash(Span text)
{
    char plain[MAX_CASE_LENGTH];
    text = span_length(text) <= sizeof plain ? typography_undo(text, plain) : text;
    uint64_t sum = 0xCBF29CE484222325U;
    for (; text.start < text.end; text.start++)
        sum = (sum ^ (unsigned char)*text.start) * 0x100000001B3U;
    return sum;
}

/* Spells the move as "4", "(1,1)" or "b2", which cannot be misread once the moves are joined, or as
 * "?" if there is none. */
static void read_move(Gatherer *gatherer, const Row *row)
{
    const Container *container = gatherer->container;
    Span field = row_value(row, container->log.move);
    Span column = row_value(row, container->log.move_column);
    Span validity = row_value(row, container->log.validity);
    ShortText *text = &gatherer->move;
    *text = container->log.move_column == NO_COLUMN || is_padding(field)
                ? short_text("%.*s", SPAN_SHOWN(field))
                : short_text("(%.*s,%.*s)", SPAN_SHOWN(field), SPAN_SHOWN(column));
    WrittenMoves move;
    gatherer->is_readable = move_read(container->notation, span_of(text->text), &move);
    if (gatherer->is_readable && move.count == 0)
        *text = short_text("?");
    else if (gatherer->is_readable && move.style == STYLE_COORDINATES)
        *text = short_text("(%" PRId64 ",%" PRId64 ")", move.numbers[0], move.numbers[1]);
    bool said = !span_is_empty(validity);
    bool yes = said && span_is_any(validity, WORDS("y", "yes", "true", "t", "1", "1.0", "ok",
                                                   "valid", "legal"));
    gatherer->knows_yes |=
        yes || (said && span_is_any(validity, WORDS("n", "no", "false", "f", "0")));
    gatherer->is_refused = said && gatherer->knows_yes && !yes;
}

static void append_move(Gatherer *gatherer, bool is_try)
{
    /* Among cells, "12" is no row and column. */
    char first = *gatherer->move.text;
    bool is_odd = gatherer->move_count && (first == '(') != (*gatherer->moves == '(');
    if (is_try && (!gatherer->is_readable || first == '?' || is_odd)) {
        gatherer->play.unwritten_tries++;
        return;
    }
    if (!gatherer->is_readable && !gatherer->game.fault)
        gatherer->game.fault = "a row of the game holds no single move";
    if (gatherer->move_count < LENGTH(gatherer->play.is_try))
        gatherer->play.is_try[gatherer->move_count] = is_try;
    TEXT_APPEND(gatherer->moves, "%s%s", gatherer->move_count++ ? " " : "", gatherer->move.text);
}

/* `may_go_on` says of the game and the next what `may_continue` does of it and the one before. */
static bool give_game(Gatherer *gatherer, bool may_go_on, Error *error)
{
    Container *container = gatherer->container;
    Row *game = &gatherer->game;
    if (!game->line)
        return true;
    append_move(gatherer, gatherer->is_refused);
    game->text = span_of(gatherer->move_count ? gatherer->moves : "[]");
    container->has_long_game |= gatherer->rows > 1;
    if (gatherer->rows == 1 && (may_go_on || gatherer->may_continue) && !game->fault &&
        !container->stray_line)
        container->stray_line = game->line;
    return gatherer->visit(gatherer->context, game, error);
}

/* Whoever starts is X, unless the log says otherwise. That is in doubt if marks such as 1 and 2
 * take turns to start, or if O starts in a column of unknown meaning. */
static Symbol read_starter(Gatherer *gatherer, const Row *row)
{
    Container *container = gatherer->container;
    int column = container->log.player;
    Span player = row_value(row, column);
    Symbol side = side_read(container->notation, player);
    if (side <= SYMBOL_O && container->log.names_mover)
        return side;
    if (span_length(player) != 1 && side == SYMBOL_BLANK)
        return SYMBOL_BLANK;
    container->starter_in_doubt |=
        (gatherer->starter && gatherer->starter != hash(player)) ||
        (side == SYMBOL_O && !(container->columns[column].roles & ROLE_TURN));
    gatherer->starter = hash(player);
    return SYMBOL_BLANK;
}

static bool start_game(Gatherer *gatherer, const Row *row, bool follows, Error *error)
{
    const Container *container = gatherer->container;
    const LogColumns *log = &container->log;
    Row *game = &gatherer->game;
    Span name = row_value(row, log->game);
    Span digits = name;
    int64_t number = 0;
    span_take_until(&digits, DIGITS);
    number = span_integer(digits, &number) ? number : -2; /* No other number follows that. */
    bool may_continue = game->line && log->game != NO_COLUMN && row->list == game->list &&
                        (follows || log->counter == NO_COLUMN) && number - 1 != gatherer->number;
    if (!give_game(gatherer, may_continue, error))
        return false;
    game->line = row->line;
    game->list = row->list;
    game->fault = NULL;
    gatherer->play = (Play){.starter = read_starter(gatherer, row)};
    gatherer->may_continue = may_continue;
    gatherer->name = hash(name);
    gatherer->number = number;
    gatherer->rows = gatherer->move_count = 0;
    *gatherer->moves = '\0';
    GameStart start = {gatherer->name + row->list * 0x9E3779B97F4A7C15U, row->line};
    return log->game == NO_COLUMN || container->is_grouped || is_padding(name) ||
           LIST_ADD(&gatherer->starts, start, error);
}

static void keep_fields(Gatherer *gatherer, const Row *row)
{
    char *end = gatherer->fields;
    gatherer->game.field_count = row->field_count;
    for (int i = 0; i < row->field_count; i++) {
        size_t room = (size_t)(gatherer->fields + sizeof gatherer->fields - end);
        size_t length = MIN(span_length(row->fields[i]), MIN(room, sizeof(ShortText)));
        gatherer->game.fields[i] = (Span){end, end + length};
        end = mempcpy(end, row->fields[i].start, length);
    }
}

/* A document may list other things beside the moves, as in "players": [{"name": "Ann"}]. But a row
 * without a move may also be a whole game, as {"moves": []} is. */
static bool gather_other(Gatherer *gatherer, const Row *row, Error *error)
{
    Container *container = gatherer->container;
    Row game = *row;
    for (int i = 0; i < row->field_count; i++)
        if (span_is_any(name_leaf(span_of(container->columns[i].name)), KEYS_OF_MOVES) &&
            span_first(row->fields[i]) == '[')
            game.text = row->fields[i];
    if (!is_clearly_case(container->notation, game.text) || container->in_other_list) {
        line_set_add(&container->notes, row->line);
        return true;
    }
    bool ok = give_game(gatherer, false, error);
    gatherer->game.line = 0;
    return ok && gatherer->visit(gatherer->context, &game, error);
}

static bool gather(void *context, const Row *row, Error *error)
{
    Gatherer *gatherer = context;
    const LogColumns *log = &gatherer->container->log;
    Span name = row_value(row, log->game);
    bool unnamed = log->game != NO_COLUMN && is_padding(name);
    int64_t counter = 0;
    bool counted = span_integer(row_value(row, log->counter), &counter);
    if (gatherer->container->kind != CONTAINER_TABLE && !counted && !row->fault &&
        span_is_empty(row_value(row, log->move)))
        return gather_other(gatherer, row, error);
    uint64_t player = hash(row_value(row, log->player));
    bool other_player = player != gatherer->player;

    /* Some logs count 1, 1, 2, 2, with a number for each move of both players. */
    bool follows = (counter > gatherer->counter && counter - 1 == gatherer->counter) ||
                   (counter == gatherer->counter && other_player);
    bool tries_again = gatherer->is_refused || (log->player != NO_COLUMN && !other_player &&
                                                !is_padding(row_value(row, log->move)));

    /* A try may have the number of the one before it, unless only that shows where games start. */
    bool keeps_number =
        tries_again && counter == gatherer->counter &&
        (counter > 1 || gatherer->is_refused || row->list || log->game != NO_COLUMN);

    /* A spreadsheet may name a game only on its first row. */
    bool starts = !gatherer->game.line || row->list != gatherer->game.list ||
                  (log->game == NO_COLUMN
                       ? counted && !follows && !keeps_number && counter <= gatherer->counter
                       : !unnamed && hash(name) != gatherer->name);
    if (!starts)
        append_move(gatherer, tries_again);
    else if (!start_game(gatherer, row, follows, error))
        return false;
    const char *fault = row->fault;
    if (log->counter != NO_COLUMN &&
        !(counted && (follows || (starts ? counter <= 1 : keeps_number))))
        fault = "the numbers of the moves skip one or are out of order";
    else if (starts && unnamed && !row->list)
        fault = "the first row of the game does not say which game it is";
    if (!gatherer->game.fault)
        gatherer->game.fault = fault;
    gatherer->rows++;
    gatherer->counter = counter;
    gatherer->player = player;
    read_move(gatherer, row);
    keep_fields(gatherer, row);
    return true;
}

static int by_name_and_line(const void *first, const void *second)
{
    const GameStart *a = first;
    const GameStart *b = second;
    return a->name != b->name ? (a->name > b->name) - (a->name < b->name)
                              : (a->line > b->line) - (a->line < b->line);
}

/* Games that are interleaved, as by several workers, would otherwise be read as fragments. */
static bool check_grouped(Container *container, GameStart *starts, size_t count, Error *error)
{
    if (count)
        qsort(starts, count, sizeof *starts, by_name_and_line);
    for (size_t i = 1; i < count; i++)
        if (starts[i].name == starts[i - 1].name)
            return FAIL(error,
                        "line %" PRIu64 " of %s goes back to the game of line %" PRIu64
                        "; sort the rows by game, or give each game a name of its own",
                        starts[i].line, container->source.name, starts[i - 1].line);
    container->is_grouped = true;
    return true;
}

bool log_each(Container *container, RowSource *source, Error *error)
{
    Gatherer gatherer = {container, container->visit, container->context,
                         .game.play = &gatherer.play};
    container->visit = gather;
    container->context = &gatherer;
    bool ok = source(container, error) && give_game(&gatherer, false, error) &&
              check_grouped(container, gatherer.starts.items, gatherer.starts.count, error);
    free(gatherer.starts.items);
    return ok;
}
