/* A bot's figures as the value of `sides`, which JSON, CSV and the database all hold. */
#pragma once

#include "results/columns.h"

/* Has an element for each side that was played, and is null if neither was. */
json_t *json_sides(const SideMeasures sides[2]);

/* Reads that back from its text, or from NULL. Returns false if it is anything else. */
bool sides_parse(const char *text, SideMeasures sides[2]);
