/* The report as text for a terminal. Folding a paragraph or aligning a table needs the whole of it,
 * so each is collected in the page's TextLayout and written when it closes. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "results/render/page.h"

enum {
    INDENT = 2,
    NOTE_INDENT = 4,
    NARROWEST_NAME = 10,
    WIDEST_NAME = 34,
    MOST_COLUMNS = MAX_CELLS + 1
};

static TextStyle style_named(const char *name)
{
    static const struct {
        const char *name;
        TextStyle style;
    } styles[] = {
        {"pass", STYLE_GOOD},        {"fastest", STYLE_GOOD},   {"fail", STYLE_BAD},
        {"error", STYLE_BAD},        {"fault", STYLE_BAD},      {"skipped", STYLE_WARNING},
        {"unproved", STYLE_WARNING}, {"caveat", STYLE_WARNING}, {"partial", STYLE_WARNING},
        {"zero", STYLE_FAINT},       {"floor", STYLE_FAINT}};
    for (size_t i = 0; i < LENGTH(styles); i++)
        if (strstr(name, styles[i].name))
            return styles[i].style;
    return STYLE_PLAIN;
}

typedef struct {
    int widths[MOST_COLUMNS];
    int count, gap;
} TableColumns;

/* To fit the page, a table first narrows its names and then the gaps between its columns. */
static TableColumns measure_columns(const TextLayout *layout)
{
    TableColumns columns = {0};
    FOR_EACH (cell, &layout->cells) {
        columns.widths[cell->column] = MAX(columns.widths[cell->column], text_width(cell->text));
        columns.count = MAX(columns.count, cell->column + 1);
    }
    int room = PAGE_WIDTH - INDENT;
    for (int column = 1; column < columns.count; column++)
        room -= columns.widths[column];
    int gaps = columns.count - 1;
    columns.gap = room - 2 * gaps >= MIN(columns.widths[0], NARROWEST_NAME) ? 2 : 1;
    room = MAX(NARROWEST_NAME, MIN(WIDEST_NAME, room - columns.gap * gaps));
    columns.widths[0] = MIN(columns.widths[0], room);
    return columns;
}

/* Writes the table's first column and those from `first` up to `end`. A name that is wider than its
 * column gets a line to itself. */
static void write_columns(const Page *page, const TableColumns *columns, int first, int end)
{
    int blanks = 0;
    FOR_EACH (cell, &page->layout->cells) {
        if (cell->column && (cell->column < first || cell->column >= end))
            continue;
        int spare = columns->widths[cell->column] - text_width(cell->text);
        bool is_number = cell->column >= page->text_columns;
        blanks = cell->column ? blanks + columns->gap : INDENT;
        fprintf(page->out, "%*s", blanks + (is_number ? spare : 0), "");
        write_cell(&page->layout->writer, cell->style, cell->text, 0);
        blanks = is_number ? 0 : spare < 0 ? INDENT + columns->widths[0] : spare;
        if (spare < 0 || cell->column == end - 1)
            fputc('\n', page->out);
    }
}

/* Columns that do not fit on the page continue in another table below. */
static void write_table(const Page *page)
{
    TextLayout *layout = page->layout;
    TableColumns columns = measure_columns(layout);
    for (int first = 1, end = 1; first < columns.count; first = end) {
        int width = INDENT + columns.widths[0];
        do
            width += columns.gap + columns.widths[end++];
        while (end < columns.count && width + columns.gap + columns.widths[end] <= PAGE_WIDTH);
        if (first > 1)
            fputc('\n', page->out);
        write_columns(page, &columns, first, end);
    }
    free(layout->cells.items);
    layout->cells = (TextCells){0};
}

static void add_cell(const Page *page, const char *style, const char *text, const char *anchor)
{
    (void)anchor;
    TextCell cell = {.column = page->column, .style = page->row ? style_named(style) : STYLE_FAINT};
    TEXT_SET(cell.text, "%s", text);
    assert(page->column < MOST_COLUMNS);
    (void)LIST_ADD(&page->layout->cells, cell, page->error);
}

static void add_text(const Page *page, const char *text)
{
    TEXT_APPEND(page->layout->text, "%s", text);
}

/* A section that starts with a card has no heading of its own, and heads each card instead, as in
 * "Speed: tictactoe, games". Any other section's heading goes before its first block. */
static void write_heading(TextLayout *layout)
{
    if (*layout->heading)
        write_text(&layout->writer, STYLE_BOLD, "\n%s\n", layout->heading);
    *layout->heading = '\0';
}

static void write_block(TextLayout *layout, TextStyle style, const char *lead)
{
    write_paragraph(&layout->writer, style, lead, layout->text);
    *layout->text = '\0';
}

/* A value that does not fit beside its term goes under it. */
static void write_fact(TextLayout *layout)
{
    ShortText lead = short_text("    %-9s ", layout->term.text);
    bool fits = text_width(lead.text) + text_width(layout->text) <= PAGE_WIDTH;
    if (!fits)
        write_text(&layout->writer, STYLE_PLAIN, "    %s\n", layout->term.text);
    write_block(layout, STYLE_PLAIN, fits ? lead.text : "      ");
}

static void open_part(const Page *page, Part part, const char *style)
{
    TextLayout *layout = page->layout;
    if (part == PART_LIST || (part == PART_PARAGRAPH && !layout->in_card))
        write_heading(layout);
    if (part == PART_ITEM || part == PART_NOTE)
        layout->style = style_named(style);
    if (part == PART_NOTE || (part == PART_SUBHEADING && !layout->in_card && !*layout->heading))
        fputc('\n', page->out);
    layout->in_card |= part == PART_CARD;
    layout->in_note |= part == PART_NOTE;
}

static void close_part(const Page *page, Part part)
{
    TextLayout *layout = page->layout;
    switch (part) {
    case PART_TITLE: write_block(layout, STYLE_BOLD, ""); break;
    case PART_HEADING: TEXT_SET(layout->heading, "%s", layout->text); break;
    case PART_SUBHEADING:
        if (*layout->heading)
            write_text(&layout->writer, STYLE_BOLD, "\n%s: %s\n", layout->heading, layout->text);
        else
            write_block(layout, STYLE_BOLD, layout->in_card ? "  " : "");
        break;
    case PART_PARAGRAPH:
        write_block(layout, layout->style, layout->in_note && !layout->style ? "    " : "  ");
        layout->style = STYLE_PLAIN;
        break;
    case PART_ASIDE: write_block(layout, STYLE_FAINT, layout->in_note ? "    " : "  "); break;
    case PART_ITEM: write_block(layout, layout->style, "- "); break;
    case PART_TERM: layout->term = short_text("%s", layout->text); break;
    case PART_VALUE: write_fact(layout); break;
    case PART_SECTION: *layout->heading = '\0'; break;
    case PART_TABLE: write_table(page); break;
    case PART_CARD: layout->in_card = false; break;
    case PART_NOTE: layout->in_note = false; break;
    case PART_BADGE: add_text(page, " "); return;
    case PART_STRONG:
    case PART_WORDS:
    case PART_NAME: return;
    default: break; /* Explanations and summaries are left out. */
    }
    *layout->text = '\0';
}

static void put_verbatim(const Page *page, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        write_text(&page->layout->writer, STYLE_PLAIN, "%*s%.*s\n", length ? NOTE_INDENT : 0, "",
                   length, text);
        text += length + (text[length] == '\n');
    }
}

static void put_input(const Page *page, const Game *game, const Input *input, Marks blamed)
{
    write_input(&page->layout->writer, game, input, blamed, NOTE_INDENT);
}

const Markup text_markup = {
    .is_brief = true,
    .term_end = ":",
    .open = open_part,
    .close = close_part,
    .text = add_text,
    .verbatim = put_verbatim,
    .cell = add_cell,
    .input = put_input,
};
