/* What the commands that write a case at a time share. */
#pragma once

#include "cli/options.h"
#include "cli/terminal.h"
#include "results/export/case_writer.h"

static inline ListingFormat listing_format(Format format)
{
    switch (format) {
    case FORMAT_CSV: return LISTING_CSV;
    case FORMAT_JSON: return LISTING_JSON;
    case FORMAT_JSONL: return LISTING_JSON_LINES;
    default: return LISTING_TEXT;
    }
}

/* False after Ctrl-C or a failed write. output_close puts the cause in place of this message. */
static inline bool output_may_go_on(const Pen *pen, Error *error)
{
    return !(terminal_interrupted() || ferror_unlocked(pen->out)) || FAIL(error, "stopped");
}
