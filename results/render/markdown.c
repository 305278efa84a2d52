#include "results/render/page.h"

static Escapes escapes = {
    ['\\'] = "\\\\", ['`'] = "\\`",  ['*'] = "\\*",   ['_'] = "\\_", ['['] = "\\[",
    [']'] = "\\]",   ['|'] = "\\|",  ['~'] = "\\~",   ['#'] = "\\#", ['$'] = "\\$",
    ['<'] = "&lt;",  ['>'] = "&gt;", ['&'] = "&amp;", ['\n'] = " ",
};

/* An indented block, unlike a fenced one, cannot be closed by what it holds. */
static void put_verbatim(const Page *page, const char *text)
{
    static Escapes indented = {['\n'] = "\n    "};
    fputs("\n    ", page->out);
    escape_write(page->out, indented, text);
    fputc('\n', page->out);
}

static void put_cell(const Page *page, const char *style, const char *text, const char *anchor)
{
    (void)style;
    (void)anchor;
    fputs("| ", page->out);
    page_text(page, text);
    fputc(' ', page->out);
}

static void end_row(const Page *page)
{
    fputs("|\n", page->out);
    if (page->row > 0)
        return;
    for (int column = 0; column < page->column; column++)
        fputs(column < page->text_columns ? "| --- " : "| --: ", page->out);
    fputs("|\n", page->out);
}

static void put_input(const Page *page, const Game *game, const Input *input, Marks blamed)
{
    fputs("\n```\n", page->out);
    write_input(&(TextWriter){.out = page->out}, game, input, blamed, 0);
    fputs("```\n", page->out);
}

/* Each block brings the blank line that goes before it. */
const Markup markdown_markup = {
    .tags =
        {
            [PART_TITLE] = {"# ", "\n"},
            [PART_HEADING] = {"\n## ", "\n"},
            [PART_SUBHEADING] = {"\n### ", "\n"},
            [PART_SUMMARY] = {"\n", ":\n"},
            [PART_PARAGRAPH] = {"\n", "\n"},
            [PART_ASIDE] = {"\n", "\n"},
            [PART_EXPLANATION] = {"\n", "\n"},
            [PART_LIST] = {"\n", ""},
            [PART_ITEM] = {"- ", "\n"},
            [PART_FACTS] = {"\n", ""},
            [PART_TERM] = {"- ", ""},
            [PART_VALUE] = {" ", "\n"},
            [PART_TABLE] = {"\n", ""},
            [PART_STRONG] = {"**", "**"},
            [PART_BADGE] = {"**", "** "},
            [PART_CODE] = {"'", "'"},
        },
    .escapes = escapes,
    .term_end = ":",
    .verbatim = put_verbatim,
    .cell = put_cell,
    .row_end = end_row,
    .input = put_input,
};
