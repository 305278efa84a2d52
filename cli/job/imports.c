/* Telling a helper module in a folder from a solution, by the lines that import it. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/job/internal.h"
#include "cli/output.h"

typedef struct {
    const Strings *sources;
    const char *importer;
    bool *imported;
} ImportSearch;

/* Marks the source that a module's name stands for, beside the importer. Python writes a path with
 * dots, and most languages leave the extension out. */
static void mark_module(const ImportSearch *search, const char *name, size_t length, bool dotted)
{
    const char *slash = strrchr(search->importer, '/');
    int folder = slash ? (int)(slash + 1 - search->importer) : 0;
    const char *const endings[] = {"", strrchr(search->importer, '.'), "/__init__.py", "/index.js"};
    char stem[2 * NAME_SIZE];
    TEXT_SET(stem, "%.*s%.*s", folder, search->importer, (int)length, name);
    for (char *dot = stem + folder; dotted && (dot = strchr(dot, '.'));)
        *dot = '/';
    for (size_t i = 0; length && i < LENGTH(endings); i++) {
        char path[sizeof stem + NAME_SIZE];
        TEXT_SET(path, "%s%s", stem, endings[i] ? endings[i] : "");
        if (access(path, F_OK) != 0 || same_file(path, search->importer))
            continue;
        for (size_t j = 0; j < search->sources->count; j++)
            search->imported[j] |= same_file(path, search->sources->items[j]);
    }
}

/* Marks each of the names in "a, b.c as d", after a prefix such as "lib.". */
static void mark_names(const ImportSearch *search, const char *prefix, const char *names)
{
    for (; names; names = strchr(names, ',')) {
        names += strspn(names, ",( \t");
        char module[NAME_SIZE];
        TEXT_SET(module, "%s%.*s", prefix, (int)strcspn(names, ",;)# \t\r\n"), names);
        mark_module(search, module, strlen(module), true);
    }
}

static void read_line(const ImportSearch *search, const char *line)
{
    line += strspn(line, " \t");
    const char *quote = strpbrk(line, "\"'");
    const char *required = strstr(line, "require(");
    if (required)
        quote = strpbrk(required, "\"'");
    if (quote && (required || text_skip(&line, "#include") || text_skip(&line, "import ") ||
                  text_skip(&line, "} from "))) {
        mark_module(search, quote + 1, strcspn(quote + 1, "\"'"), false);
    } else if (text_skip(&line, "import ")) {
        mark_names(search, "", line);
    } else if (text_skip(&line, "from ") && strstr(line, " import ")) {
        char package[NAME_SIZE];
        TEXT_SET(package, "%.*s.", (int)strcspn(line, " "), line);
        mark_module(search, package, strlen(package) - 1, true);
        mark_names(search, package, strstr(line, " import ") + strlen(" import "));
    }
}

/* Case and underscores do not matter in a function's name. */
static bool has_name(const char *line, const char *name)
{
    for (const char *start = line; *start; start++) {
        const char *at = start;
        const char *letter = name;
        for (; *letter; at++) {
            if (tolower((unsigned char)*at) == tolower((unsigned char)*letter))
                letter++;
            else if (*at != '_' || at == start)
                break;
        }
        bool starts_word =
            start == line || !(isalnum((unsigned char)start[-1]) || start[-1] == '_');
        if (!*letter && starts_word && at[strspn(at, " ")] && strchr("(=:", at[strspn(at, " ")]))
            return true;
    }
    return false;
}

static bool has_wanted_name(const char *line, const char *entry)
{
    if (entry)
        return has_name(line, strrchr(entry, '.') ? strrchr(entry, '.') + 1 : entry);
    for (const Problem *const *problem = problems; *problem; problem++)
        for (const char *const *name = (*problem)->functions; *name; name++)
            if (has_name(line, *name))
                return true;
    return false;
}

bool imports_find_modules(const Strings *sources, const char *entry, bool *is_module, Error *error)
{
    bool *solves = allocate(sources->count + 1, sizeof *solves, error);
    if (!solves)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < sources->count; i++) {
        ImportSearch search = {sources, sources->items[i], is_module};
        FILE *file = fopen(sources->items[i], "re");
        solves[i] = !file; /* A file that cannot be read keeps its row, which says so. */
        while (file && getline(&line, &capacity, file) > 0) {
            read_line(&search, line);
            solves[i] |= has_wanted_name(line, entry);
        }
        if (file)
            (void)fclose(file);
    }
    for (size_t i = 0; i < sources->count; i++)
        is_module[i] &= !solves[i];
    free(line);
    free(solves);
    return true;
}
