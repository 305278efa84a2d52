/* Writing text for people, 80 columns wide. Whatever goes through a TextWriter cannot carry a
 * control code to the terminal. Write errors stay in the stream, for whoever closes it. */
#pragma once

#include <stdio.h>

#include "core/records.h"

enum { PAGE_WIDTH = 80 };

typedef struct {
    FILE *out;
    bool colour;
} TextWriter;

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING
} TextStyle;

/* Prints as printf does, up to 8 KB. Every control code but a line break becomes '?'. */
void write_text(const TextWriter *writer, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Writes text that must stay on one line, padded on the right to `width` columns. */
void write_cell(const TextWriter *writer, TextStyle style, const char *text, int width);

/* Writes `lead`, then the text, folded at spaces and indented to match, and ends the line. Line
 * breaks in the text are kept. */
void write_paragraph(const TextWriter *writer, TextStyle style, const char *lead, const char *text);

/* Counts the columns that UTF-8 text takes in a terminal, whatever the locale. */
int text_width(const char *text);

/* Draws a board with a label in each cell, centred, and with row and column numbers from `base`. */
typedef struct {
    char text[12];
    TextStyle style;
} CellLabel;
void write_grid(const TextWriter *writer, Shape shape, const CellLabel labels[], int base,
                int indent);

/* Finds the marks, of either player, that are part of a whole line. */
Marks cells_in_lines(Shape shape, Position position);

/* Draws a board, or a move list as a board with the moves numbered, and a ? after those that are
 * `blamed`. Draws nothing for a pair. With gravity, columns and rows count from 1. */
void write_input(const TextWriter *writer, const Game *game, const Input *input, Marks blamed,
                 int indent);
