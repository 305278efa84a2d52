/* Finding the function to call in a source file, and the problem that it solves. */
#pragma once

#include "harness/languages/outline.h"
#include "harness/problems/problem.h"

enum { ENTRY_SIZE = 128 };

/* The values of --entry and --problem. Each is NULL if it was not given. */
typedef struct {
    const char *entry;
    const Problem *problem;
} Hints;

/* A label names a function for people and for --entry, as in "Solution.tictactoe". */
typedef struct {
    char text[4 * ENTRY_SIZE];
} EntryLabel;

enum { MOST_CANDIDATES = 6 };

typedef struct {
    const Problem *problem;
    char name[ENTRY_SIZE];
    char owner[ENTRY_SIZE]; /* the namespaces and classes around it, as in "lc.Solution" */
    bool is_method;         /* the last of those is a class */
    bool is_final; /* --entry gave the whole label, so a driver may not choose another owner */

    /* These are all the functions that might have been meant, the chosen one included. */
    struct {
        EntryLabel label;
        int line;
    } candidates[MOST_CANDIDATES];
    int candidate_count;
} Entry;

typedef enum {
    ENTRY_FOUND,
    ENTRY_ABSENT,  /* no function is in LeetCode's style, so the file may be an ordinary program */
    ENTRY_UNCLEAR, /* several are, or the one that --entry names is missing */
} EntryResult;

/* Tells whether the text is a name, or several names with dots between them. */
bool entry_is_name(const char *text);

/* Chooses the method of Solution, or else the top-level function, or else the only other method.
 * Unless the result is ENTRY_FOUND, the error says which option would help. If `driver_chooses` is
 * set, the owner is only a guess, and a tie between owners is left to the language's runtime. */
EntryResult entry_find(const Outline *outline, const Hints *hints, bool driver_chooses,
                       Entry *entry, Error *error);

/* Tells whether the file was written for LeetCode. `entry` is NULL if none was found. */
bool entry_is_leetcode(const Outline *outline, const Entry *entry);

EntryLabel entry_label(const Entry *entry);

/* Names the function as code would. `around` is as a Language's `around_class`. */
EntryLabel entry_callee(const Entry *entry, const char *const around[2]);

/* Appends a line that names the candidates besides the one that was `called`, if there are any. */
void entry_append_others(const Entry *entry, const char *called, char *buffer, size_t size);

/* Appends what the problem's function takes and returns. */
void entry_append_form(const Problem *problem, char *buffer, size_t size);
