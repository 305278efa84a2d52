/* Files that are read a line at a time, in constant memory. */
#pragma once

#include "reader/containers/container.h"

/* Nothing but spaces, separators and empty quotes. */
bool line_is_blank(Span line);

/* A comment, or the fence of a Markdown block. */
bool line_is_comment(Span line);

bool lines_each(Container *container, RowVisitor *visit, void *context, Error *error);
