/* A rival is a format that the file does not rule out. If one gives any case another result or
 * value than the chosen format does, or another verdict on a move, the file is refused. */
#include "reader/format/format.h"

#include <inttypes.h>

static bool same_columns(const Layout *a, const Layout *b)
{
    return a->count == b->count && memcmp(a->columns, b->columns, (size_t)a->count) == 0;
}

/* No format wins by discarding data: an illegal case in the columns that it leaves out may be the
 * very one that is looked for. So another column is a rival if it can be read, and the whole row
 * unless most of it is illegal. The same cells, shifted by a column, must lose by two cases. */
static bool has_rival_columns(const Reader *reader, const FileFormat *other)
{
    const FileFormat *chosen = reader->chosen;
    bool overlaps = !chosen->layout.count || !other->layout.count;
    for (int i = 0; i < chosen->layout.count; i++)
        overlaps = overlaps || memchr(other->layout.columns, chosen->layout.columns[i],
                                      (size_t)other->layout.count);
    if (!overlaps)
        return 4 * other->unreadable <= reader->rows;
    uint64_t slips = other->layout.count ? 1 : MAX(FEW, reader->rows / 2);
    bool is_short = reader->rows <= FEW && chosen->layout.open_ended;
    return (other->results || is_short) && other->unreadable <= chosen->unreadable &&
           other->invalid <= chosen->invalid + slips;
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
    bool usual = other->is_usual;
    if (!same_columns(&chosen->layout, &other->layout))
        return (usual || !chosen->is_usual || may_number_rows(&reader->profile)) &&
               has_rival_columns(reader, other);
    if (is_coding_without_option(reader, other))
        return true;

    /* An unusual format wins beyond doubt only if it more than halves the invalid cases. */
    if (usual && !chosen->is_usual)
        return other->invalid <= 2 * chosen->invalid;
    if (other->invalid > chosen->invalid ||
        (other->invalid == chosen->invalid && illegal_moves(other) > illegal_moves(chosen)))
        return false;

    /* If either side may start and no letter says who is to move, exchanging X and O only renames
     * the players, and X is the usual mark. */
    bool only_renames =
        reader->notation.first == FIRST_EITHER && reader->fixed_turn == SYMBOL_BLANK &&
        (reader->turn == NO_COLUMN || reader->profile.columns[reader->turn].numbers);

    /* Whoever types a board as an argument sees it drawn, and has no file to show its coding. */
    if (!usual)
        return reader->options.file && (other->invalid < chosen->invalid || !only_renames ||
                                        other->convention.order != chosen->convention.order);
    if ((chosen->kinds & HAS_CELLS) && !(other->kinds & HAS_CELLS))
        return reader->base == ANY_BASE;

    /* Columns that are run together, as people write them, count from 1 unless one is 0. */
    return !(reader->notation.game->gravity && (chosen->kinds & HAS_CELLS) &&
             !(chosen->kinds & HAS_LIST) && !chosen->unreadable);
}

LayoutName format_options(const Reader *reader, const FileFormat *one, const FileFormat *other)
{
    NumberConvention convention = one->convention;
    bool counts = (one->kinds & (HAS_CELLS | HAS_COORDINATES)) || reader->move.layout.count;
    char options[sizeof(LayoutName)] = "";
    if (!one->layout.count && (one->layout.drops_field || one->layout.drops_words) &&
        other->layout.count && !other->layout.open_ended)
        TEXT_APPEND(options, " --column 1-%d", reader->profile.usual_width - 1);
    else if (!same_columns(&one->layout, &other->layout))
        TEXT_APPEND(options, " --column %s", layout_name(&reader->container, &one->layout).text);
    if ((one->kinds & HAS_CODES) && convention.coding != other->convention.coding)
        TEXT_APPEND(options, " --marks %s", coding_name(convention.coding).text);
    if (convention.order != other->convention.order)
        TEXT_APPEND(options, " --order %s", board_order_names[convention.order]);
    if (!*options || (counts && convention.base != other->convention.base))
        TEXT_APPEND(options, " --base %d", convention.base);
    LayoutName name;
    TEXT_SET(name.text, "%s", options + 1);
    return name;
}

static bool fail_at_difference(void *context, const Row *row, Error *error)
{
    const Reader *reader = context;
    const ReaderOptions *options = &reader->options;
    const FileFormat *formats[] = {reader->chosen, reader->alternative};
    Spelling verdicts[2];
    RowJudgement made;
    for (int i = 0; i < 2; i++)
        if (!options->describe(options->context, row_judge(reader, formats[i], row, &made),
                               &verdicts[i], error))
            return false;
    return strcmp(verdicts[0].text, verdicts[1].text) == 0 ||
           FAIL(error,
                "%s can be read in two ways: %s %" PRIu64 " is %.90s with %s, and %.90s with %s; "
                "give the one that is meant",
                reader->container.source.name, options->file ? "line" : "argument", row->line,
                verdicts[0].text, format_options(reader, formats[0], formats[1]).text,
                verdicts[1].text, format_options(reader, formats[1], formats[0]).text);
}

bool check_ties(Reader *reader, Error *error)
{
    for (const FileFormat *other = reader->formats; other < reader->formats + reader->format_count;
         other++) {
        if (other->digest == reader->chosen->digest || !is_rival(reader, other) ||
            (reader->alternative && other->digest == reader->alternative->digest))
            continue;
        reader->alternative = other;
        if (!container_each(&reader->container, fail_at_difference, reader, reader->progress,
                            error))
            return false;
    }
    return true;
}
