/* Finding the function to call in a source file, and the problem that it solves. */
#pragma once

#include "harness/languages/source.h"
#include "harness/problems/problem.h"

enum { ENTRY_SIZE = 128 };

/* The values of --entry and --problem. Each is NULL if it was not given. */
typedef struct {
    const char *entry;
    const Problem *problem;
} Hints;

typedef struct {
    const Problem *problem;
    char name[ENTRY_SIZE];
    char owner[ENTRY_SIZE]; /* the class in whose braces it is declared, or empty */
} Entry;

bool entry_is_name(const char *text);

/* Fails, saying which option would help, unless there is exactly one choice. */
bool entry_find(const SourceFile *source, const Hints *hints, Entry *entry, Error *error);
