#include "results/render/page.h"

#include <math.h>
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

void page_open(const Page *page, Part part)
{
    page_open_styled(page, part, "");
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

/* Adds a heading to the contents, and returns its number there. */
static ShortText list_heading(const Page *page, const char *text)
{
    if (!page->contents)
        return (ShortText){""};
    Sentence heading;
    TEXT_SET(heading.text, "%s", text);
    Error error;
    page->contents->failed |= !LIST_ADD(&page->contents->headings, heading, &error);
    return short_text("%zu", page->contents->headings.count);
}

void page_put_styled(const Page *page, Part part, const char *style, const char *format, ...)
{
    char text[8192];
    *text = '\0';
    va_list arguments;
    va_start(arguments, format);
    text_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    page_open_styled(page, part, part == PART_HEADING ? list_heading(page, text).text : style);
    page_text(page, text);
    page_close(page, part);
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

void page_cell(Page *page, const char *style, const char *text)
{
    page->markup->cell(page, style, text);
    page->column++;
}

void page_link_cell(Page *page, const char *anchor, const char *name)
{
    if (page->markup->link_cell)
        page->markup->link_cell(page, anchor, name);
    else
        page->markup->cell(page, "name", name);
    page->column++;
}

void page_row_end(Page *page)
{
    if (page->markup->row_end)
        page->markup->row_end(page);
    page->row++;
    page->column = 0;
}

/* Rounding must not make an agent that sometimes errs look perfect. */
ShortText measure_text(double value, bool is_share)
{
    const double noise = 1e-12;
    const double least = 0.001;
    if (isnan(value))
        return short_text("-");
    if (value > 0 && value < least)
        return short_text("%s", is_share ? "<0.1%" : "<0.001");
    if (is_share && value > 1 - least && value < 1 - noise)
        return short_text(">99.9%%");
    return is_share ? short_text("%.1f%%", 100 * value) : short_text("%.3f", fabs(value));
}
