/* Storing the two standard games in full. */
#pragma once

#include "results/store/database.h"

/* Within the caller's transaction. Does nothing if they are there already. */
bool truth_save(Store *store, TruthSource *source, Error *error);
