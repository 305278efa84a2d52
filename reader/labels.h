/* The words that files use for a result. */
#pragma once

#include "core/judgement.h"
#include "reader/span.h"

bool label_is_known(Span label);

/* `result` is NULL for an invalid case. */
LabelVerdict label_check(Span label, const Outcome *result);
