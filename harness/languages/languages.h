/* The languages. Each is a folder here and one line of the list in languages.c. The folder holds a
 * Language in language.c, and in drivers/ a program that speaks the protocol in driver_run.h.
 *
 * Commands run in the solution's scratch folder, without a shell. In their words, these stand for:
 *
 *     {argument} move_list, pair or board             {answer}  string, truth or number
 *     {problem}  the problem's name, for messages     {mode}    verify or time
 *     {entry}    the function's name                  {folder}  where the user's file is
 *     {callee}   the function as C++ would call it    {scratch} the scratch folder
 *     {heap}     the megabytes of --memory that a collected heap may fill
 */
#pragma once

#include <stdio.h>

#include "harness/languages/source.h"
#include "harness/process/compiler.h"

/* The user's file is copied to this name, with the language's first extension. */
#define STAGED_STEM "everyply_solution"

enum { MOST_WORDS = 24 };

typedef struct {
    const char *name, *text;
} DriverFile;

/* An adaptation lets a compiler take a file as LeetCode does. It writes what the compiler is to
 * get, and keeps every line of the user's at its own number. */
typedef void Adaptation(SourceFile *source, const char *entry, FILE *out);

/* Every list in a Language ends with NULL. */
typedef struct {
    const char *name;
    const char *extensions[5];
    const Toolchain *toolchain;
    bool scripted;     /* see source_read */
    Adaptation *adapt; /* NULL if the file is used as it is */
    DriverFile files[4];
    const char *variables[16];
    const char *cache_variable, *cache_folder; /* the compiler's build cache, under ~/.cache */
    const char *compile[MOST_WORDS], *run[MOST_WORDS];
    const char *last_words; /* how its runtime starts the message of a fatal error, or NULL */

    /* Timing takes one of these: a command that makes solution.so, or the driver's own clock. */
    const char *compile_library[MOST_WORDS];
    const char *timer;
} Language;

/* Returns the language that has the path's extension, or NULL. */
const Language *language_of(const char *path);

/* Appends ".c, .cpp, ... or .java". */
void languages_append_extensions(char *buffer, size_t size);
