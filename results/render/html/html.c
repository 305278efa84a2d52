#include "results/render/page.h"

#include "embedded/results.h"
#include "results/render/html/figures.h"

static Escapes escapes = {
    ['&'] = "&amp;",  ['<'] = "&lt;",   ['>'] = "&gt;",
    ['"'] = "&quot;", ['\''] = "&#39;", ['\n'] = "\n",
};

static void begin(const Page *page, const char *title)
{
    fprintf(page->out, "%s<title>", embedded_head_html);
    page_text(page, title);
    fprintf(page->out, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n%s<main>\n",
            embedded_page_css, embedded_figures_css, embedded_shapes_html);
}

static void end(const Page *page)
{
    fprintf(page->out, "</main>\n<script>\n%s%s%s</script>\n</body>\n</html>\n",
            embedded_explorer_js, embedded_coin_map_js, embedded_tables_js);
}

static void put_verbatim(const Page *page, const char *text)
{
    fputs("<pre>\n", page->out);
    page_text(page, text);
    fputs("</pre>\n", page->out);
}

static void put_screenshot(const Page *page, const Screenshot *screenshot)
{
    fputs("<img class=\"screenshot\" alt=\"The page after those clicks\" "
          "src=\"data:image/webp;base64,",
          page->out);
    page_text(page, screenshot->webp);
    fputs("\">\n", page->out);
}

static void put_cell(const Page *page, const char *style, const char *text, const char *anchor)
{
    const char *tag = page->row == 0 ? "th" : "td";
    fprintf(page->out, "%s<%s", page->column == 0 ? "<tr>" : "", tag);
    if (*style || page->column < page->text_columns)
        fprintf(page->out, " class=\"%s%s\"", page->column < page->text_columns ? "text " : "",
                style);
    fputc('>', page->out);
    page_put_styled(page, anchor ? PART_LINK : PART_WORDS, anchor, "%s", text);
    fprintf(page->out, "</%s>", tag);
}

static void end_row(const Page *page)
{
    fputs("</tr>\n", page->out);
}

static void put_bars(const Page *page, const char *style, const double shares[OUTCOME_COUNT])
{
    static const char *const styles[] = {"pending", "a", "b", "draw"};
    static const Outcome outcomes[] = {OUTCOME_A, OUTCOME_DRAW, OUTCOME_B, OUTCOME_PENDING};
    fprintf(page->out, "<td class=\"%s\"><div>", style);
    for (size_t i = 0; i < LENGTH(outcomes); i++)
        if (shares[outcomes[i]] > 0)
            fprintf(page->out, "<i class=\"%s\" style=\"width:%.1f%%\"></i>", styles[outcomes[i]],
                    100 * shares[outcomes[i]]);
    fputs("</div></td>", page->out);
}

const Markup html_markup = {
    .tags =
        {
            [PART_TITLE] = {"<h1><svg aria-hidden=\"true\"><use href=\"#logo\"/></svg><span>",
                            "</span></h1>\n"},
            [PART_SECTION] = {"<section>\n", "</section>\n"},
            [PART_HEADING] = {"<h2 id=\"%\">", "</h2>\n"},
            [PART_CARD] = {"<div class=\"card %\">\n", "</div>\n"},
            [PART_SUBHEADING] = {"<h3>", "</h3>\n"},
            [PART_COLUMNS] = {"<div class=\"columns\">\n", "</div>\n"},
            [PART_DETAILS] = {"<details>", "</details>\n"},
            [PART_SUMMARY] = {"<summary>", "</summary>\n"},
            [PART_CAPTION] = {"<h4>", "</h4>\n"},
            [PART_NOTE] = {"<div class=\"note %\">\n", "</div>\n"},
            [PART_PARAGRAPH] = {"<p>", "</p>\n"},
            [PART_ASIDE] = {"<p class=\"aside\">", "</p>\n"},
            [PART_EXPLANATION] = {"<p class=\"aside\">", "</p>\n"},
            [PART_LIST] = {"<ul class=\"card findings\">\n", "</ul>\n"},
            [PART_ITEM] = {"<li class=\"%\">", "</li>\n"},
            [PART_FACTS] = {"<dl class=\"%\">\n", "</dl>\n"},
            [PART_TERM] = {"<div><dt>", "</dt>"},
            [PART_VALUE] = {"<dd>", "</dd></div>\n"},
            [PART_TABLE] = {"<div class=\"scroll\"><table class=\"data\">\n", "</table></div>\n"},
            [PART_STRONG] = {"<b>", "</b>"},
            [PART_BADGE] = {"<b class=\"status\">", "</b> "},
            [PART_NAME] = {"<code>", "</code>"},
            [PART_CODE] = {"<code>", "</code>"},
            [PART_CONTENTS] = {"<nav aria-label=\"Contents\"><b>Contents</b>", "</nav>\n"},
            [PART_LINK] = {"<a href=\"#%\">", "</a>"},
            [PART_ANCHOR] = {"<div id=\"%\">\n", "</div>\n"},
        },
    .escapes = escapes,
    .term_end = "",
    .verbatim = put_verbatim,
    .cell = put_cell,
    .row_end = end_row,
    .input = html_board,
    .begin = begin,
    .end = end,
    .screenshot = put_screenshot,
    .bars = put_bars,
    .speed_chart = html_speed_chart,
    .line_chart = html_line_chart,
    .explorer = html_explorer,
    .coin_map = html_coin_map,
};
