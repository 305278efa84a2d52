/* The files that the arguments of `verify` and `bench` name, with folders opened. */
#pragma once

#include "cli/options.h"

/* The lists own their strings. */
typedef struct {
    Strings plugins, sources;
} Submissions;

/* A folder gives, in order of name, each file within it that is a plugin or in a known language.
 * Refuses an output that would overwrite one of them. Call submissions_free in every case. */
bool submissions_find(const Options *options, Submissions *found, Error *error);
void submissions_free(Submissions *found);
