/* What a problem's file uses to list its cases and to note their traits. */
#pragma once

#include "enumerate/solve/evaluate.h"
#include "harness/problems/problem.h"

bool test_cases_add(TestCases *tests, const Input *input, Marks accepted, Error *error);

/* Puts a list of boards in the order in which counterexamples are preferred. */
void test_cases_sort_boards(TestCases *tests);

/* A set of lines has a bit for each of the three rows, the three columns and the two diagonals. */
enum { LINES = 8, ROWS = 0x07, COLUMNS = 0x38, DIAGONALS = 0xC0 };

unsigned lines_in(Marks marks);

/* A problem lists its traits once, by noting each in turn. The same calls find which traits hold
 * and, when there is room for phrases, how each is said after "all". There may be up to 64. */
struct TraitNotes {
    Traits traits;
    int count;
    ShortText *phrases;
};

#define NOTE(notes, holds, ...)                                                                    \
    do {                                                                                           \
        if ((notes)->phrases)                                                                      \
            (notes)->phrases[(notes)->count] = short_text(__VA_ARGS__);                            \
        (notes)->traits |= (Traits)((holds) != 0) << (notes)->count++;                             \
    } while (0)

/* Notes a trait for each line and for each kind of line. Their phrases start with `lead`. */
void note_lines(TraitNotes *notes, unsigned lines, const char *lead);

/* moves.c: the traits of a game's result, which a board has as well as a move list. */
void note_result_traits(TraitNotes *notes, const Input *input, const TestCase *test);
