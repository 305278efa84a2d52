/* A note: one verdict, with its reason, its counterexample and its command. */
#include "results/report/sections.h"

static const char *counterexample_title(const Verification *row)
{
    if (row->status != STATUS_FAIL)
        return "On the input";
    if (row->finding == FINDING_BEATEN)
        return "A game that it loses";
    bool shortest = row->method != METHOD_SAMPLE && row->finding != FINDING_INCONSISTENT;
    return shortest ? "Shortest counterexample" : "Counterexample";
}

/* Finds the cells in a bot's answer, such as "[5,3] or [4,4]". */
static Marks moves_in(const Verification *row, const char *answer)
{
    Marks moves = 0;
    bool is_bot = row->sides[0].played || row->sides[1].played || row->finding == FINDING_BEATEN;
    int columns = row->game.shape.columns;
    for (int cell = 0; is_bot && *row->expected == '[' && cell < shape_cells(row->game.shape);
         cell++)
        if (strstr(answer, short_text("[%d,%d]", cell / columns, cell % columns).text))
            moves |= cell_bit(cell);
    return moves;
}

static void put_answer(const Page *page, const Verification *row, const char *term,
                       const char *answer)
{
    Sentence columns = {""};
    FOR_EACH_CELL (cell, row->game.gravity ? moves_in(row, answer) : 0)
        TEXT_APPEND(columns.text, "%s %d", *columns.text ? " or" : "column",
                    cell % row->game.shape.columns + 1);
    TEXT_APPEND(columns.text, "%s", *columns.text ? strrchr(answer, ']') + 1 : answer);
    if (*answer)
        page_fact(page, term, columns.text);
}

static void put_counterexample(const Page *page, const Verification *row)
{
    const Input *input = &row->counterexample;
    Input drawn = *input; /* In a game that was played, a taken cell may have been tried. */
    drawn.moves.length = 0;
    for (int i = 0; i < input->moves.length; i++)
        if (!memchr(input->moves.cells, input->moves.cells[i], (size_t)i))
            drawn.moves.cells[drawn.moves.length++] = input->moves.cells[i];
    Marks blamed = row->finding == FINDING_BEATEN ? moves_in(row, row->actual) : 0;
    int losing = 0;
    for (int ply = 0; blamed && ply < drawn.moves.length; ply++)
        losing = has_cell(blamed, drawn.moves.cells[ply]) ? ply + 1 : losing;
    if (input->kind != INPUT_PAIR)
        page->markup->input(page, &row->game, &drawn, blamed);
    page_open_styled(page, PART_FACTS, "answers");
    bool is_columns = row->game.gravity && input->kind == INPUT_MOVES && input->moves.length;
    page_fact(
        page,
        short_text("%s%s", counterexample_title(row), is_columns ? ", in columns from 1" : "").text,
        input_for_people(&row->game, input).text);
    put_answer(page, row, losing ? short_text("Best at move %d", losing).text : "Expected",
               row->expected);
    put_answer(page, row, losing ? "Its losing move (?)" : "Actual", row->actual);
    page_close(page, PART_FACTS);
}

/* Writes lines that each start with a line break. Prose may be folded and re-spaced, which would
 * spoil a board or a screen, so a run of indented lines is kept as it is. */
static void put_lines(const Page *page, const char *lines)
{
    while (*lines) {
        const char *end = strchrnul(lines + 1, '\n');
        bool quoted = lines[1] == ' ';
        while (quoted && *end && end[1] == ' ')
            end = strchrnul(end + 1, '\n');
        Sentence part;
        TEXT_SET(part.text, "%.*s", (int)(end - lines - 1), lines + 1);
        if (quoted) {
            page->markup->verbatim(page, part.text);
        } else {
            page_open(page, PART_PARAGRAPH);
            page_prose(page, part.text);
            page_close(page, PART_PARAGRAPH);
        }
        lines = end;
    }
}

static Sentence shell_word(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_+,./:";
    const char *quote = !word[strspn(word, plain)]                        ? ""
                        : strchr(word, '\'') && !strpbrk(word, "\"$`\\!") ? "\""
                                                                          : "'";
    Sentence spelt;
    TEXT_SET(spelt.text, "%s", quote);
    for (; *word; word++)
        TEXT_APPEND(spelt.text, *word == *quote ? "'\\''" : "%c", *word);
    TEXT_APPEND(spelt.text, "%s", quote);
    return spelt;
}

/* A LeetCode solution's options say no more than its note does. */
static bool is_worth_showing(const Arguments *options)
{
    FOR_EACH_ARGUMENT (word, options)
        if (strcmp(word, "--call") == 0 || strcmp(word, "--cells") == 0)
            return true;
    return false;
}

/* Writes one command that can be pasted. It is folded before an option, with a backslash. */
static void put_command(const Page *page, const Verification *row)
{
    enum { WIDTH = PAGE_WIDTH - 8 };
    Sentence command = {"everyply verify"};
    if (strcmp(row->options.text, "--exec") != 0)
        TEXT_APPEND(command.text, " %s%s", *row->submission == '-' ? "./" : "",
                    shell_word(row->submission).text);
    size_t line = 0;
    size_t option = 0;
    FOR_EACH_ARGUMENT (word, &row->options) {
        option = strncmp(word, "--", 2) == 0 ? strlen(command.text) : option;
        TEXT_APPEND(command.text, " %s", shell_word(word).text);
        if (strlen(command.text) - line > WIDTH && option > line) {
            Sentence unfolded = command;
            TEXT_SET(command.text, "%.*s \\\n %s", (int)option, unfolded.text,
                     unfolded.text + option);
            line = option + strlen(" \\\n");
        }
    }
    page_open(page, PART_DETAILS);
    page_put(page, page->markup->is_brief ? PART_ASIDE : PART_SUMMARY, "%s%s",
             row->status == STATUS_SKIPPED ? "Complete or correct this command"
                                           : "To repeat this, with nothing guessed",
             page->markup->is_brief ? ":" : "");
    page->markup->verbatim(page, command.text);
    page_close(page, PART_DETAILS);
}

void report_note(const Page *page, const Verification *row, const char *name, const char *details,
                 const Screenshot *screenshot)
{
    const char *status = status_names[row->status];
    const char *rest = strchrnul(details, '\n');
    Sentence verdict;
    TEXT_SET(verdict.text, "%s%.*s", *details ? ": " : "", (int)(rest - details), details);
    page_open_styled(page, PART_NOTE, status);
    page_open(page, PART_PARAGRAPH);
    page_put(page, PART_BADGE, "%s", status);
    page_put(page, PART_NAME, "%s", name);
    page_prose(page, verdict.text);
    page_close(page, PART_PARAGRAPH);
    /* In an error, the lines after the first are quoted output, as of a compiler. */
    if (row->status == STATUS_ERROR && *rest && rest[1])
        page->markup->verbatim(page, rest + 1);
    else
        put_lines(page, rest);
    if (screenshot && page->markup->screenshot)
        page->markup->screenshot(page, screenshot);
    if (row->counterexample.kind != INPUT_NONE)
        put_counterexample(page, row);
    if (is_worth_showing(&row->options))
        put_command(page, row);
    page_close(page, PART_NOTE);
}

void report_board_key(const Page *page, const Verifications *rows)
{
    static const char *const results[] = {"A", "B", "Draw", "Pending", NULL};
    bool has_order = false;
    bool has_cells = false;
    bool has_results = false;
    FOR_EACH (row, rows) {
        has_order |= row->counterexample.kind == INPUT_MOVES;
        has_cells |= row->counterexample.kind == INPUT_MOVES && !row->game.gravity;
        has_results |= text_find(results, row->expected) >= 0;
    }
    Sentence key;
    TEXT_SET(key.text, "%s%s%s",
             has_order ? " The numbers on a board give the order of the moves." : "",
             has_cells ? " A move is [row,column]." : "",
             has_results ? " A is X and B is O, and Pending means that the game is not over." : "");
    if (*key.text)
        page_put(page, PART_ASIDE, "%s%s", page->markup->is_brief ? "\n" : "", key.text + 1);
}
