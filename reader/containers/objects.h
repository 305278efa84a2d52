/* A JSON object as a row. Its keys are the columns, and nested ones are named like "input.board".
 */
#pragma once

#include "reader/containers/container.h"

bool starts_object(Span text);

/* Fills in the container's row, but for its line. Malformed JSON is the row's fault, no error. */
bool object_to_row(Container *container, Span object, Error *error);

/* What a string says, which may be put at the start of `scratch`; any other value as it is. */
Span value_text(Span value, char **scratch, const char *scratch_end);

/* Sets the error for nesting past the limit, and gives false. */
bool fail_too_deep(const Container *container, uint64_t line, Error *error);
