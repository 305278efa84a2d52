#include "results/render/page.h"

#include <string.h>

static void put_tag(const Page *page, const char *tag, const char *style)
{
    for (; tag && *tag; tag++) {
        if (*tag == '%')
            fputs(style, page->out);
        else
            fputc(*tag, page->out);
    }
}

void page_open_styled(const Page *page, Part part, const char *style)
{
    if (page->markup->open)
        page->markup->open(page, part, style);
    else
        put_tag(page, page->markup->tags[part].open, style);
}

void page_close(const Page *page, Part part)
{
    if (page->markup->close)
        page->markup->close(page, part);
    else
        put_tag(page, page->markup->tags[part].close, "");
}

void page_text(const Page *page, const char *text)
{
    if (page->markup->text)
        page->markup->text(page, text);
    else
        escape_write(page->out, page->markup->escapes, text);
}

void page_put_styled(const Page *page, Part part, const char *style, const char *format, ...)
{
    char text[8192];
    *text = '\0';
    va_list arguments;
    va_start(arguments, format);
    text_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    page_open_styled(page, part, style);
    page_text(page, text);
    page_close(page, part);
}

void page_section(Page *page, const char *format, ...)
{
    Sentence heading = {""};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(heading.text, sizeof heading.text, format, arguments);
    va_end(arguments);
    ShortText anchor = short_text("section%d", ++page->section_count);
    if (page->contents)
        page_put_styled(page->contents, PART_LINK, anchor.text, "%s", heading.text);
    page_open(page, PART_SECTION);
    page_put_styled(page, PART_HEADING, anchor.text, "%s", heading.text);
}

/* A terminal has no other way to show code, and so keeps the backticks. */
void page_prose(const Page *page, const char *text)
{
    const char *open = NULL;
    const char *close = NULL;
    while (!page->markup->is_brief && (open = strchr(text, '`')) &&
           (close = strchr(open + 1, '`'))) {
        page_put(page, PART_WORDS, "%.*s", (int)(open - text), text);
        page_put(page, PART_CODE, "%.*s", (int)(close - open - 1), open + 1);
        text = close + 1;
    }
    page_text(page, text);
}

void page_fact(const Page *page, const char *term, const char *value)
{
    bool is_question = *term && term[strlen(term) - 1] == '?';
    page_put(page, PART_TERM, "%s%s", term, is_question ? "" : page->markup->term_end);
    page_put(page, PART_VALUE, "%s", value);
}

void page_table(Page *page, int text_columns, const char *const *headings)
{
    page_open(page, PART_TABLE);
    page->row = page->column = 0;
    page->text_columns = text_columns;
    for (; *headings; headings++)
        page_cell(page, "", *headings);
}

void page_link_cell(Page *page, const char *style, const char *text, const char *anchor)
{
    page->markup->cell(page, style, text, anchor);
    page->column++;
}

void page_row_end(Page *page)
{
    if (page->markup->row_end)
        page->markup->row_end(page);
    page->row++;
    page->column = 0;
}

void chart_add(const Page *page, LineChart *chart, const char *line, ShortText stop, double value)
{
    size_t count = chart->points.count;
    if (!count || strcmp(chart->points.items[count - 1].stop_name.text, stop.text) != 0)
        chart->stop_count++;
    ChartPoint point = {line, chart->stop_count - 1, stop, value};
    (void)LIST_ADD(&chart->points, point, page->error);
}

bool chart_starts_line(const LineChart *chart, const ChartPoint *point)
{
    const ChartPoint *first = chart->points.items;
    while (strcmp(first->line, point->line) != 0)
        first++;
    return first == point;
}
