/* The languages. Each is a folder here and one line of the list in languages.c. The folder holds a
 * Language in language.c, and in drivers/ a program that speaks the protocol in driver_run.h.
 *
 * Commands run without a shell. Compilers run in the solution's scratch folder, and the user's code
 * in the private copy of its own folder. In their words, these stand for:
 *
 *     {argument} move_list, pair or board             {answer}  string, truth or number
 *     {mode}     verify or time                       {folder}  the copy of the user's folder
 *     {callee}   the function, as code would name it  {scratch} the scratch folder
 *     {file}     the copy of the user's file          {back}    the way from {folder} to {scratch}
 *     {package}  its package, with a final dot        {main}    the class that has its `main`
 *     {home}     the user's real HOME                 {private} the folder that holds the copy
 *
 * {heap} is the megabytes of --memory that a collected heap may fill. {entry} is the function, for
 * a driver that looks it up: "Class.name", ".name" for the one at the top level, or "name" if the
 * driver is to choose.
 *
 * A word with {sources} is repeated for each file that is linked with the user's, and one with
 * {search} for each folder that its imports start from.
 */
#pragma once

#include <stdio.h>

#include "harness/languages/source.h"
#include "harness/process/compiler.h"

/* The user's file is copied to this name, with the language's first extension. */
#define STAGED_STEM "everyply_solution"

/* A compiled driver calls the user's function from a file of this name. In C and C++ it is only a
 * name given by #line, as is END_MARK, which fails to compile if the user's file is unfinished. */
#define CALL_STEM "everyply_call"
#define END_MARK "everyply_end"

/* In a game's private folder, a sanitizer writes to this name, followed by a dot and the process.
 */
#define SANITIZER_LOG "tmp/sanitizer"

enum { MOST_WORDS = 48 };

/* A toolchain's version is 0 if it is not known. */
typedef int Version;
#define VERSION(major, minor) ((major)*1000 + (minor))

typedef struct {
    const char *name, *text;
} DriverFile;

/* An adaptation lets a compiler take a file as LeetCode does. It writes what the compiler is to
 * get, and keeps every line of the user's at its own number. */
typedef void Adaptation(SourceFile *source, Version version, FILE *out);

/* Phrases have | between them, and each is a pattern as in fnmatch. */
bool has_phrase(const char *text, const char *phrases);
bool starts_with_phrase(const char *text, const char *phrases);

/* An error that has one of the phrases comes from code that needs at least this version, or else
 * a library that LeetCode has. */
typedef struct {
    const char *phrases;
    Version version;
    const char *library;
} Lack;
#define SINCE(major, minor) .version = VERSION(major, minor)

/* How the compiler comes by what a file uses and does not import. */
typedef enum {
    LINKS_NOTHING,
    LINKS_FUNCTIONS, /* It is given the files that define the functions. */
    LINKS_CLASSES,
    LINKS_FOLDER, /* It is given every file of the folder. */
} Linking;

/* How the files of a project refer to each other. Words have spaces between them. */
typedef struct {
    const char *path_words;     /* the words before a path in quotes */
    const char *name_words;     /* the words before a name with dots */
    const char *endings[12];    /* what may follow either in the name of a file */
    bool imports_folders;       /* An import names a folder. */
    const char *package_marker; /* a file that makes its folder a package */
    const char *inherited[4];   /* what the runtime looks for in every folder above the file */
    Linking links;

    bool has_main_function;     /* Otherwise a program is any file that no other imports. */
    const char *main_sign;      /* text that shows that a file is a program even so */
    const char *input_signs[8]; /* text that shows that it reads what is typed */
} ProjectSyntax;

/* Outside comments and strings, `from` is changed to `to`. */
typedef struct {
    const char *from, *to;
} Replacement;

/* Writes a source's text, with the changes in a list that may be NULL. */
void write_replaced(const SourceFile *source, const Replacement *replacements, FILE *out);

typedef struct ProgramSyntax ProgramSyntax;

/* Every list in a Language ends with NULL. */
typedef struct Language {
    const char *name;
    const char *extensions[5];
    const Toolchain *toolchain;
    Syntax syntax;

    ProjectSyntax project;

    bool driver_finds; /* The driver looks the function up itself, and reports what it has found. */
    const char *around_class[2]; /* Otherwise {callee} puts these before and after its class. */
    const char *call; /* if not NULL, the text of the file CALL_STEM, which may use {callee} */

    const char *prelude;    /* if not NULL, this is put before the first line of the user's file */
    Adaptation *adapt;      /* NULL if the file is used as it is */
    bool adapts_to_version; /* without this, `adapt` is not told the version */

    const char *version_command[3];
    Version usual_version; /* what code for LeetCode may expect, or 0 if that is not known */
    Lack lacks[12];

    /* If not NULL, this returns the version that the shape of the code needs, or 0. */
    Version (*version_needed)(const SourceFile *source);

    /* If not NULL, this returns why a fault may not be the code's, or else NULL. */
    const char *(*excuse)(const SourceFile *source, const Verification *verdict);

    /* If not NULL, this appends a line about a likely cause of wrong answers, if it sees one. */
    void (*append_hint)(const SourceFile *source, char *buffer, size_t size);

    /* Code or a string that starts so draws on chance that cannot be seeded. */
    const char *unseeded;

    DriverFile files[10];
    const char *variables[16]; /* One that starts with ? is set only if the user has not set it. */
    const char *(*choose_variable)(void); /* If not NULL, this returns one more, or NULL. */
    const char *compile[MOST_WORDS], *run[MOST_WORDS];
    const char *last_words; /* how its runtime starts the message of a fatal error, or NULL */

    /* Timing takes one of these: a command that makes solution.so, or the driver's own clock. */
    const char *compile_library[MOST_WORDS];
    const char *timer;

    /* This tells whether the user's file compiles as it is, with none of everyply's code. */
    const char *check[MOST_WORDS];

    /* A second Language, with no name or syntax, builds and starts a whole program, to be played.
     * It is compiled where it lies in the copy, and its `run` is a starter, as in
     * harness/process/pty.h. Each of its source files is first changed by `replacements` and then
     * by `adapt`, mostly so that sleeps take no time and chance is seeded. If that does not
     * compile, it is tried as it is. */
    const struct Language *console;
    const Replacement *replacements;

    /* A third is used in its place for a project that has a file named `manifest`. */
    const struct Language *managed;
    const char *manifest;
    bool runs_users_code; /* It does so while it compiles, and so is confined. */
} Language;

/* Appends a pattern with its placeholders filled in. The list ends with one that has no name, and
 * one that has no text stands for nothing. */
typedef struct {
    const char *name, *text;
} Placeholder;
void pattern_append(char *buffer, size_t size, const char *pattern, const Placeholder *list);
#define PATTERN_APPEND(array, pattern, ...)                                                        \
    pattern_append(array, sizeof(array), pattern, (const Placeholder[]){__VA_ARGS__, {0}})

/* Returns the language that has the path's extension, or NULL. */
const Language *language_of(const char *path);

/* Appends ".c, .cpp, ... or .java". */
void languages_append_extensions(char *buffer, size_t size);

/* Appends "C, C++, ... or Java": every language, or only those whose programs can be checked. */
void languages_append_names(char *buffer, size_t size, bool for_programs);

/* Appends a compiler's complaint without the lines about the driver. Its first line is a heading.
 * Returns false if the user's code is not at fault, and only the driver's call of it is. */
bool complaint_filter(const Language *language, const char *complaint, char *buffer, size_t size);
