/* A rival is a format that the file does not rule out. If one gives any case another result or
 * value than the chosen format does, or another verdict on a move, the file is refused. */
#include "reader/format/format.h"

#include <inttypes.h>

static bool same_columns(const Layout *a, const Layout *b)
{
    return a->count == b->count && memcmp(a->columns, b->columns, (size_t)a->count) == 0;
}

static bool share_a_column(const Layout *a, const Layout *b)
{
    for (int i = 0; i < a->count; i++)
        if (memchr(b->columns, a->columns[i], (size_t)b->count))
            return true;
    return a->count == 0 || b->count == 0;
}

/* No format wins by discarding data: an illegal case in the columns that it leaves out may be the
 * very one that is looked for. So another column is a rival if it can be read, and the whole row
 * unless most of it is illegal. The same cells, shifted by a column, must lose by two cases. */
static bool has_rival_columns(const Reader *reader, const FileFormat *other)
{
    const FileFormat *chosen = reader->chosen;
    if (!share_a_column(&chosen->layout, &other->layout))
        return 4 * other->unreadable <= reader->rows;
    uint64_t slips = other->layout.count ? 1 : MAX(FEW, reader->rows / 2);
    return other->results && other->unreadable <= chosen->unreadable &&
           other->invalid <= chosen->invalid + slips;
}

/* If either side may start and no letter says who is to move, exchanging X and O only renames the
 * players, and X is the usual mark. */
static bool marks_are_only_names(const Reader *reader)
{
    return reader->notation.first == FIRST_EITHER && reader->fixed_turn == SYMBOL_BLANK &&
           (reader->turn == NO_COLUMN || reader->profile.columns[reader->turn].numbers);
}

/* An option that lets O start must not exchange the marks: without it, X is whichever starts. */
static bool is_coding_without_option(const Reader *reader, const FileFormat *other)
{
    const FileFormat *chosen = reader->chosen;
    int coding = other->convention.coding;
    bool has_option =
        reader->options.has_first || (reader->options.turn && reader->turn != NO_COLUMN);
    if (!has_option || other->convention.order != chosen->convention.order)
        return false;
    if (reader->notation.first == FIRST_O)
        return coding == coding_with_one_as_x(chosen->convention.coding) && coding != AS_GAMES;
    return coding_with_one_as_x(coding) == chosen->convention.coding &&
           chosen->convention.coding != AS_GAMES && chosen->starts[FIRST_O] >= FEW &&
           chosen->starts[FIRST_O] > 2 * chosen->starts[FIRST_X];
}

static bool is_rival(const Reader *reader, const FileFormat *other)
{
    const FileFormat *chosen = reader->chosen;
    bool usual = format_is_usual(reader, other);
    if (!same_columns(&chosen->layout, &other->layout))
        return (usual || !format_is_usual(reader, chosen)) && has_rival_columns(reader, other);
    if (is_coding_without_option(reader, other))
        return true;

    /* An unusual format wins beyond doubt only if it more than halves the invalid cases. */
    if (usual && !format_is_usual(reader, chosen))
        return other->invalid <= 2 * chosen->invalid;
    if (other->invalid > chosen->invalid ||
        (other->invalid == chosen->invalid && illegal_moves(other) > illegal_moves(chosen)))
        return false;

    /* Whoever types a board as an argument sees it drawn, and has no file to show its coding. */
    if (!usual)
        return reader->options.file &&
               (other->invalid < chosen->invalid || !marks_are_only_names(reader) ||
                other->convention.order != chosen->convention.order);
    if (format_has_cells(chosen) && !format_has_cells(other))
        return reader->base == ANY_BASE;

    /* Columns that are run together, as people write them, count from 1 unless one is 0. */
    return !(reader->notation.game->gravity && format_has_cells(chosen) &&
             !(chosen->kinds & HAS_LIST) && !chosen->unreadable);
}

LayoutName format_options(const Reader *reader, const FileFormat *one, const FileFormat *other)
{
    NumberConvention convention = one->convention;
    bool coded = (one->kinds & HAS_NUMBERS) && convention.coding != AS_GAMES;
    bool counts =
        format_has_cells(one) || (one->kinds & HAS_COORDINATES) || reader->move.layout.count;
    char options[sizeof(LayoutName)] = "";
    if (!one->layout.count && (one->layout.drops_field || one->layout.drops_words) &&
        other->layout.count)
        TEXT_APPEND(options, " --column 1-%zu", reader->profile.usual_width - 1);
    else if (!same_columns(&one->layout, &other->layout))
        TEXT_APPEND(options, " --column %s", layout_name(reader->container, &one->layout).text);
    if (coded && convention.coding != other->convention.coding)
        TEXT_APPEND(options, " --marks %s", coding_name(convention.coding).text);
    if (convention.order != other->convention.order)
        TEXT_APPEND(options, " --order %s", board_order_names[convention.order]);
    if (!*options || (counts && convention.base != other->convention.base))
        TEXT_APPEND(options, " --base %d", convention.base);
    LayoutName name;
    TEXT_SET(name.text, "%s", options + 1);
    return name;
}

typedef struct {
    const Reader *reader;
    const FileFormat *rival;
    Spelling verdict;
} Comparison;

static bool describe(void *context, Judgement *judgement, Error *error)
{
    Comparison *comparison = context;
    const ReaderOptions *options = &comparison->reader->options;
    return options->describe(options->context, judgement, &comparison->verdict, error);
}

static bool fail_at_difference(void *context, const Row *row, Error *error)
{
    Comparison *rival = context;
    Comparison chosen = *rival;
    const Reader *reader = rival->reader;
    if (!row_deliver(reader, reader->chosen, row, describe, &chosen, error) ||
        !row_deliver(reader, rival->rival, row, describe, rival, error))
        return false;
    return strcmp(chosen.verdict.text, rival->verdict.text) == 0 ||
           FAIL(error,
                "%s can be read in two ways: %s %" PRIu64 " is %.90s with %s, and %.90s with %s; "
                "give the one that is meant",
                reader->container->source.name, reader->options.file ? "line" : "argument",
                row->line, chosen.verdict.text,
                format_options(reader, reader->chosen, rival->rival).text, rival->verdict.text,
                format_options(reader, rival->rival, reader->chosen).text);
}

bool check_ties(Reader *reader, const Progress *progress, Error *error)
{
    for (const FileFormat *other = reader->formats; other < reader->formats + reader->format_count;
         other++) {
        if (other->digest == reader->chosen->digest || !is_rival(reader, other) ||
            (reader->alternative && other->digest == reader->alternative->digest))
            continue;
        Comparison comparison = {.reader = reader, .rival = other};
        if (!container_each(reader->container, fail_at_difference, &comparison, progress, error))
            return false;
        reader->alternative = other;
    }
    return true;
}
