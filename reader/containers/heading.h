/* What comes before the rows of a file: titles and a header. */
#pragma once

#include "reader/containers/container.h"

/* Sets the container's kind, preamble and names from the text that its file starts with. */
bool heading_read(Container *container, Span start, Error *error);
