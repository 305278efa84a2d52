/* --help and --version. */
#pragma once

#include "cli/command.h"
#include "results/render/text_writer.h"

/* The list ends with NULL. */
void help_program(const Pen *pen, const Command *const *commands);
void help_command(const Pen *pen, const Command *command);
void help_version(const Pen *pen);
