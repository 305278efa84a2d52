/* Choosing how a board is to be verified, from its size. */
#pragma once

#include "enumerate/cluster.h"
#include "enumerate/verify/examine.h"

typedef struct {
    bool method_given; /* otherwise it is chosen by size */
    Method method;
    bool may_sample;  /* sample a board whose proof is long, instead of starting or refusing it */
    uint64_t samples; /* random games in a sample, or 0 for the default */
    uint64_t seed;
    int max; /* the coin range */
    unsigned cpu;
    int jobs;
    const Cluster *cluster; /* NULL on one machine */
} VerifyOptions;

/* Fails at once, with the size, if the board is too large for the method. Sets `seconds` to about
 * how long one strategy takes if that is long enough to mention, or else to 0. */
bool plan_method(const Game *game, const VerifyOptions *options, Method *method, double *seconds,
                 Error *error);

/* Whether STAGE_ORDERS takes no more than some seconds on this board. */
bool orders_are_walkable(const Oracle *oracle);
