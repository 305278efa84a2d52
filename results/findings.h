/* What a run found, in plain sentences. Every format that has prose starts with these. */
#pragma once

#include "core/records.h"

/* The text may quote users' names, so it must be escaped like any other. */
typedef void SentenceVisitor(void *context, const char *sentence);

void findings_each(const Run *run, SentenceVisitor *visit, void *context);

/* Three significant figures, without an exponent: 0.0712, 7.12, 712, 7120. */
Word figure_text(double value);

/* The number of timings from `first` on that compete with it, itself included. */
size_t timing_group_size(const Timings *timings, const Timing *first);

/* What one case of a workload is: "game", "position" or "pair". */
const char *workload_case_name(WorkloadKind workload);
