/* --help and --version. */
#pragma once

#include "cli/command.h"
#include "results/render/text_writer.h"

/* The list ends with NULL. */
void help_program(const TextWriter *writer, const Command *const *commands);
void help_command(const TextWriter *writer, const Command *command);
void help_version(const TextWriter *writer);
