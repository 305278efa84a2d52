/* How a language writes a call to a function of an ordinary program. A language that has this keeps
 * it in its folder's program.c, and a driver for it in drivers/. */
#pragma once

#include "harness/languages/languages.h"

/* An interpreter's driver finds the forms after this line. */
#define FORMS_MARKER "--- everyply's forms ---"
#define TERNARY_CHOICE "({number}==1?{x}:{number}==2?{o}:{empty})"

/* A pair of strings goes before and after something. */
struct ProgramSyntax {
    const char *list[2], *string[2]; /* around some cells, with commas between */
    const char *choice;              /* {empty}, {x} or {o}, as {number} is 0, 1 or 2 */
    const char *row[2];              /* around the width, to divide by it and round down */
    const char *cut[2];              /* after a list, around how much of it to keep; or NULL */
    const char *digit[2][2];         /* around a number, to make it text; and a typed string */
    const char *scope;               /* between a class and its static member */
    const char *copy;    /* makes a new string of {value}, where `==` can tell the two apart */
    bool lists_are_true; /* A condition takes an empty list for true. */
    const char *null;    /* or NULL, if no cell can be that */

    const char *assign;    /* sets {name}, of {type}, to the board's {value} */
    const char *object;    /* makes {name}, an object of {type} */
    const char *each_move; /* makes LeetCode 348's object likewise, and starts to call it */
    const char *reset;     /* gives the variable {name} its first value again */
    const char *watch; /* reports the board {name}; NULL if `everyply_watch` wraps its literal */

    const char *leetcode_prelude; /* what LeetCode puts before a class, keeping its line numbers */
    const char *forms[2];         /* around all the forms; {runs_main} is 0 or 1 */
    const char *form; /* the form {number}, with {statements}, {move}, {answer} and {watch} */

    Language runner;                       /* Its {mode} is 1 if a sanitizer's finding ends it. */
    const char *compile_timed[MOST_WORDS]; /* if the runner's own command is too slow to time */
    const char *compile_plain[MOST_WORDS]; /* if it fills unset variables with one value */
};
