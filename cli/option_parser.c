/* getopt_long is not used: every abbreviation that it accepts would become a promise, and it takes
 * a board such as "-1,0,1,..." or "---XO----" for an option. */
#include "cli/command.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "harness/process/machine.h"

static bool parse_whole(const OptionSpec *spec, const char *value, void *field, Error *error)
{
    const char *at = value;
    uint64_t number = 0;
    if (!text_read_number(&at, &number) || *at || number < spec->least || number > spec->most)
        return FAIL(error, "--%s takes a whole number from %" PRIu64 " to %s, not '%s'", spec->name,
                    spec->least, count_grouped(spec->most).text, value);
    if (spec->size == sizeof(int))
        *(int *)field = (int)number;
    else
        *(uint64_t *)field = number;
    return true;
}

static bool parse_number(const OptionSpec *spec, const char *value, double *field, Error *error)
{
    char *end = NULL;
    *field = strtod(value, &end);
    if ((*end && (!spec->unit || strcmp(end, spec->unit) != 0)) ||
        !(*field > 0 && *field <= (double)spec->most))
        return FAIL(error, "--%s takes a number above 0 and up to %s, not '%s'", spec->name,
                    count_grouped(spec->most).text, value);
    return true;
}

static bool parse_bytes(const OptionSpec *spec, const char *value, uint64_t *field, Error *error)
{
    char *end = NULL;
    double bytes = strtod(value, &end);
    const char *at = end;
    static const char *const units[] = {"K", "M", "G", "T"};
    for (size_t i = 0; i < LENGTH(units) && at == end; i++)
        if (text_skip(&at, units[i]))
            bytes *= (double)((uint64_t)1024 << 10 * i);
    if (!text_skip(&at, "iB"))
        (void)text_skip(&at, "B");
    if (*at || !(bytes >= 1 && bytes < 0x1p63))
        return FAIL(error, "--%s takes a size such as 512M or 7G, not '%s'", spec->name, value);
    *field = (uint64_t)bytes;
    return true;
}

static bool parse_choice(const Command *command, OptionId id, const char *value, int *field,
                         Error *error)
{
    const OptionSpec *spec = &option_table[id];
    for (*field = 0; spec->choices[*field]; ++*field)
        if (strcasecmp(spec->choices[*field], value) == 0 && option_allows(command, id, *field))
            return true;
    error_set(error, "unknown --%s '%.200s' for %s; choose ", spec->name, value, command->name);
    option_append_choices(error->message, sizeof error->message, command, id);
    return false;
}

static bool parse_choices(const Command *command, OptionId id, char *values, uint64_t *field,
                          Error *error)
{
    for (int choice = 0; values; *field |= (uint64_t)1 << choice)
        if (!parse_choice(command, id, strsep(&values, ","), &choice, error))
            return false;
    return true;
}

/* Whether a name has "connect4", "Connect-Four", "connectX" or the like in it. */
static bool mentions_connect4(const char *name)
{
    return fnmatch("*connect*([ _-])@(4|four|x)*", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool add_game(Options *options, const char *name, Error *error)
{
    Game game;
    if (!game_parse(name, &game, error)) {
        if (mentions_connect4(name) || strcasecmp(name, "c4") == 0)
            error_set(error, "unknown game '%.200s'; Connect Four is --game connect4", name);
        return false;
    }
    FOR_EACH (earlier, &options->games)
        if (game_equal(earlier, &game))
            return true;
    return LIST_ADD(&options->games, game, error);
}

static bool set_option(Options *options, OptionId id, char *value, Error *error)
{
    const OptionSpec *spec = &option_table[id];
    void *field = (char *)options + spec->offset;
    uint64_t bit = (uint64_t)1 << id;
    if (spec->once && (options->given & bit))
        return FAIL(error, "--%s may be given only once", spec->name);
    options->given |= bit;
    if (spec->kind == VALUE_NONE) {
        *(bool *)field = true;
        return !value || FAIL(error, "--%s takes no value", spec->name);
    }
    if (!value || !*value)
        return FAIL(error, "--%s needs a value: --%s %s", spec->name, spec->name, spec->value);
    switch (spec->kind) {
    case VALUE_TEXTS: return LIST_ADD((Strings *)field, value, error);
    case VALUE_WHOLE: return parse_whole(spec, value, field, error);
    case VALUE_NUMBER: return parse_number(spec, value, field, error);
    case VALUE_BYTES: return parse_bytes(spec, value, field, error);
    case VALUE_CHOICE: return parse_choice(options->command, id, value, field, error);
    case VALUE_CHOICES: return parse_choices(options->command, id, value, field, error);
    case VALUE_GAME: return add_game(options, value, error);
    case VALUE_NAMES:
        while (value)
            if (!LIST_ADD((Strings *)field, strsep(&value, ","), error))
                return false;
        return true;
    default: *(const char **)field = value; return true;
    }
}

static bool find_option(const Command *command, const char *text, OptionId *found, Error *error)
{
    int length = (int)MIN(strcspn(text, "="), 100);
    ShortText names[OPTION_COUNT];
    const char *choices[OPTION_COUNT + 2] = {0};
    size_t count = 0;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!(command->options >> id & 1))
            continue;
        names[id] = short_text("--%s", option_table[id].name);
        choices[count++] = names[id].text;
        *found = id;
        if (strcmp(names[id].text, short_text("%.*s", length, text).text) == 0)
            return true;
    }
    choices[count] = "--help";
    error_set(error, "unknown option '%.*s' for %s; choose ", length, text, command->name);
    text_append_choices(error->message, sizeof error->message, choices);
    return false;
}

/* An option starts with one or two dashes and a letter. A board such as "--XO-----" does too, so
 * text that has only marks and separators is no option. */
static bool is_option(const char *text)
{
    size_t dashes = strspn(text, "-");
    return (dashes == 1 || dashes == 2) && isalpha((unsigned char)text[dashes]) &&
           text[strspn(text, "-XOxo/|, ")] != '\0';
}

static bool read_words(Options *options, char **words, Error *error)
{
    bool only_arguments = false;
    for (OptionId id = OPTION_COUNT; *words; words++) {
        char *text = *words;
        if (!only_arguments && strcmp(text, "--") == 0) {
            only_arguments = true;
        } else if (only_arguments || !is_option(text)) {
            if (!options->command->arguments)
                return FAIL(error, "%s takes no arguments, but got '%s'", options->command->name,
                            text);
            /* The words that follow --file are more files, as a shell's glob gives them. */
            Strings *list = id == OPTION_FILE ? &options->files : &options->arguments;
            if (!LIST_ADD(list, text, error))
                return false;
        } else if (strcmp(text, "--help") == 0 || strcmp(text, "-h") == 0) {
            options->help = true;
            return true;
        } else if (find_option(options->command, text, &id, error)) {
            char *value = strchr(text, '=');
            if (value)
                value++;
            else if (option_table[id].kind != VALUE_NONE && words[1] &&
                     !(is_option(words[1]) && words[1][1] == '-'))
                value = *++words;
            if (!set_option(options, id, value, error))
                return false;
        } else {
            return false;
        }
    }
    return true;
}

static bool check_label(const char *label, Error *error)
{
    size_t most = sizeof((RunHeader *)0)->label - 1;
    if (strcmp(label, "latest") == 0 || label[strspn(label, "0123456789")] == '\0')
        return FAIL(error, "--label cannot be a number or 'latest': those already name runs");
    if (!text_is_utf8(label, strlen(label)))
        return FAIL(error, "--label must be text in UTF-8");
    return strlen(label) <= most || FAIL(error, "--label may have up to %zu bytes", most);
}

/* Connect Four without gravity is another game, whose answers would pass for the right ones. */
static void warn_of_missing_gravity(const Options *options)
{
    bool has_gravity = false;
    const Game *alike = NULL;
    FOR_EACH (game, &options->games) {
        Shape shape = game->shape;
        has_gravity |= game->gravity;
        if (MIN(shape.rows, shape.columns) == 6 && MAX(shape.rows, shape.columns) == 7 &&
            (shape.k == 4 || shape.k == 6)) /* The k of a bare 6x7 is 6. */
            alike = game;
    }
    const char *path = NULL;
    FOR_EACH (argument, &options->arguments)
        path = mentions_connect4(*argument) ? *argument : path;
    if (has_gravity || !(options->command->options & OPTION(GAME)))
        return;
    if (alike)
        terminal_say("%s has no gravity: a mark may go in any empty cell. For Connect Four, give "
                     "--game connect4.",
                     alike->name);
    else if (path)
        terminal_say("%s is named like Connect Four, but gravity was not asked for. For that, give "
                     "--game connect4.",
                     path);
}

static bool complete(Options *options, Error *error)
{
    if (options->games.count == 0 &&
        (!add_game(options, "tictactoe", error) ||
         (options->command->both_games && !add_game(options, "coins", error))))
        return false;
    warn_of_missing_gravity(options);
    if (!(options->given & OPTION(SEED))) {
        uint32_t seed = 0;
        if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
            return FAIL_ERRNO(error, "cannot choose a seed; give one with --seed");
        options->seed = seed;
    }
    if (options->sample && (options->given & OPTION(METHOD)) && options->method != METHOD_SAMPLE)
        return FAIL(error, "--sample cannot go with --method %s", method_names[options->method]);
    if ((options->given & OPTION(TABLE)) && options->format != FORMAT_CSV)
        return FAIL(error, "--table goes with --format csv");
    return !options->label || check_label(options->label, error);
}

bool options_parse(const Command *command, char **words, Options *options, Error *error)
{
    const char *db = getenv("EVERYPLY_DB");
    *options =
        (Options){.command = command,
                  .max = 100,
                  .timeout = 10,
                  .jobs = usable_cpus(""),
                  .db = db && *db ? db : "everyply.db",
                  .report = command->options & OPTION(REPORT) ? "everyply-report.html" : NULL};
    return read_words(options, words, error) && complete(options, error);
}

void options_free(Options *options)
{
    free(options->strategies.items);
    free(options->exec.items);
    free(options->files.items);
    free(options->arguments.items);
    free(options->games.items);
}

void options_join_cluster(Options *options, const Cluster *cluster)
{
    options->cluster = cluster;
    if (cluster && !(options->given & OPTION(JOBS))) {
        int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / cluster->ranks_here;
        options->jobs = MAX(1, MIN(options->jobs, share));
        if (cpu_count() == 1 && share > 1)
            terminal_say("Each rank may use only one CPU. To use them all, give mpirun the option "
                         "--bind-to none.");
    }
}

const Game *options_one_game(const Options *options, Error *error)
{
    if (options->games.count == 1)
        return options->games.items;
    error_set(error, "%s takes one --game at a time", options->command->name);
    return NULL;
}
