/* The reasons for refusing a file that could be read. Each names a cure. */
#include "reader/format/format.h"

#include <inttypes.h>

#include "core/base/count.h"

static bool fail_at_first_invalid(void *context, Judgement *judgement, Error *error)
{
    const Reader *reader = context;
    const Game *game = reader->notation.game;
    return !judgement->invalid ||
           FAIL(error,
                "%s is not a file of %s cases: %s of %s rows cannot be read. Line %" PRIu64
                " is '%.*s': %s. --column says where the cases are%s",
                reader->container.source.name, game->name,
                count_grouped(reader->chosen->invalid).text, count_grouped(reader->rows).text,
                judgement->line, (int)MIN(strcspn(judgement->text, "\n"), 60), judgement->text,
                judgement->invalid,
                game->kind == GAME_BOARD ? ", --game sets the board, and --marks its marks" : "");
}

/* The header that the rows would have if each were one move of a log, or NULL if they cannot be. */
static const char *log_header(const Reader *reader)
{
    const Profile *profile = &reader->profile;
    Shape shape = reader->notation.game->shape;
    int width = profile->usual_width;
    const ColumnProfile *first = profile->columns;
    const ColumnProfile *last = &profile->columns[MAX(width, 1) - 1];
    if (profile->rows <= FEW || profile->widths[width] < profile->rows ||
        (reader->chosen->kinds & HAS_LONG_GAME) || is_most(last->repeats, profile->rows))
        return NULL;
    if (width == 1)
        return "cell";
    if (width == 2 && last->numbers && first->most <= shape.rows && last->most <= shape.columns)
        return "row,col";
    if (first->repeats || first->numbers < first->filled)
        return width == 2 ? "game,cell" : width == 3 ? "game,step,cell" : "game,step,row,col";
    bool numbers_rows = may_number_rows(profile) && profile->rows > shape_cells(shape);
    if (!is_most(first->steps, profile->rows) || numbers_rows || width > 3)
        return NULL;
    return width == 2 ? "step,cell" : "step,row,col";
}

/* A header of numbers is also a game, and so is each row of a log that has lost its header. */
static bool check_header(const Reader *reader, Error *error)
{
    const Container *container = &reader->container;
    uint64_t line = reader->profile.first_line;
    int64_t number = reader->profile.lone_number;
    if (container->kind != CONTAINER_LINES || container->named || reader->options.header)
        return true;

    /* A lone number may count the cases, or be the name that pandas gives to a column of boards. */
    bool heads = reader->profile.counts_up || number == (int64_t)reader->rows - 1 ||
                 (number == 0 && (reader->chosen->kinds & HAS_BOARDS));
    if (heads && !container->header_line && reader->rows > 1)
        return FAIL(error,
                    "line %" PRIu64 " of %s may be a header of numbers: give --header %" PRIu64
                    " if it is one, or --header none if it is a case",
                    line, container->source.name, line);
    if (reader->profile.most_width == 1 && reader->profile.columns->symbols == (int)reader->rows &&
        (int)reader->rows == case_width(reader->notation.game))
        return FAIL(error,
                    "%s may be one board: put its cells on one line, or give --header none if each "
                    "is a game",
                    container->source.name);
    return reader->options.column || !(reader->chosen->kinds & HAS_GAMES) ||
           (reader->chosen->kinds & HAS_BOARDS) || !log_header(reader) ||
           FAIL(error,
                "%s may be a log that has lost its header: if each row is one move, name the "
                "columns, as in --header %s; if each is a game, give --header none",
                container->source.name, log_header(reader));
}

static bool check_log(const Reader *reader, Error *error)
{
    const Container *container = &reader->container;
    const LogColumns *log = &container->log;
    const char *file = container->source.name;
    if (container->stray_line && !reader->options.group)
        return FAIL(error,
                    "the game at line %" PRIu64 " of %s has only that row, so its name may be "
                    "mistyped: correct it, or give --group %s if it is right",
                    container->stray_line, file, column_name(container, log->game).text);
    if (log->game == NO_COLUMN && log->counter == NO_COLUMN && !reader->profile.has_lists &&
        reader->chosen->invalid &&
        reader->profile.rows > shape_cells(reader->notation.game->shape) + FEW)
        return FAIL(error,
                    "%s has more moves than one game, and no known column of games: give --group "
                    "and the column that tells them apart",
                    file);
    return !container->starter_in_doubt || reader->options.has_first ||
           FAIL(
               error,
               "X may not have started every game of %s: if whoever starts is X, give --first X; "
               "if column %s says who moves, give it to --turn, with --marks unless it has X and O",
               file, column_name(container, log->player).text);
}

/* A row of commas is a spreadsheet's padding only if the boards write an empty cell otherwise. */
static bool check_rows(const Reader *reader, Error *error)
{
    const Container *container = &reader->container;
    const char *file = container->source.name;
    unsigned kinds = reader->chosen->kinds;
    if (container->empty_line && (kinds & HAS_BOARDS) && reader->chosen->layout.count != 1 &&
        ((kinds & HAS_GAP) || !(kinds & HAS_EMPTY_CELL)))
        return FAIL(error,
                    "line %" PRIu64 " of %s may be an empty board or a blank row: write a dot for "
                    "each cell of a board, or delete the blank rows",
                    container->empty_line, file);
    if (*container->other_list.text && !container->is_log &&
        (container->named || (container->list_forms & (container->list_forms - 1))))
        return FAIL(error,
                    "%s has lists of several kinds, and '%s' may not be cases: give --column and "
                    "the key of the list to judge",
                    file, container->other_list.text);
    return !container->named_game_line || !(kinds & HAS_GAMES) ||
           FAIL(error,
                "line %" PRIu64 " of %s may be a game or a note: take the name off a game, or put "
                "# before a note",
                container->named_game_line, file);
}

/* Where 1 stands for the mover it never has more marks than the other side, just like O. But it
 * never has a line either. */
static bool check_mover(const Reader *reader, Error *error)
{
    const FileFormat *chosen = reader->chosen;
    int coding = chosen->convention.coding;
    return coding_with_one_as_x(coding) == AS_GAMES || reader->notation.first != FIRST_X ||
           chosen->turns[TURN_NEEDS_O_FIRST] || (chosen->results & 1U << OUTCOME_B) ||
           FAIL(error,
                "%s can be read in two ways: give --marks %s if 1 is O, or --turn X --marks %s if "
                "1 stands for whoever is to move",
                reader->container.source.name, coding_name(coding).text,
                coding_name(coding_with_one_as_x(coding)).text);
}

/* The chosen moves are judged in a base that was given, however badly they fit it. Otherwise a
 * quarter of them may be illegal, or half if the moves that are off the board show the base. */
static bool check_moves(const Reader *reader, Error *error)
{
    const char *column = reader->options.move;
    if (column && reader->move.moves <= reader->move.non_moves)
        return FAIL(error,
                    "--move: column '%.100s' does not hold single moves such as 4, [1,1] or b2",
                    column);
    if (!column || reader->base != ANY_BASE)
        return true;
    const FileFormat *chosen = reader->chosen;
    int stride = reader->notation.has_marks ? 1 : CODINGS + 1;
    const FileFormat *other = chosen->convention.base ? chosen - stride : chosen + stride;
    uint64_t illegal = illegal_moves(chosen);
    uint64_t count = chosen->moves[MOVE_LEGAL] + illegal;
    bool shown = chosen->moves[MOVE_OFF_BOARD] < other->moves[MOVE_OFF_BOARD];
    const FileFormat *played = other->moves[MOVE_TAKEN] == count ? other : chosen;
    ShortText misfit = short_text("%s of %s moves are illegal at best", count_grouped(illegal).text,
                                  count_grouped(count).text);
    const char *cause = NULL;
    if (count > FEW && !reader->move.above_one)
        cause = "it has only -1, 0 and 1, like the values of moves";
    else if (count > FEW && illegal && played->moves[MOVE_TAKEN] == count)
        cause = "every move is already on its board, which must be the one before the move";
    else if (illegal > FEW && illegal * (shown ? 2 : 4) > count)
        cause = misfit.text;
    return !cause || FAIL(error,
                          "--move: column '%.100s' does not fit the cases: %s. To judge it as it "
                          "is, give --base 0 or --base 1",
                          column, cause);
}

static bool check_options(const Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    const FileFormat *chosen = reader->chosen;
    bool games = chosen->kinds & HAS_GAMES;
    if (options->turn && games && !(chosen->kinds & HAS_BOARDS))
        return FAIL(error, "--turn is for boards; --first says who starts a game");
    if (reader->turn != NO_COLUMN && !turns_are_sides(chosen))
        return FAIL(
            error,
            "--turn: column '%.100s' must name each side as X or O, or by its mark on the board",
            options->turn);
    if (chosen->turns[TURN_HIDES_WINNER])
        return FAIL(error, "a list of moves does not show who started, and so who has won; give "
                           "--first X or --first O");
    return !options->needs_games || games || !chosen->kinds ||
           FAIL(error, "--mistakes is for games, and these are boards; --move checks the move "
                       "chosen in each");
}

bool check_format(Reader *reader, Error *error)
{
    /* A file of impossible boards or of illegal games is still a file of cases. A table of ages,
     * whose numbers are off the board, is not. */
    const FileFormat *chosen = reader->chosen;
    uint64_t others = chosen->unreadable > FEW ? chosen->unreadable : chosen->foreign;
    return (!reader->options.file || 2 * others <= reader->rows ||
            reader_each(reader, fail_at_first_invalid, reader, reader->progress, error)) &&
           check_header(reader, error) && (!reader->container.is_log || check_log(reader, error)) &&
           check_rows(reader, error) && check_moves(reader, error) && check_ties(reader, error) &&
           check_mover(reader, error) && check_options(reader, error) &&
           check_labels(reader, error);
}
