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

typedef struct {
    uint64_t line;       /* where the case starts, or the number of its argument */
    const char *invalid; /* the cause, or NULL; only a valid case has an input and an evaluation */
    const char *text;    /* an invalid case as it was written */
    const Input *input;
    const Evaluation *evaluation;
    const char *label;
    LabelVerdict label_verdict;
} Judgement;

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
