/* Messages and the progress bar, which go to standard error, and the handling of Ctrl-C. */
#pragma once

#include "core/base/progress.h"
#include "enumerate/cluster.h"

/* Catches the signals that ask the program to stop. In a cluster the first process alone prints,
 * except for an error that only another has met. */
bool terminal_open(const Cluster *cluster, Error *error);

/* The signal that has asked the program to stop, or 0. A read that it interrupts fails. */
int terminal_interrupted(void);

/* Begins a new phase of work, with its own bar and time left. After Ctrl-C the Progress tells the
 * work to stop. The bar is drawn once the work has lasted a moment: on a terminal, or in a cluster
 * as a line at a time.
 */
Progress terminal_progress(const char *task);

/* This Progress draws nothing, and only tells the work to stop after Ctrl-C. */
extern const Progress terminal_until_interrupted;

/* Removes the bar. */
void terminal_clear(void);

/* Prints a message, folded to 80 columns. */
void terminal_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints an error on one line, after the program's name. */
void terminal_complain(const Error *error);

/* Whether a descriptor is a terminal that should get colour. */
bool terminal_has_colour(int descriptor);
