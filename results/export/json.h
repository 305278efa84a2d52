/* JSON output. The functions that make a value give NULL when memory runs out, and so does
 * json_pack when handed one, so a whole document needs only one check: json_print. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "core/records.h"

enum { JSON_FORMAT = 1 };

bool json_print_run(FILE *out, const Run *run, Error *error);

/* Prints an object of arrays after its "format", an element to a line, and releases it. */
bool json_print(FILE *out, json_t *document, Error *error);

/* Appends `element` and returns the array; if either is NULL, releases both and returns NULL. */
json_t *json_with(json_t *array, json_t *element);

json_t *json_text(const char *text); /* any bytes; null if empty */
json_t *json_count(Count count);     /* a decimal string; null if UNCOUNTED */
json_t *json_nonzero(int64_t value); /* null if 0 */
json_t *json_input(Shape shape, const Input *input);
json_t *json_run_header(const RunHeader *header);

/* The timings as Google Benchmark writes its own, so that its compare.py can read them. */

bool gbench_print(FILE *out, const Run *run, Error *error);
