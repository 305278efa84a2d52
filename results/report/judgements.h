/* What `judge` prints as text. */
#pragma once

#include "core/judgement.h"
#include "results/render/text_writer.h"

/* Prints a judgement in full, with the board drawn and every move's value on it. */
void judgement_print(const TextWriter *writer, const Game *game, const Judgement *judgement);

/* Prints a judgement as a row of a table. The first row comes with the headings. */
void judgement_print_line(const TextWriter *writer, const Game *game, const Judgement *judgement,
                          bool first);

typedef struct {
    char text[2048];
} SummaryText;

/* Gives a sentence to a line. `place` is what cases are numbered by, such as "line". */
SummaryText summary_text(const Game *game, const Summary *summary, const char *place);
