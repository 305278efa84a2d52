/* Reasons why code that was right in one run may be wrong in the next. */
#include <stdlib.h>
#include <string.h>

#include "harness/bots/bot.h"
#include "harness/solution/driver_run.h"

/* Returns the start of the statement at a token, or a string in double quotes. */
static ShortText code_at(const Outline *outline, int at)
{
    const SourceFile *source = outline->source;
    Token token = token_at(outline, at)->text;
    if (is_string(outline, at))
        return short_text("\"%.*s\"", token.length - 2, token.start + 1);
    const char *code = source->code + (token.start - source->text);
    ShortText text = short_text("%.*s", (int)strnlen(code, sizeof text - 1), code);
    text.text[strcspn(text.text, ";\n")] = '\0';
    return text;
}

/* Outside any function, a token matters if its line brings in a name that matters. In
 * `random_device seed; mt19937 engine(seed());` that takes two steps. */
static bool matters(const Outline *outline, int at, int steps)
{
    enum { FURTHEST = 16 };
    if (token_at(outline, at)->function != NONE || steps == 0)
        return is_reached(outline, at);
    int first = at;
    while (at - first < FURTHEST && !token_at(outline, first)->starts_line)
        first--;
    for (int name = first; name < at + FURTHEST; name++) {
        if (name > at && token_at(outline, name)->starts_line)
            break;
        const Variable *variable = variable_named(outline, name);
        bool ends = is_word(outline, name + 1, "= ; , ( { } from") ||
                    token_at(outline, name + 1)->starts_line;
        bool is_new =
            token_at(outline, name)->first == name || (variable && variable->name == name);
        if (is_name(outline, name) && is_new && ends)
            FOR_EACH_MENTION (use, outline, name)
                if (use != name && matters(outline, use, steps - 1))
                    return true;
    }
    return false;
}

static bool is_bot(const Verification *row)
{
    return row->sides[0].played || row->sides[1].played;
}

static void add_doubt(Verification *row, Finding finding, const char *line)
{
    if (is_bot(row))
        bot_withdraw_figures(row);
    if (is_bot(row) && row->status == STATUS_PASS)
        *row->reason = '\0'; /* It said that the bot cannot be beaten. */
    if (row->status == STATUS_PASS)
        verification_settle(row, finding);
    if (!*row->reason)
        TEXT_SET(row->reason, "no answer was wrong in %s cases", count_grouped(row->cases).text);
    TEXT_APPEND(row->reason, "\n%s, so another run may give other answers", line);
}

/* A solution that is wrong once in a thousand calls would pass with most seeds, so for a whole file
 * the generators that can be seeded count too. */
static bool is_chance(const Outline *outline, int at, const Language *language, bool whole_file)
{
    static const char generators[] =
        "rand(|rand.[A-Z]|random(|random.[a-z]|random import|Random(|randint(|randrange(|choice(|"
        "choices(|sample(|shuffle(|getrandbits(|random_shuffle(|drand48(|lrand48(|mt19937|"
        "minstd_rand|default_random_engine";
    ShortText code = code_at(outline, at);
    if (starts_with_phrase(code.text, language->unseeded) ||
        starts_with_phrase(code.text, "\"/dev/urandom|\"/dev/random"))
        return (whole_file && token_at(outline, at)->function == NONE) || matters(outline, at, 2);
    return whole_file && starts_with_phrase(code.text, generators) &&
           !function_named(outline, at) && matters(outline, at, 2);
}

/* Returns whether it has added a doubt. */
static bool doubt_chance(const Outline *outline, bool whole_file, const ProjectFile *file,
                         Verification *row)
{
    for (int at = 0; (size_t)at < outline->tokens.count; at++) {
        if (is_chance(outline, at, file->language, whole_file)) {
            char line[NAME_SIZE + 128];
            TEXT_SET(line, "it draws on chance (%s at %s:%d)", word_at(outline, at).text,
                     file->name, line_at(outline, at));
            add_doubt(row, FINDING_CHANCE, line);
            return true;
        }
    }
    return false;
}

static void doubt_chance_in_any_file(const ProjectFile *own, Verification *row)
{
    ProjectFiles files;
    Error why;
    bool ok = files_reached(own, VIA_CODE, &files, &why);
    bool found = false;
    for (size_t i = 0; ok && !found && i < files.count; i++) {
        const ProjectFile *file = files.items[i];
        SourceFile source = {0};
        Outline outline = {0};
        ok = !file->language || (source_read(&source, file->path, &file->language->syntax, &why) &&
                                 outline_read(&outline, &source, &why));
        FOR_EACH (function, &outline.functions)
            function->reached = !is_word(&outline, function->name, "main");
        found = ok && doubt_chance(&outline, true, file, row);
        outline_free(&outline);
        source_free(&source);
    }
    free(files.items);
    if (!ok)
        add_doubt(row, FINDING_CHANCE, "a file that it uses could not be searched for chance");
}

static bool is_line_reached(const Outline *outline, uint64_t line)
{
    FOR_EACH (token, &outline->tokens)
        if ((uint64_t)token->line == line &&
            is_reached(outline, (int)(token - outline->tokens.items)))
            return true;
    return false;
}

/* Each warning has the form "FILE:LINE:COLUMN: warning: ... 'NAME' ...". */
static void doubt_unset_reads(const Solution *solution, const Outline *outline, Verification *row)
{
    for (const char *at = solution->unset_reads; *at; at += strcspn(at, "\n") + 1) {
        char warning[sizeof row->reason];
        TEXT_SET(warning, "%.*s", (int)strcspn(at, "\n"), at);
        char *text = strstr(warning, ": warning: ");
        const char *own = strstr(warning, STAGED_STEM);
        const char *number = own ? strchr(own, ':') + 1 : "";
        uint64_t line = 0;
        if (outline && text_read_number(&number, &line) && !is_line_reached(outline, line))
            continue;
        const char *name = text + strcspn(text, "'");
        name += *name != '\0';
        *text = '\0';
        *(strrchr(warning, ':') ? strrchr(warning, ':') : text) = '\0';
        char doubt[sizeof row->reason];
        TEXT_SET(doubt, "it may read `%.*s` before giving it a value (%s)", (int)strcspn(name, "'"),
                 name, warning);
        solution_restore_names(solution, doubt);
        add_doubt(row, FINDING_UNINITIALISED, doubt);
        return;
    }
}

/* A command is suspected only where it chooses moves, and the user has not vouched for it. */
bool solution_may_use_chance(const Solution *solution)
{
    if (!solution->language)
        return solution->entry.problem->chooses_moves && !solution->bots.deterministic;
    ProjectFiles files;
    Error ignored;
    bool may = !files_reached(solution->origin.file, VIA_CODE, &files, &ignored);
    FOR_EACH (file, &files)
        may |= (*file)->mentions_chance || (*file)->unreadable;
    free(files.items);
    return may;
}

void doubt_command(Verification *row)
{
    verification_settle(row, FINDING_CHANCE);
    char reason[sizeof row->reason];
    TEXT_SET(reason, "no fault was seen, but " UNSEEN_CHANCE "%s%s", *row->reason ? "\n" : "",
             row->reason);
    TEXT_SET(row->reason, "%s", reason);
}

void solution_add_doubts(const Solution *solution, const Outline *outline, Verification *row)
{
    if (!solution->language && row->status == STATUS_PASS && solution_may_use_chance(solution))
        doubt_command(row);
    /* A bot that has failed still has figures to doubt. */
    bool has_figures =
        row->finding == FINDING_BEATEN || (is_bot(row) && row->finding == FINDING_WRONG_ANSWER);
    if (!solution->language ||
        (row->status != STATUS_PASS && row->status != STATUS_UNPROVED && !has_figures))
        return;
    doubt_unset_reads(solution, outline, row);
    if (row->finding == FINDING_CHANCE)
        return;
    if (outline)
        (void)doubt_chance(outline, false, solution->origin.file, row);
    else
        doubt_chance_in_any_file(solution->origin.file, row);
}
