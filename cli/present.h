/* Writing a run in the format that was asked for, whether it is fresh or was stored. */
#pragma once

#include "results/export/csv.h"
#include "results/output_format.h"
#include "results/report/report.h"

typedef struct {
    Format format;
    CsvTable table;
    bool table_given;
    Detail detail;    /* of text */
    const char *path; /* NULL for standard output */
    const char *db;   /* which holds the run, if the run has an id */
} Presentation;

bool present_run(const Presentation *how, const Run *run, Error *error);
