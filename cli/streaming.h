/* What the commands that write a case at a time share. */
#pragma once

#include "cli/options.h"
#include "cli/terminal.h"
#include "results/export/case_writer.h"

static inline CaseFormat case_format(Format format)
{
    switch (format) {
    case FORMAT_CSV: return CASES_CSV;
    case FORMAT_JSON: return CASES_JSON;
    case FORMAT_JSONL: return CASES_JSON_LINES;
    default: return CASES_TEXT;
    }
}

/* False after Ctrl-C or a failed write. output_close puts the cause in place of this message. */
static inline bool output_may_go_on(const TextWriter *writer, Error *error)
{
    return !(terminal_interrupted() || ferror_unlocked(writer->out)) || FAIL(error, "stopped");
}
