/* The whole program, for main() to call. */
#pragma once

#include "enumerate/cluster.h"

/* Whether this process was started by everyply itself, to run a hidden command. */
bool program_is_worker(char **argv);

/* Returns the exit status. */
int program_main(char **argv, const Cluster *cluster);
