/* A log has one move to a row:
 *
 *     episode,step,action          {"no": 1, "player": "O", "row": 0, "col": 2}
 *
 * The moves of a game are gathered into the text of one case. A game ends where the column of games
 * changes or its JSON array ends; without such a column, also where the counter starts again. */
#include "reader/containers/syntax.h"

#include <inttypes.h>

enum { RECENT_GAMES = 64 };

typedef struct {
    Container *container;
    RowVisitor *visit;
    void *context;
    Row game; /* its line is 0 before the first move */
    int64_t counter;
    uint64_t player; /* this and the next are hashes of fields */
    uint64_t recent[RECENT_GAMES];
    uint64_t game_count;
    char moves[MAX_CASE_LENGTH], fields[MAX_CASE_LENGTH];
} Gatherer;

static Span field_at(const Row *row, int column)
{
    return span_trim(row_field(row, column));
}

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

static bool give_game(Gatherer *gatherer, Error *error)
{
    Row *game = &gatherer->game;
    game->text = span_of(gatherer->moves);
    if (game->line && !span_has(game->text, " "))
        line_set_add(&gatherer->container->lone_moves, game->line);
    return !game->line || gatherer->visit(gatherer->context, game, error);
}

/* Games that are interleaved, as by several workers, would otherwise be read as fragments. */
static bool start_game(Gatherer *gatherer, const Row *row, Error *error)
{
    const Container *container = gatherer->container;
    Span name = field_at(row, container->log.game);
    uint64_t id = hash(name);
    for (size_t i = 0; !span_is_empty(name) && i < MIN(gatherer->game_count, RECENT_GAMES); i++)
        if (gatherer->recent[i] == id && row->list == gatherer->game.list)
            return FAIL(error,
                        "line %" PRIu64 " of %s goes back to game '%.*s'; sort the rows by game",
                        row->line, container->source.name, SPAN_SHOWN(name));
    if (!give_game(gatherer, error))
        return false;
    gatherer->recent[gatherer->game_count++ % RECENT_GAMES] = id;
    Symbol side = side_read(container->notation, field_at(row, container->log.player));
    gatherer->game.line = row->line;
    gatherer->game.list = row->list;
    gatherer->game.fault = NULL;
    gatherer->game.starter = (char)(side <= SYMBOL_O ? "XO"[side] : '\0');
    *gatherer->moves = '\0';
    return true;
}

/* Appends the move as "4", "(1,1)" or "b2", which cannot be misread once the moves are joined.
 * Returns NULL, or what is wrong with the row. */
static const char *append_move(Gatherer *gatherer, const Row *row)
{
    const Container *container = gatherer->container;
    Span field = field_at(row, container->log.move);
    ShortText both;
    if (container->log.move_column != NO_COLUMN && !is_padding(field)) {
        Span column = field_at(row, container->log.move_column);
        both = short_text("(%.*s,%.*s)", SPAN_SHOWN(field), SPAN_SHOWN(column));
        field = span_of(both.text);
    }
    WrittenMoves move;
    bool read = move_read(container->notation, field, &move);
    const char *gap = *gatherer->moves ? " " : "";
    if (read && move.count == 0)
        TEXT_APPEND(gatherer->moves, "%s?", gap);
    else if (read && move.style == STYLE_COORDINATES)
        TEXT_APPEND(gatherer->moves, "%s(%" PRId64 ",%" PRId64 ")", gap, move.numbers[0],
                    move.numbers[1]);
    else
        TEXT_APPEND(gatherer->moves, "%s%.*s", gap, SPAN_SHOWN(field));
    return read ? row->fault : "a row of the game holds no single move";
}

static void keep_fields(Gatherer *gatherer, const Row *row)
{
    char *end = gatherer->fields;
    gatherer->game.field_count = row->field_count;
    for (size_t i = 0; i < row->field_count; i++) {
        size_t room = (size_t)(gatherer->fields + sizeof gatherer->fields - end);
        size_t length = MIN(span_length(row->fields[i]), MIN(room, sizeof(ShortText)));
        gatherer->game.fields[i] = (Span){end, end + length};
        end = mempcpy(end, row->fields[i].start, length);
    }
}

static bool gather(void *context, const Row *row, Error *error)
{
    Gatherer *gatherer = context;
    const LogColumns *log = &gatherer->container->log;
    Span name = field_at(row, log->game);
    bool unnamed = log->game != NO_COLUMN && is_padding(name);
    int64_t counter = 0;
    bool counted = span_integer(field_at(row, log->counter), &counter);

    /* A document may list other things beside the moves, as in "players": [{"name": "Ann"}]. */
    if (gatherer->container->kind != CONTAINER_TABLE && !counted && !row->fault &&
        span_is_empty(field_at(row, log->move))) {
        line_set_add(&gatherer->container->notes, row->line);
        return true;
    }
    uint64_t player = hash(field_at(row, log->player));
    bool other_player = player != gatherer->player;

    /* Some logs count 1, 1, 2, 2, with a number for each move of both players. */
    bool follows = (counter > gatherer->counter && counter - 1 == gatherer->counter) ||
                   (counter == gatherer->counter && other_player);

    /* A spreadsheet may name a game only on its first row. */
    bool starts =
        !gatherer->game.line || row->list != gatherer->game.list ||
        (log->game == NO_COLUMN
             ? counted && !follows && counter <= gatherer->counter
             : !unnamed &&
                   hash(name) != gatherer->recent[(gatherer->game_count - 1) % RECENT_GAMES]);
    if (starts && !start_game(gatherer, row, error))
        return false;
    const char *fault = append_move(gatherer, row);
    if (log->counter != NO_COLUMN && !(counted && (follows || (starts && counter <= 1))))
        fault = "the numbers of the moves skip one or are out of order";
    else if (log->player != NO_COLUMN && !starts && !other_player &&
             !is_padding(field_at(row, log->move)))
        fault = "one player moves twice in a row";
    else if (starts && unnamed && !row->list)
        fault = "the first row of the game does not say which game it is";
    if (!gatherer->game.fault)
        gatherer->game.fault = fault;
    gatherer->counter = counter;
    gatherer->player = player;
    keep_fields(gatherer, row);
    return true;
}

bool log_each(Container *container, RowSource *source, RowVisitor *visit, void *context,
              Error *error)
{
    Gatherer gatherer = {.container = container, .visit = visit, .context = context};
    return source(container, gather, &gatherer, error) && give_game(&gatherer, error);
}
