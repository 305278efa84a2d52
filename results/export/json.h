/* JSON output. The functions that make a value give NULL when memory runs out, and so does
 * json_pack when handed one, so a whole document needs only one check: json_print. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "core/records.h"

/* Writes the envelope of all JSON output: an object that has a "format" and then arrays, with an
 * element to a line. Write errors stay in the stream, for whoever closes it. */
typedef struct {
    FILE *out;
    bool in_array, has_elements;
} JsonWriter;

/* Starts the next array, and the document too if this is its first. */
void json_begin_array(JsonWriter *writer, const char *key);
/* Starts the line of an element that the caller goes on to write. */
void json_begin_element(JsonWriter *writer);
bool json_write_element(JsonWriter *writer, const json_t *element, Error *error);
void json_end(const JsonWriter *writer);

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
