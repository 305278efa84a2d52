/* Weka's ARFF: CSV under declarations that name the columns. */
#pragma once

#include "reader/containers/container.h"

/* Both take the text that the file starts with. */
bool is_arff(Span text);
bool arff_read_heading(Container *container, Span text, Error *error);
