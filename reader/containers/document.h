/* A file that is one JSON document, with its cases at any depth. */
#pragma once

#include "reader/containers/container.h"

/* Whether a file that starts so is a document, not a value to a line. `whole` says that this is
 * all of the file. */
bool is_document(Span start, bool whole);

bool document_each(Container *container, RowVisitor *visit, void *context, Error *error);
