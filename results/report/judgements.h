/* Judgements, for people. */
#pragma once

#include "core/judgement.h"
#include "results/render/text_writer.h"

/* In full, with the board drawn and every move's value on it. */
void judgement_print(const TextWriter *writer, const Game *game, const Judgement *judgement);

/* As a row of a table. The first row comes with the headings. */
void judgement_print_line(const TextWriter *writer, const Game *game, const Judgement *judgement,
                          bool first);

typedef struct {
    char text[2048];
} SummaryText;

/* A few sentences, a line each. `place` is what cases are numbered by, such as "line". */
SummaryText summary_text(const Game *game, const Summary *summary, const char *place);
