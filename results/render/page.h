/* Writing a report without knowing its format. A Markup says how text, Markdown or HTML spells
 * each part, and all text is escaped on its way through. Write errors stay in the stream. */
#pragma once

#include "core/coins/takes.h"
#include "results/format.h"
#include "results/render/escape.h"
#include "results/render/text_writer.h"
#include "results/trend.h"

typedef enum {
    PART_TITLE,
    PART_SECTION,
    PART_HEADING,
    PART_CARD, /* a subsection */
    PART_SUBHEADING,
    PART_COLUMNS, /* holds cards, side by side where there is room */
    PART_DETAILS, /* figures that a chart has already shown; starts with a summary */
    PART_SUMMARY,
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
    PART_ANCHOR, /* a place that a link leads to, named by its style */
    PART_COUNT
} Part;

typedef struct Page Page;

/* The headings of the sections so far, for a table of contents. */
typedef struct {
    LIST(Sentence) headings;
    bool failed; /* One could not be held in memory. */
} Contents;

/* A bot, under the name that a report gives it. */
typedef struct {
    Sentence name;
    const SideMeasures *sides; /* as X and as O */
} Agent;

typedef LIST(Agent) Agents;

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
    void (*cell)(const Page *page, const char *style, const char *text);
    void (*input)(const Page *page, Shape shape, const Input *input);
    void (*openings)(const Page *page, const Analysis *analysis);

    /* The rest may be NULL. */
    void (*row_end)(const Page *page);
    void (*contents)(const Page *page, const Contents *contents);
    void (*link_cell)(const Page *page, const char *anchor, const char *text);
    void (*begin)(const Page *page, const char *title);
    void (*end)(const Page *page);
    void (*screenshot)(const Page *page, const Screenshot *screenshot);
    /* Ends a row with a bar of its results' shares. With NULL `counts` it writes the heading. */
    void (*shares)(const Page *page, const Count counts[OUTCOME_COUNT]);
    /* The same, with a bar for each player's wins, on a logarithmic scale up to `most`. */
    void (*win_bars)(const Page *page, const uint64_t wins[2], uint64_t most);
    void (*speed_chart)(const Page *page, const Timings *timings, const Timing *group);
    bool (*growth_chart)(Page *page, const Timings *timings, WorkloadKind workload, Error *error);
    void (*trend_chart)(const Page *page, const Trend *trend);
    void (*agent_charts)(const Page *page, const Agents *agents);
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
    bool in_card, in_note, in_answers;
    bool failed; /* A table could not be held in memory. */
} TextLayout;

struct Page {
    TextLayout *layout;
    FILE *out;
    const Markup *markup;
    Contents *contents; /* NULL if no table of contents is being collected */

    /* Where the next cell of a table goes. Row 0 has the headings; the first `text_columns` columns
     * have text, and the rest numbers. */
    int row, column, text_columns;
};

/* A style is a class of page.css, never a user's text. */
void page_open_styled(const Page *page, Part part, const char *style);
void page_open(const Page *page, Part part);
void page_close(const Page *page, Part part);
void page_text(const Page *page, const char *text);

/* Writes a whole part, of up to 8 KB. In Markdown the start of a line has meanings that escaping
 * does not remove, so no paragraph or item may start with a user's text. */
void page_put_styled(const Page *page, Part part, const char *style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define page_put(page, part, ...) page_put_styled(page, part, "", __VA_ARGS__)

/* Spells a bot's share as a percentage, or else its score. NAN is a dash. */
ShortText measure_text(double value, bool is_share);

void page_fact(const Page *page, const char *term, const char *value);

/* A table is its cells, row by row, until PART_TABLE is closed. `headings` ends with NULL; more may
 * follow as cells. */
void page_table(Page *page, int text_columns, const char *const *headings);
void page_cell(Page *page, const char *style, const char *text);
/* Writes a name, which leads to the anchor in a markup that has links. */
void page_link_cell(Page *page, const char *anchor, const char *name);
void page_row_end(Page *page);

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
