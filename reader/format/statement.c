/* The statement tells the user how the cases are read, what was assumed and which option would
 * change that, and which lines were passed over. */
#include "reader/format/format.h"

#include <inttypes.h>

#include "core/base/count.h"

#define SAY(...) TEXT_APPEND(reader->statement, __VA_ARGS__)

/* Begins the next of the kinds of case that are listed. */
#define SAY_KIND(...) (SAY("%s", *reader->statement ? ", and " : "Reading "), SAY(__VA_ARGS__))

static void say_kinds(Reader *reader)
{
    NumberConvention convention = reader->chosen->convention;
    unsigned kinds = reader->chosen->kinds;
    bool gravity = reader->notation.game->gravity;
    if (kinds & HAS_CELLS)
        SAY_KIND("games with %s counted from %d", gravity ? "columns" : "cells", convention.base);
    else if (kinds & (HAS_COORDINATES | HAS_EMPTY_GAME))
        SAY_KIND("games with rows and columns counted from %d", convention.base);
    if (kinds & HAS_SQUARES)
        SAY_KIND("games with a1 at the %s left and b1 to its right", gravity ? "bottom" : "top");
    if (kinds & HAS_CODES)
        SAY_KIND("boards with X, O and empty written %s", coding_name(convention.coding).text);
    if ((kinds & HAS_LETTERS) && reader->options.marks)
        SAY_KIND("boards with X, O and empty written %.200s", reader->options.marks);
    else if (kinds & HAS_LETTERS)
        SAY_KIND("boards of X and O%s",
                 kinds & HAS_NUMBERED_CELLS ? " whose empty cells are numbered" : "");
    if (!*reader->statement)
        SAY_KIND("%s", kinds & HAS_PAIRS ? "coin pairs" : "cases");
}

static void say_columns(Reader *reader)
{
    const Container *container = &reader->container;
    const Layout *layout = &reader->chosen->layout;
    const LogColumns *log = &container->log;
    int grouping = log->game != NO_COLUMN ? log->game : log->counter;
    if (container->is_log) {
        SAY(", a move to a row in %s", column_name(container, log->move).text);
        if (log->move_column != NO_COLUMN)
            SAY(" and %s", column_name(container, log->move_column).text);
        if (grouping != NO_COLUMN)
            SAY(", grouped by %s", column_name(container, grouping).text);
    } else if (layout->count) {
        SAY(", in column%s %s", plural((uint64_t)layout->count + layout->open_ended),
            layout_name(container, layout).text);
    } else if (layout->drops_words && !layout->drops_field) {
        SAY(", without the words that follow them");
    }
    if (container->header_line)
        SAY("; line %" PRIu64 " is the header", container->header_line);
    SAY(".");
}

static void say_turn(Reader *reader)
{
    const Container *container = &reader->container;
    bool boards = reader->chosen->kinds & HAS_BOARDS;
    int starter =
        container->is_log && container->log.names_mover ? container->log.player : reader->starter;
    bool has_players = starter != NO_COLUMN;
    if (reader->turn != NO_COLUMN)
        SAY(" Column %s says who is to move.", column_name(container, reader->turn).text);
    if (reader->turn != NO_COLUMN || reader->fixed_turn != SYMBOL_BLANK ||
        reader->notation.game->kind == GAME_COINS)
        return;
    if (has_players)
        SAY(" If column %s is X or O, it says who starts.", column_name(container, starter).text);
    if (!reader->options.has_first && reader->notation.first == FIRST_EITHER)
        SAY(" Either side may have started, as in Kaggle's file; see --first and --turn.");
    else if (!reader->options.has_first)
        SAY(" %sX is taken to have started%s.", has_players ? "Otherwise " : "",
            boards ? "; see --first and --turn" : "");
    uint64_t needing_o = reader->chosen->turns[TURN_NEEDS_O_FIRST];
    if (needing_o && !reader->options.has_first)
        SAY(" %s board%s legal only if O started.", count_grouped(needing_o).text,
            needing_o == 1 ? " is" : "s are");
    int unused = column_with_role(container, ROLE_TURN | ROLE_PLAYER);
    if (boards && unused != NO_COLUMN)
        SAY(" Column %s is not used; --turn can take the side to move from it.",
            column_name(container, unused).text);
}

static void say_lines(Reader *reader, const char *what, const LineSet *lines)
{
    if (!lines->count)
        return;
    SAY(" Skipped as %s: ", what);
    line_set_append(reader->statement, sizeof reader->statement, "line", lines);
    SAY(".");
}

void statement_write(Reader *reader)
{
    static const char *const orders[] = {
        [ROWS_FROM_TOP] = "Rows go from the top",
        [ROWS_FROM_BOTTOM] = "Rows go from the bottom",
        [COLUMNS_FROM_BOTTOM] = "Cells go column by column from the bottom, as in UCI's file"};
    const FileFormat *chosen = reader->chosen;
    say_kinds(reader);
    say_columns(reader);
    if (reader->notation.game->gravity && (chosen->kinds & (HAS_BOARDS | HAS_COORDINATES)))
        SAY(" %s.", orders[chosen->convention.order]);
    say_turn(reader);
    labels_state(reader);
    if (reader->move.layout.count)
        SAY(" The moves count from %d.", chosen->convention.base);
    say_lines(reader, "a title", &reader->container.titles);
    say_lines(reader, "comments", &reader->container.comments);
    say_lines(reader, "notes", &reader->container.notes);
    if (reader->alternative)
        SAY(" With %s the results and values are the same, but not the cells.",
            format_options(reader, reader->alternative, chosen).text);
}
