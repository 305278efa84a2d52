/* What `judge` finds for one case, and for all of them. */
#pragma once

#include "core/game/evaluation.h"

typedef enum {
    LABEL_UNCHECKED, /* none was asked for, or the case has no result to compare it with */
    LABEL_RIGHT,
    LABEL_WRONG,
    LABEL_UNKNOWN, /* missing, or not a word for a result */
    LABEL_VERDICTS
} LabelVerdict;

/* A set of results has a bit for each Outcome, and one for an invalid case. */
typedef unsigned ResultSet;
enum { RESULT_INVALID = 1 << OUTCOME_COUNT };

/* A label is what a file claims about a case. */
typedef struct {
    const char *text; /* NULL if no label was asked for */
    ResultSet allows; /* empty if the text is not a word for a result */
    LabelVerdict verdict;
} Label;

typedef struct {
    uint64_t line;       /* where the case starts, or the number of its argument */
    const char *invalid; /* the cause, or NULL; only a valid case has an input and an evaluation */
    const char *text;    /* an invalid case as it was written */
    const Input *input;
    const Evaluation *evaluation;
    Label label;
} Judgement;

/* Returns false, with the error set, to stop. */
typedef bool JudgementVisitor(void *context, Judgement *judgement, Error *error);

enum { LISTED_LINES = 20 };

/* A number of cases, and the lines of the first few. */
typedef struct {
    uint64_t count;
    uint64_t line_count, last_line; /* several cases may share a line */
    uint64_t lines[LISTED_LINES];
} LineSet;

typedef struct {
    uint64_t cases;
    uint64_t results[OUTCOME_COUNT];
    LineSet invalid, unsolved;
    LineSet labels[LABEL_VERDICTS];
} Summary;

void line_set_add(LineSet *set, uint64_t line);

/* Appends "line 4" or "lines 4, 7 and 9", and how many more there are. `noun` is the "line". */
void line_set_append(char *buffer, size_t size, const char *noun, const LineSet *set);

void summary_add(Summary *summary, const Judgement *judgement);

/* Whether a case is invalid or mislabelled. */
bool summary_has_faults(const Summary *summary);
