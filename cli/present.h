/* Writing a run in the format that was asked for, whether it is fresh or was stored. */
#pragma once

#include "cli/command.h"

/* What every command that prints a run accepts. */
#define RUN_FORMATS (FORMAT(JSON) | FORMAT(CSV) | FORMAT(MARKDOWN) | FORMAT(HTML) | FORMAT(GBENCH))
#define RUN_OUTPUT_OPTIONS (OPTION(FORMAT) | OPTION(TABLE) | OPTION(OUTPUT))

/* Writes the run to --output or standard output, in --format. If the run has an id, it is in --db.
 */
bool present_run(const Options *options, const Run *run, Error *error);

/* Writes the HTML report to --report, and says so. */
bool present_report(const Options *options, const Run *run, Error *error);
