/* The whole program, for main() to call, and its exit statuses. */
#pragma once

#include "enumerate/cluster.h"

/* Where both apply, EXIT_WRONG outranks EXIT_UNABLE. */
typedef enum {
    EXIT_FINE = 0,
    EXIT_WRONG = 1,  /* done, and something is wrong */
    EXIT_UNABLE = 2, /* could not do the job */
    EXIT_INTERRUPTED = 130,
} Exit;

/* Whether this process was started by everyply itself, to run a hidden command. */
bool program_is_worker(char **argv);

/* Returns the exit status. */
int program_main(char **argv, const Cluster *cluster);
