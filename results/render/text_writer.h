/* Writing text for people, 80 columns wide. Whatever goes through a Pen cannot carry a control
 * code to the terminal. Write errors stay in the stream, for whoever closes it. */
#pragma once

#include <stdio.h>

#include "core/game/input.h"

enum { PAGE_WIDTH = 80 };

typedef struct {
    FILE *out;
    bool colour;
} Pen;

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_GOOD, INK_BAD, INK_WARNING } Ink;

/* Like printf, for up to 8 KB. Every control code but a line break becomes '?'. */
void pen_print(const Pen *pen, Ink ink, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Writes text that must stay on one line, padded on the right to `width` columns. */
void pen_cell(const Pen *pen, Ink ink, const char *text, int width);

/* Writes `lead`, then the text, folded at spaces and indented to match, and ends the line. Line
 * breaks in the text are kept. */
void pen_paragraph(const Pen *pen, Ink ink, const char *lead, const char *text);

/* The columns that text takes, counting one for each character. */
int text_width(const char *text);

/* Draws a board with a label in each cell, centred, and with row and column numbers from `base`. */
typedef struct {
    char text[12];
    Ink ink;
} CellLabel;
void pen_grid(const Pen *pen, Shape shape, const CellLabel labels[], int base, int indent);

/* Draws a board, or a move list as a board with the moves numbered. Draws nothing for a pair. */
void pen_input(const Pen *pen, Shape shape, const Input *input, int indent);
