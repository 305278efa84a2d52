/* JSON output. The functions that make a value give NULL when memory runs out, and so does
 * json_pack when handed one, so a whole document needs only one check, in json_end. */
#pragma once

#include <stdio.h>

#include "results/columns.h"

/* Writes the envelope of all JSON output: an object that has a "format" and then arrays, with an
 * element to a line. Write errors stay in the stream, for whoever closes it. */
typedef struct {
    FILE *out;
    bool is_exact; /* Its real numbers are not measured, so six digits are too few. */
    bool in_array, has_elements, out_of_memory;
} JsonWriter;

/* Starts the next array, and the document too if this is its first. */
void json_begin_array(JsonWriter *writer, const char *key);
/* Starts the line of an element that the caller goes on to write. */
void json_begin_element(JsonWriter *writer);
/* Writes an element and releases it. */
void json_write_element(JsonWriter *writer, json_t *element);
bool json_end(const JsonWriter *writer, Error *error);

bool json_print_run(FILE *out, const Run *run, Error *error);

/* Prints the timings as Google Benchmark does its own, so that its compare.py can read them. */
bool gbench_print(FILE *out, const Run *run, Error *error);
