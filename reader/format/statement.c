/* The statement tells the user how the cases are read, what was assumed and which option would
 * change that, and which lines were passed over. */
#include "reader/format/format.h"

#include <inttypes.h>

#include "core/base/count.h"

#define SAY(reader, ...) TEXT_APPEND((reader)->statement, __VA_ARGS__)

/* Begins the next of the kinds of case that are listed. */
static void append_kind(Reader *reader, const char *words)
{
    SAY(reader, "%s%s", *reader->statement ? ", and " : "Reading ", words);
}

static void append_kinds(Reader *reader)
{
    const FileFormat *chosen = &reader->choice.chosen;
    const Span *marks = reader->notation.marks;
    unsigned kinds = chosen->kinds;
    bool cells = (kinds & HAS_NUMBERS) && chosen->convention.coding == AS_GAMES;
    bool gravity = reader->notation.game->gravity;
    const char *numbers = gravity ? "columns" : "cells";
    if (cells || (kinds & (HAS_COORDINATES | HAS_EMPTY_GAME)))
        append_kind(reader,
                    short_text("games with %s counted from %d",
                               cells ? numbers : "rows and columns", chosen->convention.base)
                        .text);
    if (kinds & HAS_SQUARES)
        append_kind(reader, short_text("games with a1 at the %s left and b1 to its right",
                                       gravity ? "bottom" : "top")
                                .text);
    if ((kinds & HAS_NUMBERS) && !cells)
        append_kind(reader, short_text("boards with X, O and empty written %s",
                                       coding_name(chosen->convention.coding).text)
                                .text);
    if ((kinds & HAS_LETTERS) && reader->notation.has_marks) {
        append_kind(reader, "boards with X, O and empty written ");
        SAY(reader, "%.*s,%.*s,%.*s", SPAN_SHOWN(marks[0]), SPAN_SHOWN(marks[1]),
            SPAN_SHOWN(marks[2]));
    } else if (kinds & HAS_LETTERS) {
        append_kind(reader, kinds & HAS_NUMBERED_CELLS
                                ? "boards of X and O whose empty cells are numbered"
                                : "boards of X and O");
    }
    if (kinds & HAS_PAIRS)
        append_kind(reader, "coin pairs");
    if (!kinds)
        append_kind(reader, "cases");
}

static void append_order(Reader *reader)
{
    static const char *const orders[] = {
        [ROWS_FROM_TOP] = "Rows go from the top",
        [ROWS_FROM_BOTTOM] = "Rows go from the bottom, since the marks stand only so",
        [COLUMNS_FROM_BOTTOM] = "Cells go column by column from the bottom, as in UCI's file"};
    const FileFormat *chosen = &reader->choice.chosen;
    if (reader->notation.game->gravity &&
        (format_has_boards(chosen) || (chosen->kinds & HAS_COORDINATES)))
        SAY(reader, " %s.", orders[reader->notation.order]);
}

static void append_log(Reader *reader)
{
    const Container *container = reader->container;
    const LogColumns *log = &container->log;
    int grouping = log->game != NO_COLUMN ? log->game : log->counter;
    SAY(reader, ", a move to a row in %s", column_name(container, log->move).text);
    if (log->move_column != NO_COLUMN)
        SAY(reader, " and %s", column_name(container, log->move_column).text);
    if (grouping != NO_COLUMN)
        SAY(reader, ", grouped by %s", column_name(container, grouping).text);
}

static void append_turn(Reader *reader)
{
    const FormatChoice *choice = &reader->choice;
    const Container *container = reader->container;
    if (reader->annotations.turn != NO_COLUMN)
        SAY(reader, " Column %s says who is to move.",
            column_name(container, reader->annotations.turn).text);
    if (reader->annotations.turn != NO_COLUMN || reader->options.turn ||
        (choice->chosen.kinds & HAS_PAIRS))
        return;
    bool has_players = container->is_log && container->log.player != NO_COLUMN;
    if (has_players)
        SAY(reader, " If column %s is X or O, it says who starts.",
            column_name(container, container->log.player).text);
    if (!reader->options.has_first && reader->notation.first == FIRST_EITHER)
        SAY(reader, " Either side may have started, as in Kaggle's file.");
    else if (!reader->options.has_first)
        SAY(reader, " %sX is taken to have started.", has_players ? "Otherwise " : "");
    if (!format_has_boards(&choice->chosen))
        return;
    uint64_t needing_o =
        reader->options.has_first ? 0 : choice->chosen.tally.turns[TURN_NEEDS_O_FIRST];
    if (needing_o)
        SAY(reader, " %s board%s legal only if O started; see --first and --turn.",
            count_grouped(needing_o).text, needing_o == 1 ? " is" : "s are");
    if (reader->unused_turn != NO_COLUMN)
        SAY(reader, " Column %s is not used; --turn can take the side to move from it.",
            column_name(container, reader->unused_turn).text);

    /* Where 1 stands for the mover, it never has more marks than the other side, just like O. */
    int coding = choice->chosen.convention.coding;
    if (!(choice->chosen.kinds & HAS_NUMBERS) || coding == AS_GAMES)
        return;
    int relative = coding_with_one_as_x(coding);
    ShortText marks = coding_name(relative != AS_GAMES ? relative : coding);
    if (relative != AS_GAMES || (needing_o && *marks.text == '1'))
        SAY(reader, " If 1 stands for whoever is to move, give --turn X --marks %s.", marks.text);
}

static void append_lines(Reader *reader, const char *lead, const LineSet *lines)
{
    if (!lines->count)
        return;
    SAY(reader, " %s: ", lead);
    line_set_append(reader->statement, sizeof reader->statement, "line", lines);
    SAY(reader, ".");
}

/* A log without its header, such as "1,4" above "1,0" and "1,8", is also a file of short games. A
 * mistyped name on the first or last row of a game, as in "1x,8", makes that row a game. */
static void append_doubts_of_log(Reader *reader)
{
    enum { FEW = 2 };
    const Container *container = reader->container;
    const Profile *profile = &reader->profile;
    const FileFormat *chosen = &reader->choice.chosen;
    if (container->is_log && container->log.game != NO_COLUMN)
        append_lines(reader, "A game has only one row, so check that its name is not mistyped",
                     &container->lone_moves);
    if (container->kind == CONTAINER_LINES && container->names.count == 0 && profile->rows > FEW &&
        profile->widths[profile->usual_width] == profile->rows && format_has_games(chosen) &&
        !format_has_boards(chosen) && !(chosen->kinds & HAS_LONG_GAME))
        SAY(reader, " Each row is read as a whole game; if it is one move of a log, put a header "
                    "such as game,cell or game,step,row,col above the rows.");
}

/* A column that lost for having more invalid cases may be the one that the user wanted checked. */
static void append_other_columns(Reader *reader)
{
    const FormatChoice *choice = &reader->choice;
    for (int i = 0; i < reader->layouts.count; i++) {
        const Layout *other = &reader->layouts.items[i];
        if (reader->container->names.count > 0 && !same_columns(other, &choice->chosen.layout) &&
            !(choice->has_alternative && same_columns(other, &choice->alternative.layout)))
            SAY(reader, " Not judged: --column %s.", layout_name(reader->container, other).text);
    }
}

void statement_write(Reader *reader)
{
    const Container *container = reader->container;
    const FormatChoice *choice = &reader->choice;
    const Layout *layout = &choice->chosen.layout;
    append_kinds(reader);
    if (container->is_log)
        append_log(reader);
    else if (layout->count)
        SAY(reader, ", in column%s %s", plural((uint64_t)layout->count),
            layout_name(container, layout).text);
    else if (layout->drops_words && !layout->drops_field)
        SAY(reader, ", without the words that follow them");
    if (container->header_line)
        SAY(reader, "; line %" PRIu64 " is the header", container->header_line);
    SAY(reader, ".");
    append_order(reader);
    append_turn(reader);
    SAY(reader, "%s%s", result_labels_meaning(reader), value_labels_meaning(reader));
    if (reader->annotations.move.count)
        SAY(reader, " The moves count from %d%s.", choice->chosen.convention.base,
            choice->doubts_moves ? ", but would fit --base 1 too" : "");
    if (reader->profile.counting_line && reader->profile.rows > 1 && !container->header_line)
        SAY(reader,
            " Line %" PRIu64
            " is judged, but it counts up and may be a header; if so, put # before it.",
            reader->profile.counting_line);
    if (layout->doubtful)
        SAY(reader, " These columns are only guessed to be moves; --column can name others.");
    append_doubts_of_log(reader);
    append_lines(reader, "Skipped as a title", &container->titles);
    append_lines(reader, "Skipped as comments", &container->comments);
    append_lines(reader, "Skipped as notes", &container->notes);
    append_other_columns(reader);
    if (choice->has_alternative)
        SAY(reader, " With %s the results are the same, but the values and best moves may not be.",
            format_options(container, &choice->alternative, &choice->chosen).text);
}
