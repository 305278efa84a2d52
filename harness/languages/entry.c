#include "harness/languages/entry.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness/languages/callable.h"

typedef struct {
    const Outline *outline;
    const Hints *hints;
    bool driver_chooses;
    Callables definitions;
} Finder;

/* A candidate is a definition that might be the one meant. The lowest rank is chosen. */
typedef struct {
    const Callable *definition;
    const Problem *problem;
    bool exact; /* its name is spelled as LeetCode spells it */
    int rank;
} EntryCandidate;

typedef LIST(EntryCandidate) Candidates;

enum { RANK_LABEL, RANK_SOLUTION, RANK_INHERITED, RANK_TOP_LEVEL, RANK_OTHER };

bool entry_is_name(const char *text)
{
    for (const char *at = text; strlen(text) < ENTRY_SIZE; at++) {
        Token token = token_first(at);
        if (token.start != at || !token_is_name(token))
            return false;
        at += token.length;
        if (*at != '.')
            return !*at;
    }
    return false;
}

static EntryLabel label_from(const char *owner, Token name)
{
    EntryLabel label;
    TEXT_SET(label.text, "%s%s%.*s", owner, *owner ? "." : "", name.length, name.start);
    return label;
}

static Token name_of(const Finder *finder, const Callable *definition)
{
    return token_at(finder->outline, definition->name)->text;
}

static EntryLabel label_of(const Finder *finder, const Callable *definition)
{
    return label_from(definition->owner, name_of(finder, definition));
}

EntryLabel entry_label(const Entry *entry)
{
    return label_from(entry->owner, token_first(entry->name));
}

EntryLabel entry_callee(const Entry *entry, const char *const around[2])
{
    bool is_wrapped = entry->is_method && *around;
    const char *joint = *entry->owner ? "::" : "";
    EntryLabel callee;
    TEXT_SET(callee.text, "%s", is_wrapped ? around[0] : "");
    for (const char *at = entry->owner; *at; at++)
        TEXT_APPEND(callee.text, *at == '.' ? "::" : "%c", *at);
    TEXT_APPEND(callee.text, "%s%s", is_wrapped ? around[1] : joint, entry->name);
    return callee;
}

/* Tells whether a path such as "lc.Solution" is `end`, or ends with it after a dot. */
static bool path_ends_with(const char *path, const char *end)
{
    size_t length = strlen(path);
    size_t start = length - MIN(length, strlen(end));
    return strcmp(path + start, end) == 0 && (start == 0 || path[start - 1] == '.');
}

/* Compares names without case or underscores, so that ticTacToe and best_move are found too. */
static bool resembles(Token token, const char *name)
{
    for (const char *at = token.start; at < token.start + token.length; at++)
        if (*at != '_' && tolower((unsigned char)*at) != tolower((unsigned char)*name++))
            return false;
    return *name == '\0';
}

/* Gives the candidate its problem if the name is a usual one, and returns the name's place. */
static int read_name(const Finder *finder, Token name, EntryCandidate *candidate)
{
    for (size_t i = 0; problems[i]; i++) {
        for (int place = 0; problems[i]->functions[place]; place++) {
            if (resembles(name, problems[i]->functions[place])) {
                const Problem *wanted = finder->hints->problem;
                candidate->problem =
                    wanted && wanted == problems[i]->related ? wanted : problems[i];
                candidate->exact = token_is(name, problems[i]->functions[place]);
                return place;
            }
        }
    }
    return 0;
}

static bool takes_arguments(const Finder *finder, const Callable *definition,
                            const Problem *problem)
{
    int count = problem->argument == INPUT_PAIR             ? 2
                : !finder->outline->syntax->size_parameters ? 1
                : problem->argument == INPUT_MOVES          ? 3
                                                            : 2;
    return definition->fewest <= count && count <= definition->most;
}

static bool has_usual_parameters(const Finder *finder, const Callable *definition,
                                 const Problem *problem)
{
    const char *const *name = problem->parameters;
    int open = definition->parameters;
    for (int at = open; *name && at < skip_brackets(finder->outline, open); at++)
        name += is_word(finder->outline, at, *name);
    return *problem->parameters && !*name;
}

/* Every solution spells out an answer such as "Pending", which an ordinary program does not. */
static bool spells_an_answer(const Finder *finder, const Problem *problem)
{
    for (const char *const *answer = problem->answers; *answer; answer++)
        if (strlen(*answer) > 1)
            return strstr(finder->outline->source->text, *answer);
    return false;
}

/* In JavaScript, a constructor is a plain function that is used with `new` or given a prototype. */
static bool is_constructor(const Finder *finder, int name)
{
    FOR_EACH_MENTION (at, finder->outline, name)
        if (is_word(finder->outline, at - 1, "new") ||
            is_word(finder->outline, at + 2, "prototype"))
            return true;
    return false;
}

/* Tells whether `class Solution` is followed by a colon, and so has a base in C++. */
static bool solution_has_base(const Finder *finder)
{
    const Outline *outline = finder->outline;
    FOR_EACH (scope, &outline->scopes)
        if (scope->kind == SCOPE_CLASS && is_word(outline, scope->name, "Solution") &&
            is_word(outline, scope->name + 1 + is_word(outline, scope->name + 1, "final"), ":"))
            return true;
    return false;
}

static int rank_of(const Finder *finder, const Callable *definition)
{
    const char *given = finder->hints->entry;
    if (given && strcmp(label_of(finder, definition).text, given) == 0)
        return RANK_LABEL;
    if (!definition->is_method)
        return RANK_TOP_LEVEL;
    if (path_ends_with(definition->owner, "Solution"))
        return RANK_SOLUTION;
    return !finder->driver_chooses && solution_has_base(finder) ? RANK_INHERITED : RANK_OTHER;
}

/* An ordinary program has functions such as tic_tac_toe(board) and TicTacToe(props). */
static bool is_leetcode_style(const Finder *finder, const EntryCandidate *candidate)
{
    const Callable *definition = candidate->definition;
    const Problem *problem = candidate->problem;
    if (!problem || (finder->hints->problem && finder->hints->problem != problem) ||
        !takes_arguments(finder, definition, problem) || is_constructor(finder, definition->name))
        return false;
    return candidate->exact || !*problem->parameters ||
           rank_of(finder, definition) == RANK_SOLUTION ||
           has_usual_parameters(finder, definition, problem) || spells_an_answer(finder, problem);
}

static bool list_named(const Finder *finder, Candidates *candidates, Error *error)
{
    const char *given = finder->hints->entry;
    FOR_EACH (definition, &finder->definitions) {
        EntryCandidate candidate = {.definition = definition};
        int place = read_name(finder, name_of(finder, definition), &candidate);
        if (given ? !path_ends_with(label_of(finder, definition).text, given)
                  : !is_leetcode_style(finder, &candidate))
            continue;
        /* The owner counts most, then exact spelling, then the order of the usual names. */
        int names = (int)LENGTH(problems[0]->functions);
        candidate.rank = (rank_of(finder, definition) * 2 + !candidate.exact) * names + place;
        if (!LIST_ADD(candidates, candidate, error))
            return false;
    }
    return true;
}

static const Problem *problem_from_parameters(const Finder *finder, const Callable *definition)
{
    for (size_t i = 0; problems[i]; i++)
        if (has_usual_parameters(finder, definition, problems[i]) &&
            takes_arguments(finder, definition, problems[i]))
            return problems[i];
    return NULL;
}

/* A file's only top-level function may have any name, if something else tells its problem. */
static bool list_only(const Finder *finder, Candidates *candidates, Error *error)
{
    const Callable *only = NULL;
    FOR_EACH (definition, &finder->definitions) {
        if (definition->is_method || is_word(finder->outline, definition->name, "main"))
            continue;
        if (only)
            return true;
        only = definition;
    }
    const Problem *problem = finder->hints->problem;
    if (only && !problem && (problem = problem_from_parameters(finder, only)) &&
        !spells_an_answer(finder, problem))
        return true;
    return !only || !problem || problem->is_played || !takes_arguments(finder, only, problem) ||
           is_constructor(finder, only->name) ||
           LIST_ADD(candidates, ((EntryCandidate){.definition = only, .problem = problem}), error);
}

/* Tells whether a function with one of LeetCode's names has another form, and says so. Given the
 * best of the candidates, it looks only for a method of Solution, which would outrank that. */
static bool has_other_form(const Finder *finder, const EntryCandidate *best, Error *error)
{
    const Problem *wanted = best ? best->problem : finder->hints->problem;
    if (best && rank_of(finder, best->definition) <= RANK_SOLUTION)
        return false;
    FOR_EACH (definition, &finder->definitions) {
        EntryCandidate near = {0};
        (void)read_name(finder, name_of(finder, definition), &near);
        if (near.exact && (!wanted || wanted == near.problem) &&
            (!best || (rank_of(finder, definition) == RANK_SOLUTION &&
                       !takes_arguments(finder, definition, near.problem)))) {
            error_set(error, "its %s has another form: ", label_of(finder, definition).text);
            entry_append_form(near.problem, error->message, sizeof error->message);
            return true;
        }
    }
    return false;
}

static EntryResult explain_absence(const Finder *finder, Error *error)
{
    const Problem *wanted = finder->hints->problem;
    if (has_other_form(finder, NULL, error))
        return ENTRY_ABSENT;
    const char *names[32] = {0};
    size_t count = 0;
    for (size_t i = 0; problems[i]; i++)
        for (const char *const *usual = problems[i]->functions; *usual; usual++)
            if ((!wanted || wanted == problems[i]) && count + 1 < LENGTH(names) &&
                text_find(names, *usual) < 0)
                names[count++] = *usual;
    error_set(error, count ? "it has no function named " : "it has no function for this problem");
    text_append_choices(error->message, sizeof error->message, names);
    TEXT_APPEND(error->message, "; name the one to call with --entry%s",
                wanted ? "" : " and --problem");
    return ENTRY_ABSENT;
}

/* Returns NULL if the best candidate has a rival: one of another problem, or one of equal rank. */
static const EntryCandidate *choose(const Finder *finder, const Candidates *candidates,
                                    Error *error)
{
    const EntryCandidate *best = candidates->items;
    FOR_EACH (candidate, candidates)
        best = candidate->rank <= best->rank ? candidate : best;
    EntryLabel label = label_of(finder, best->definition);
    FOR_EACH (other, candidates) {
        EntryLabel rival = label_of(finder, other->definition);
        bool other_problem = other->problem != best->problem && other->exact >= best->exact;
        bool left_to_driver =
            finder->driver_chooses &&
            same_word(finder->outline, other->definition->name, best->definition->name);
        if (other_problem ||
            (other->rank == best->rank && !left_to_driver && strcmp(rival.text, label.text) != 0)) {
            bool first = other < best;
            error_set(error, "it has both %s and %s; choose with --entry%s",
                      first ? rival.text : label.text, first ? label.text : rival.text,
                      other_problem ? " or --problem" : "");
            return NULL;
        }
    }
    return best;
}

static void take(const Finder *finder, const Candidates *candidates, const EntryCandidate *best,
                 Entry *entry)
{
    const Callable *definition = best->definition;
    const char *given = finder->hints->entry;
    int rank = rank_of(finder, definition);
    TEXT_SET(entry->name, "%.*s", name_of(finder, definition).length,
             name_of(finder, definition).start);
    TEXT_SET(entry->owner, "%s", definition->owner);
    entry->is_method = definition->is_method;
    entry->is_final = given && (rank == RANK_LABEL || strchr(given, '.'));
    if (rank == RANK_INHERITED && !entry->is_final) {
        char *dot = strrchr(entry->owner, '.');
        *(dot ? dot + 1 : entry->owner) = '\0';
        TEXT_APPEND(entry->owner, "Solution");
    }
    if (!entry->problem)
        entry->problem =
            best->problem ? best->problem : problem_from_parameters(finder, definition);
    FOR_EACH (candidate, candidates) {
        if (entry->is_final || candidate->problem != best->problem ||
            entry->candidate_count == MOST_CANDIDATES)
            continue;
        entry->candidates[entry->candidate_count].label =
            candidate == best ? entry_label(entry) : label_of(finder, candidate->definition);
        entry->candidates[entry->candidate_count++].line =
            line_at(finder->outline, candidate->definition->name);
    }
}

/* --entry is obeyed even where no definition is seen: the function may be imported or inherited, or
 * made by a macro. The compiler or the runtime then has the last word. */
static bool take_on_trust(const Finder *finder, Entry *entry, Error *error)
{
    const char *given = finder->hints->entry;
    const char *dot = strrchr(given, '.');
    TEXT_SET(entry->name, "%s", dot ? dot + 1 : given);
    TEXT_SET(entry->owner, "%.*s", dot ? (int)(dot - given) : 0, given);
    entry->is_method = entry->is_final = dot;
    EntryCandidate named = {0};
    (void)read_name(finder, token_first(entry->name), &named);
    if (!entry->problem)
        entry->problem = named.problem;
    return entry->problem || find_word(finder->outline, 0, INT_MAX, entry->name) != NONE ||
           FAIL(error, "it has no function %s", given);
}

/* Where the brackets do not match, a usual name is enough, so that the compiler can say where. */
static bool take_from_broken_code(const Finder *finder, Entry *entry)
{
    const Outline *outline = finder->outline;
    bool has_solution = find_word(outline, 0, INT_MAX, "Solution") != NONE;
    for (int at = 0; outline->is_unbalanced && (size_t)at < outline->tokens.count; at++) {
        EntryCandidate named = {0};
        (void)read_name(finder, token_at(outline, at)->text, &named);
        if (named.problem && (has_solution || (named.exact && !named.problem->check)) &&
            is_word(outline, at + 1, "(") && (!entry->problem || entry->problem == named.problem)) {
            TEXT_SET(entry->name, "%s", word_at(outline, at).text);
            entry->problem = named.problem;
            return true;
        }
    }
    return false;
}

static EntryResult find(const Finder *finder, Candidates *candidates, Entry *entry, Error *error)
{
    const char *given = finder->hints->entry;
    if (!list_named(finder, candidates, error) ||
        (!given && !candidates->count && !list_only(finder, candidates, error)))
        return ENTRY_UNCLEAR;
    if (!given && !candidates->count)
        return take_from_broken_code(finder, entry) ? ENTRY_FOUND : explain_absence(finder, error);
    const EntryCandidate *best = candidates->count ? choose(finder, candidates, error) : NULL;
    if (best && !given && has_other_form(finder, best, error))
        return ENTRY_ABSENT;
    if (best)
        take(finder, candidates, best, entry);
    else if (candidates->count || !take_on_trust(finder, entry, error))
        return ENTRY_UNCLEAR;
    if (entry->problem)
        return ENTRY_FOUND;
    error_set(error, "the name %s does not tell which problem it solves; give --problem",
              entry->name);
    return ENTRY_ABSENT;
}

EntryResult entry_find(const Outline *outline, const Hints *hints, bool driver_chooses,
                       Entry *entry, Error *error)
{
    *entry = (Entry){.problem = hints->problem};
    Finder finder = {.outline = outline, .hints = hints, .driver_chooses = driver_chooses};
    Candidates candidates = {0};
    EntryResult result = callables_list(outline, &finder.definitions, error)
                             ? find(&finder, &candidates, entry, error)
                             : ENTRY_UNCLEAR;
    free(candidates.items);
    free(finder.definitions.items);
    return result;
}

static bool has_leetcode_name(const Outline *outline, const Function *function)
{
    ShortText name = word_at(outline, function->name);
    for (const Problem *const *problem = problems; *problem; problem++)
        if (!(*problem)->check && text_find((*problem)->functions, name.text) >= 0)
            return true;
    return false;
}

/* A solution whose function was not found must not pass on the strength of a helper, and a game's
 * own `tic_tac_toe()` is no solution. */
bool entry_is_leetcode(const Outline *outline, const Entry *entry)
{
    FOR_EACH (function, &outline->functions) {
        bool takes_nothing = is_word(outline, function->parameters + 1, ")");
        if (entry && token_is(token_at(outline, function->name)->text, entry->name))
            return !takes_nothing;
        if (!entry && !takes_nothing && has_leetcode_name(outline, function) &&
            !same_word(outline, function->name, function->owner))
            return true;
        if (!entry && name_has(outline, function->name, "tictactoe tic_tac_toe") &&
            (is_word(outline, function->owner, "Solution") ||
             find_word(outline, function->parameters, function->body, "moves") != NONE))
            return true;
    }
    return entry;
}

void entry_append_others(const Entry *entry, const char *called, char *buffer, size_t size)
{
    /* Of two definitions with one label, the later replaces the earlier. A label that is not among
     * them is that of a class which inherits the method, and it is not known from where. */
    int own = entry->candidate_count - 1;
    while (own >= 0 && strcmp(entry->candidates[own].label.text, called) != 0)
        own--;
    if (entry->candidate_count < 2)
        return;
    text_append(buffer, size, "\n%s was called; the file also has ", called);
    size_t count = (size_t)entry->candidate_count - (own >= 0);
    size_t named = 0;
    for (int i = 0; i < entry->candidate_count; i++)
        if (i != own)
            text_append(buffer, size, "%s%s (line %d)", list_joint(named++, count, " and "),
                        entry->candidates[i].label.text, entry->candidates[i].line);
    text_append(buffer, size, ", not checked; choose with --entry");
}

void entry_append_form(const Problem *problem, char *buffer, size_t size)
{
    static const char *const arguments[] = {[INPUT_MOVES] = "a list of [row, column] pairs",
                                            [INPUT_BOARD] = "a list of three strings",
                                            [INPUT_PAIR] = "two integers"};
    static const char *const answers[] = {[ANSWER_STRING] = "a string",
                                          [ANSWER_TRUTH] = "true or false",
                                          [ANSWER_NUMBER] = "one integer"};
    text_append(
        buffer, size,
        "for the problem `%s`, a function takes %s and returns %s, in LeetCode's types. Add "
        "such a function, or choose another with --entry or --problem",
        problem->name, arguments[problem->argument], answers[problem->answer]);
}
