/* What word processors, web pages and East Asian keyboards make of plain characters. */
#pragma once

#include "reader/span.h"

/* The text with ASCII in place of curly quotes, dashes, odd spaces, full-width forms and the lines
 * of boxes. It never grows; if it changes, it is put in `buffer`, which is at least as long. */
Span typography_undo(Span text, char *buffer);
