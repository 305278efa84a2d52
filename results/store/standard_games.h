/* Storing the two standard games in full. */
#pragma once

#include "results/store/database.h"

/* Stores the games within the caller's transaction, unless they are there already. */
bool standard_games_save(Store *store, StandardGameSource *source, Error *error);
