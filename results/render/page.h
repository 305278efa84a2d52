/* Writing a report without knowing its format. A Markup says how text, Markdown or HTML spells
 * each part, and all text is escaped on its way through. Write errors stay in the stream. */
#pragma once

#include "core/coins/takes.h"
#include "results/format.h"
#include "results/render/escape.h"
#include "results/render/text_writer.h"

typedef enum {
    PART_TITLE,
    PART_SECTION,
    PART_HEADING,
    PART_CARD, /* a subsection */
    PART_SUBHEADING,
    PART_COLUMNS, /* holds cards, side by side where there is room */
    PART_DETAILS, /* figures that a chart has already shown; starts with a summary */
    PART_SUMMARY,
    PART_CAPTION, /* over a chart */
    PART_NOTE,
    PART_PARAGRAPH,
    PART_ASIDE,
    PART_EXPLANATION, /* an aside that a brief report leaves out */
    PART_LIST,
    PART_ITEM,
    PART_FACTS, /* holds a term and then its value, any number of times */
    PART_TERM,
    PART_VALUE,
    PART_TABLE,
    PART_STRONG,
    PART_BADGE,
    PART_NAME,
    PART_WORDS, /* Prose is made of this and the next. */
    PART_CODE,
    PART_CONTENTS,
    PART_LINK,
    PART_ANCHOR, /* a place that a link leads to, named by its style */
    PART_COUNT
} Part;

typedef struct Page Page;

typedef enum {
    AXIS_TIME,  /* nanoseconds, on a logarithmic scale */
    AXIS_SHARE, /* from 0 to 1 */
    AXIS_SCORE, /* from 0 to 2 */
} Axis;

/* Stops are the places on the x axis of a line chart. */
typedef struct {
    const char *line;
    int stop;
    ShortText stop_name;
    double value; /* NAN where the line has a gap */
} ChartPoint;

typedef struct {
    Axis axis;
    int stop_count;
    LIST(ChartPoint) points; /* stop by stop */
} LineChart;

typedef struct {
    /* What goes before and after each part, if anything. A '%' stands for its style. */
    struct {
        const char *open, *close;
    } tags[PART_COUNT];
    const char *const *escapes;
    const char *term_end; /* what follows the term of a fact, unless it is a question */

    /* A markup that lays out its own lines has these three in place of tags and escapes. */
    void (*open)(const Page *page, Part part, const char *style);
    void (*close)(const Page *page, Part part);
    void (*text)(const Page *page, const char *text);

    /* A brief report is for a terminal: it has no explanations and only the main tables. */
    bool is_brief;

    void (*verbatim)(const Page *page, const char *text);
    void (*cell)(const Page *page, const char *style, const char *text, const char *anchor);
    void (*input)(const Page *page, const Game *game, const Input *input, Marks blamed);

    /* The rest may be NULL. */
    void (*row_end)(const Page *page);
    void (*begin)(const Page *page, const char *title);
    void (*end)(const Page *page);
    void (*screenshot)(const Page *page, const Screenshot *screenshot);
    /* Ends a row with a bar for each outcome, which fills that share of the cell. */
    void (*bars)(const Page *page, const char *style, const double shares[OUTCOME_COUNT]);
    void (*speed_chart)(const Page *page, const Timings *timings, const Timing *group);
    void (*line_chart)(const Page *page, const LineChart *chart);
    void (*explorer)(const Page *page, const Analysis *analysis);
    void (*coin_map)(const Page *page, const Analysis *analysis, const Takes *takes);
} Markup;

extern const Markup text_markup;     /* 80 columns wide */
extern const Markup markdown_markup; /* with GitHub's tables and no HTML */
extern const Markup html_markup;     /* one file, which fetches nothing */

typedef struct {
    char text[2 * NAME_SIZE];
    int column;
    TextStyle style;
} TextCell;

typedef LIST(TextCell) TextCells;

/* What text_markup has collected and not yet written. */
typedef struct {
    TextWriter writer;
    char heading[NAME_SIZE], text[8192];
    ShortText term;
    TextStyle style;
    TextCells cells;
    bool in_card, in_note;
} TextLayout;

struct Page {
    TextLayout *layout;
    FILE *out;
    const Markup *markup;
    Error *error; /* It is empty unless something has failed, which is checked at the end. */

    const Page *contents; /* where each section's link goes, or NULL */
    int section_count;

    /* Where the next cell of a table goes. Row 0 has the headings; the first `text_columns` columns
     * have text, and the rest numbers. */
    int row, column, text_columns;
};

/* A style is a class of page.css, never a user's text. */
void page_open_styled(const Page *page, Part part, const char *style);
#define page_open(page, part) page_open_styled(page, part, "")
void page_close(const Page *page, Part part);
void page_text(const Page *page, const char *text);

/* Writes a whole part, of up to 8 KB. In Markdown the start of a line has meanings that escaping
 * does not remove, so no paragraph or item may start with a user's text. */
void page_put_styled(const Page *page, Part part, const char *style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define page_put(page, part, ...) page_put_styled(page, part, "", __VA_ARGS__)

/* These open a part with its heading. */
void page_section(Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define page_card(page, style, ...)                                                                \
    (page_open_styled(page, PART_CARD, style), page_put(page, PART_SUBHEADING, __VA_ARGS__))

/* Writes text in which `backticks` enclose code. */
void page_prose(const Page *page, const char *text);

void page_fact(const Page *page, const char *term, const char *value);

/* A table is its cells, row by row, until PART_TABLE is closed. `headings` ends with NULL; more may
 * follow as cells. */
void page_table(Page *page, int text_columns, const char *const *headings);
/* The text leads to the anchor, unless that is NULL, in a markup that has links. */
void page_link_cell(Page *page, const char *style, const char *text, const char *anchor);
#define page_cell(page, style, text) page_link_cell(page, style, text, NULL)
void page_row_end(Page *page);

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Adds a point, at a new stop unless the last one has this name. Free `points.items` at the end. */
void chart_add(const Page *page, LineChart *chart, const char *line, ShortText stop, double value);

/* Tells whether a point is the first of its line. */
bool chart_starts_line(const LineChart *chart, const ChartPoint *point);
