#include "reader/reader.h"

#include <stdlib.h>

#include "reader/format/format.h"

/* In a file without a header, an option may name its column as "last". */
static bool find_column(const Reader *reader, const char *option, const char *name, int *column,
                        Error *error)
{
    *column =
        name && !reader->container.named && strcasecmp(name, "last") == 0 ? LAST_COLUMN : NO_COLUMN;
    return !name || *column == LAST_COLUMN ||
           column_find(&reader->container, option, span_of(name), column, error);
}

static bool find_annotations(Reader *reader, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Span turn = span_of(options->turn ? options->turn : "none");
    reader->fixed_turn = span_is(turn, "X")   ? SYMBOL_X
                         : span_is(turn, "O") ? SYMBOL_O
                                              : SYMBOL_BLANK;
    const char *turn_column = span_is_any(turn, WORDS("X", "O", "none")) ? NULL : options->turn;
    if (turn_column && !options->file)
        return FAIL(error, "--turn takes X or O, or with --file a column; not '%.100s'",
                    turn_column);
    if (!find_column(reader, "--expect", options->expect, &reader->labels.column, error) ||
        !find_column(reader, "--expect-value", options->expect_value, &reader->value_labels.column,
                     error) ||
        !find_column(reader, "--turn", turn_column, &reader->turn, error))
        return false;
    if (!options->has_first)
        reader->starter = column_with_role(&reader->container, ROLE_STARTER);
    int last = MAX(reader->profile.usual_width, 1) - 1;
    Layout *move = &reader->move.layout;
    if (reader->turn == LAST_COLUMN)
        reader->turn = last;
    *move = (Layout){.count = options->move != NULL, .columns = {(uint8_t)last}};
    if (!options->move || (!reader->container.named && strcasecmp(options->move, "last") == 0))
        return true;
    return layout_parse(&reader->container, "--move", options->move, move, error) &&
           ((move->count <= 2 && !move->open_ended) ||
            FAIL(error, "--move takes one column, or two for a row and a column"));
}

/* Unless the user says so, a file is a log only if some game has several rows, unlike "game,move"
 * above "1,4" and "2,5". */
static bool find_layouts(Reader *reader, const Progress *progress, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Container *container = &reader->container;
    const char *column = container->wanted_is_list ? NULL : options->column;
    int group = NO_COLUMN;
    if (!column && container->keyed)
        column = "key";
    if ((column && !layout_parse(container, "--column", column, reader->layouts, error)) ||
        !find_column(reader, "--group", options->group, &group, error))
        return false;
    container->is_log = !options->move && guess_log(reader, column ? reader->layouts : NULL, group);
    if (options->group && !container->is_log)
        return FAIL(error, "--group is for a log with one move to a row, and no --move; --column "
                           "says where its moves are");
    if (container->is_log && !options->group) {
        Profile games;
        if (!profile_take(reader, &games, progress, error))
            return false;
        container->is_log = container->has_long_game;
    }
    if (container->is_log) {
        *reader->layouts = (Layout){0};
        reader->notation.has_games = true;
        reader->options.turn = reader->turn == NO_COLUMN ? options->turn : NULL;
        reader->turn = NO_COLUMN; /* It has become the log's column of players. */
    }
    reader->layout_count = column || container->is_log;
    return reader->layout_count || guess_columns(reader, error);
}

/* LeetCode's own notation counts from 0, so an argument such as [[1,1],[3,3]] has a mistake in it.
 * One case is too little evidence for anything else. */
static bool has_leetcode_argument(const Reader *reader)
{
    const ReaderOptions *options = &reader->options;
    for (size_t i = 0; !options->file && i < options->argument_count; i++) {
        ParsedCase parsed;
        if (case_parse(&reader->notation, span_of(options->arguments[i]), &parsed) &&
            parsed.is_moves && parsed.moves.style == STYLE_COORDINATES &&
            !strchr(options->arguments[i], '(') && strchr(options->arguments[i], '['))
            return true;
    }
    return false;
}

/* A column named like "turn" is used without being asked, unless it proves to count the moves, or
 * to name the side that has just moved. */
static bool choose_with_turn(Reader *reader, Error *error)
{
    int column = column_with_role(&reader->container, ROLE_TURN);
    const ColumnProfile *fields = &reader->profile.columns[MAX(column, 0)];
    bool unasked = !reader->options.turn && column != NO_COLUMN && !reader->container.is_log &&
                   fields->numbers <= fields->symbols;
    reader->turn = unasked ? column : reader->turn;
    if (!choose_format(reader, error))
        return false;
    const uint64_t *turns = reader->chosen->turns;
    uint64_t slips = (fields->numbers ? 0 : FEW) + (turns[TURN_STATED] + turns[TURN_CONFIRMED]) / 4;
    if (!unasked || (turns_are_sides(reader->chosen) && turns[TURN_IMPOSSIBLE] <= slips))
        return true;
    if (!fields->numbers && turns[TURN_CONFIRMED])
        return FAIL(error,
                    "many rows of %s name a side that cannot be to move: give --turn %s to have "
                    "them listed, or --turn none if that column means something else",
                    reader->container.source.name, column_name(&reader->container, column).text);
    reader->turn = NO_COLUMN;
    return choose_format(reader, error);
}

static bool check_has_cases(const Reader *reader, Error *error)
{
    const Container *container = &reader->container;
    if (reader->options.header && container->kind != CONTAINER_TABLE &&
        container->kind != CONTAINER_LINES)
        return FAIL(error, "--header is for lines of text and CSV");
    return reader->profile.rows > 0 ||
           FAIL(error, "%s has no cases of %s%s", container->source.name,
                reader->notation.game->name,
                container->notes.count
                    ? ", only notes such as 'name: value'; --column takes a field of each line"
                    : "; --game sets the game, and --marks the marks of its boards");
}

static bool prepare(Reader *reader, const ReaderOptions *options, const Progress *progress,
                    Error *error)
{
    Progress first_pass = progress_part(progress, NULL, 0, 0);
    Notation *notation = &reader->notation;
    reader->options = *options;
    reader->progress = progress;
    reader->turn = reader->starter = NO_COLUMN;
    if (!notation_open(notation, options->game, options->marks, error) ||
        !container_open(&reader->container, notation, &reader->options, &first_pass, error))
        return false;
    reader->base = options->has_base ? options->base : ANY_BASE;
    notation->rows_from_zero = !options->has_base && has_leetcode_argument(reader);
    if (notation->rows_from_zero && !options->game->gravity)
        reader->base = 0;
    if (!profile_take(reader, &reader->profile, &first_pass, error) ||
        !check_has_cases(reader, error) || !find_annotations(reader, error) ||
        !find_layouts(reader, &first_pass, error) || !choose_with_turn(reader, error) ||
        !check_format(reader, error))
        return false;
    const FileFormat *chosen = reader->chosen;
    unsigned guessed = HAS_NUMBERS | HAS_SQUARES |
                       (options->has_base || notation->rows_from_zero ? 0 : HAS_COORDINATES);
    if (options->file || (chosen->kinds & guessed) || chosen->convention.order != ROWS_FROM_TOP ||
        chosen->turns[TURN_NEEDS_O_FIRST])
        statement_write(reader);
    return true;
}

/* Any row of small numbers may be a game of Connect Four, so that counts only if it is no case. */
static bool looks_like_connect4(const Reader *reader)
{
    const FileFormat *chosen = reader->chosen;
    return !reader->options.has_game &&
           2 * reader->profile.like_connect4 > MIN(reader->profile.rows, ROWS_TRIED_AS_CONNECT4) &&
           (!chosen || 2 * chosen->invalid > reader->rows ||
            ((chosen->kinds & ~(unsigned)(HAS_GAP | HAS_EMPTY_CELL)) == HAS_LETTERS &&
             !chosen->layout.count));
}

Reader *reader_open(const ReaderOptions *options, const Progress *progress, Error *error)
{
    Reader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    bool ok = prepare(reader, options, progress, error);

    if (looks_like_connect4(reader)) {
        const char *hint = "looks like Connect Four: for that, give --game connect4";
        if (options->file && reader->chosen &&
            (reader->chosen->results || (ok && reader->rows > FEW)))
            ok = FAIL(error, "the file %s, and otherwise --game tictactoe", hint);
        else if (ok)
            TEXT_APPEND(reader->statement, "%sThis %s.", *reader->statement ? " " : "", hint);
        else
            TEXT_APPEND(error->message, ". This %s", hint);
    }
    if (ok)
        return reader;
    if (reader->profile.reader && !strstr(error->message, NOT_UTF8))
        container_blame_encoding(&reader->container, error);
    reader_close(reader);
    return NULL;
}

void reader_close(Reader *reader)
{
    if (reader)
        text_input_close(&reader->container.source);
    free(reader);
}

const char *reader_statement(const Reader *reader)
{
    return reader->statement;
}

static bool deliver(void *context, const Row *row, Error *error)
{
    const Reader *reader = context;
    RowJudgement made;
    return reader->visit(reader->context, row_judge(reader, reader->chosen, row, &made), error);
}

bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error)
{
    reader->visit = visit;
    reader->context = context;
    return container_each(&reader->container, deliver, reader, progress, error);
}
