/* Storing the two standard games in full. */
#pragma once

#include "results/store/database.h"

/* Within the caller's transaction. Does nothing if they are there already. */
bool standard_games_save(Store *store, StandardGameSource *source, Error *error);
