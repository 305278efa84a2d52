/* What `history` shows: a line for each run, written as it is read. */
#pragma once

#include "core/records.h"
#include "results/render/text_writer.h"

typedef struct {
    RunHeader header;
    char games[256]; /* their names, with spaces between */
    int unproved, passed, wrong;
} RunSummary;

/* Gives the run that follows the one in `summary`, in its place. An id of 0 is before the first and
 * after the last. */
typedef bool SummarySource(void *context, RunSummary *summary, Error *error);

bool history_print_text(const TextWriter *writer, SummarySource *next, void *context, Error *error);
bool history_print_json(FILE *out, SummarySource *next, void *context, Error *error);
