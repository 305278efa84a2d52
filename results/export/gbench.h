/* The timings as Google Benchmark writes its own, so that its compare.py can read them. */
#pragma once

#include <stdio.h>

#include "core/records.h"

bool gbench_print(FILE *out, const Run *run, Error *error);
