/* The preamble ends at the first line that is, or was meant to be, a case. The header is the line
 * in it that looks most like one, and the lines above that are titles. */
#include "reader/containers/syntax.h"

enum { MAX_PREAMBLE = 50, SAMPLED_ROWS = 20, SAMPLED_LINES = 200 };

typedef struct {
    Span line, below;
    uint64_t number;
    char separator;
    int score;
} Header;

static bool take_record(Container *container, Span *rest, Span *record)
{
    if (!span_take_line(&(Span){rest->start, rest->end}, record) ||
        span_length(*record) > MAX_LINE_LENGTH)
        return false;
    *record = container_record(container, *rest);
    rest->start = record->end + 1;
    return true;
}

static bool is_filler(Span line)
{
    return line_is_blank(line) || line_is_comment(line) || is_rule(line);
}

static bool is_grid_row(const Notation *notation, Span line)
{
    return grid_line(notation, line, (GridStyle){.numeric = true}) == GRID_ROW;
}

/* Whether the text has many moves after a name, as in "Ann: 0 4 8", and no case of another form. */
static bool names_its_games(const Notation *notation, Span text)
{
    bool found = false;
    Span line;
    for (int i = 0; i < SAMPLED_LINES && span_take_line(&text, &line); i++) {
        NoteKind kind = note_kind(notation, line);
        const char *colon = memchr(line.start, ':', span_length(line));
        Span value = {colon ? colon + 1 : line.start, line.end};
        if (kind == NOTE_NONE && !is_filler(line) &&
            (is_clearly_case(notation, value) || is_grid_row(notation, line)))
            return false;
        found |= kind == NOTE_MANY_MOVES;
    }
    return found;
}

/* These count the fields of a line by what they could be. A part is a number or a mark. */
typedef struct {
    int cases, parts, symbols, words;
    int squares, strays; /* the words like a1 that are on the board, and those that are not */
    int case_names, other_names; /* the words that are known names of columns */
    int numbers, rising; /* the second are numbers, and squares of one letter, that count up */
} FieldCounts;

static FieldCounts count_fields(Container *container, Span line, char separator)
{
    const Notation *notation = container->notation;
    const Game *game = notation->game;
    const Row *row = container_split(container, line, separator);
    FieldCounts counts = {0};
    int64_t previous = -1;
    char letter = 0;
    for (int i = 0; i < row->field_count; i++) {
        Span field = span_trim(row->fields[i]);
        if (span_is_empty(field))
            continue;
        int64_t number = 0;
        bool symbol = game->kind == GAME_BOARD && is_symbol(notation, field);
        bool part = span_integer(field, &number) || symbol;
        bool square = name_is_square(field);
        if (span_integer((Span){field.start + square, field.end}, &number)) {
            counts.numbers += !square;
            counts.rising +=
                number > previous && (is_digit(*field.start) || !letter || letter == *field.start);
            letter = (char)(is_digit(*field.start) ? 0 : *field.start);
            previous = number;
        }
        bool on_board =
            square && game->kind == GAME_BOARD &&
            shape_cell(game->shape, number - 1, (*field.start | ' ') - 'a') != OFF_BOARD;
        counts.squares += on_board;
        counts.strays += square && !on_board;
        counts.cases += !square && is_clearly_case(notation, row->fields[i]);
        counts.symbols += symbol;
        counts.parts += part;
        counts.words += !part;
        counts.case_names += name_roles(field) == ROLE_CASE;
        counts.other_names += !part && ((name_roles(field) & ~(unsigned)ROLE_CASE) ||
                                        *name_family(game, field).stem.text);
    }
    return counts;
}

/* A header may only number its columns, and so look like a game. It is known by what no game has:
 * pandas' empty first field, as in ",0,1,2"; names that are off the board, as in "m1,m2,m3"; or a
 * number for each cell, beside a known name or above a board with a cell to a column. */
static bool numbers_the_columns(Container *container, Span line, Span below, char separator)
{
    const Game *game = container->notation->game;
    int cells = shape_cells(game->shape);
    Span next = span_first_line(below);
    (void)span_skip(&below, "\"");
    bool above_number = is_digit(span_first(below));
    const Row *row = container_split(container, line, separator);
    if (separator != ' ' && above_number && span_is_empty(row->fields[0]) &&
        row_counts_up(row, 1, 0))
        return true;
    if (game->kind != GAME_BOARD)
        return false;
    FieldCounts counts = count_fields(container, line, separator);
    int squares = counts.squares + counts.strays;
    if (counts.strays && squares > 1 && squares == counts.words + counts.parts &&
        (counts.rising == squares || (!counts.squares && above_number)))
        return true;
    int symbols = count_fields(container, next, separator).symbols;
    bool has_gaps = span_has(next, "XOxo") && container->row.field_count >= cells && symbols;
    return cells >= 5 && (counts.numbers ? counts.rising : squares) >= cells &&
           (counts.case_names + counts.other_names > squares || symbols >= cells || has_gaps);
}

enum { SCORE_REMARK = -1, SCORE_DATA, SCORE_TITLE, SCORE_CERTAIN = 4 * MAX_FIELDS };

/* How much a line is like a header. `below` is the text that follows it. */
static int header_score(Container *container, Span line, Span below, char separator)
{
    const Notation *notation = container->notation;
    if (!container->options->header && numbers_the_columns(container, line, below, separator))
        return SCORE_CERTAIN;
    if (starts_object(line) || (*line.start == '#' && line.start[1] != separator) ||
        (notation->game->kind == GAME_BOARD &&
         bracketed_board_take(notation, &(Span){line.start, below.end}, &(Span){0})) ||
        is_clearly_case(notation, line) || is_rule(line) || is_grid_row(notation, line))
        return SCORE_DATA;
    if (!span_has(line, DIGITS) &&
        row_has_case(notation, container_split_plainly(container, line, separator)))
        return SCORE_DATA; /* "sad :(,XXXOO....,:)" */
    Span value = line;
    if ((name_roles(span_take_word(&value)) & ROLE_CASE) && span_skip(&value, ":") &&
        resembles_case(value))
        return SCORE_DATA; /* "board: XOZ......" */
    FieldCounts counts = count_fields(container, line, separator);
    int known = counts.case_names + counts.other_names;
    bool damaged =
        resembles_case(line) && (counts.parts || counts.words == 1 || span_has(line, "[("));

    /* "a1 b2 Pending" and "0 4 by Ann Lee" are games, though their fields could be names. */
    bool game =
        counts.squares > counts.strays + !name_is_square(span_trim(container->row.fields[0])) &&
        known == counts.squares + counts.strays;
    Span numbers = span_skip_all(&(Span){line.start, line.end}, DIGITS " \t,;-");
    game |= is_clearly_case(notation, numbers) && !span_is_empty(span_trim(below));
    if (counts.cases || damaged || game || counts.parts + is_digit(*line.start) > counts.words)
        return SCORE_DATA;
    if (separator == ' ')
        return SCORE_TITLE + (2 * known > counts.words + counts.parts);
    if (counts.words < 3 * counts.parts) /* a remark such as "Rows,12" */
        return counts.words + counts.parts > 2 ? SCORE_DATA : SCORE_REMARK;
    return SCORE_TITLE + 2 * counts.words + (known ? 4 : 0);
}

/* Whether the line names the columns of the rows below, which must split as it does. So may a
 * title, as "Games, spring" does above "0,4". Above rows that are whole cases, the line must
 * therefore have names that are known. */
static bool heads_table(Container *container, const Header *header)
{
    Span line = header->line;
    Span below = header->below;
    char separator = header->separator;
    bool spaces = separator == ' ';
    bool known = spaces ? header->score > SCORE_TITLE
                        : header->score == SCORE_CERTAIN || container->options->column ||
                              count_fields(container, line, separator).other_names;
    int width = row_width(container_split(container, line, separator));
    int seen = 0;
    int fitting = 0;
    int whole = 0;
    while (seen < SAMPLED_ROWS && take_record(container, &below, &line)) {
        if (is_filler(line))
            continue;
        const Row *row = container_split(container, line, separator);
        seen++;
        whole +=
            is_clearly_case(container->notation, line) || is_grid_row(container->notation, line);
        fitting +=
            spaces
                ? row_width(row) == width
                : row->field_count > 1 ||
                      (!span_has(line, DIGITS) &&
                       container_split_plainly(container, line, separator)->field_count == width);
    }
    return width > 1 && 2 * fitting >= seen && (known || 2 * whole < seen || seen == 0);
}

static void use_header(Container *container, const Header *header)
{
    const char *wanted = container->options->column;
    bool table = container->options->header || heads_table(container, header);
    const Row *row = container_split(container, header->line, header->separator);
    int width = row_width(row);
    if (!table || (width == 1 && header->number)) {
        container->wanted_is_list =
            width == 1 && wanted && span_is(span_trim(row->fields[0]), wanted);
        if (width == 1 && (container->wanted_is_list || header->score > SCORE_TITLE))
            container->header_line = header->number;
        else
            line_set_add(&container->titles, header->number);
        return;
    }
    container->is_too_wide = row->fault;
    container->kind = CONTAINER_TABLE;
    container->header_line = header->number;
    container->separator = header->separator;
    container->spaced = width > 1 && span_first(row->fields[1]) == ' ';
    for (int i = 0; i < width; i++)
        container_add_column(container, span_trim(row->fields[i]));
}

static Header find_header(Container *container, Span text)
{
    Header best = {0};
    Span line;
    for (uint64_t number = 1; number <= MAX_PREAMBLE && take_record(container, &text, &line);
         number += 1 + span_count(line, "\n")) {
        container->row.line = number;
        if (line_is_blank(line) || (is_rule(line) && best.number) || line_is_note(container, line))
            continue;
        char separator = fields_separator(line, '|');

        /* In "#,board" the # names a column, and starts no comment. */
        if (line_is_comment(line) && (separator == ' ' || line.start[1] != separator))
            continue;
        int score = header_score(container, line, text, separator);
        if (score == SCORE_DATA)
            break;
        if (score >= MAX(best.score, SCORE_TITLE))
            best = (Header){line, text, number, separator, score};
    }
    return best;
}

/* Takes the names that --header gives for the columns of the rows that the text starts with. */
static void name_columns(Container *container, const char *names, Span text)
{
    Span line = span_of("");
    while (is_filler(line) && span_take_line(&text, &line))
        continue;
    use_header(container, &(Header){.line = span_of(names), .separator = ','});
    container->separator = fields_separator(line, '|');
    container->spaced = false;
}

bool heading_read(Container *container, Span start, Error *error)
{
    const char *given = container->options->header;
    int64_t given_line = 0;
    bool by_line = given && span_integer(span_of(given), &given_line);
    container->names_games = names_its_games(container->notation, start);
    Header header = by_line ? (Header){.number = (uint64_t)given_line, .score = SCORE_CERTAIN}
                            : find_header(container, start);
    for (uint64_t number = 1; number <= header.number; number = container->preamble + 1) {
        if (!take_record(container, &start, &header.line))
            return FAIL(error, "--header: there is no line %.20s near the start of %s", given,
                        container->source.name);
        if ((number < header.number || (given && !by_line)) && !line_is_blank(header.line))
            line_set_add(&container->titles, number);
        container->preamble = number + span_count(header.line, "\n");
    }
    container->grids = grid_style(container->notation, start);
    header.separator = fields_separator(header.line, '|');
    if (given && !by_line && !span_is(span_of(given), "none"))
        name_columns(container, given, start);
    else if (header.number && (by_line || !given))
        use_header(container, &header);
    return true;
}
