/* What a terminal has shown: its screen, and above that the lines that have scrolled or been
 * cleared away. libvterm interprets the bytes. */
#pragma once

#include <vterm.h>

#include "harness/process/pty.h"

/* A cell holds a character's code, and above that its colours if they are heeded. The right half of
 * a wide character holds SECOND_HALF. */
enum { SECOND_HALF = 1, CODE_BITS = 21, SCREEN_LINES = 600 };

static inline uint32_t without_colour(uint32_t code)
{
    return code & ((1U << CODE_BITS) - 1);
}

typedef struct {
    uint32_t cells[PTY_COLUMNS];
    int length; /* The cells from here on are blank, whatever they hold. */
    bool fresh; /* The program has written in it since the last line was typed. */
    bool typed; /* The last line was typed there. */
} ScreenLine;

/* It must not move while it is open. */
typedef struct {
    VTerm *terminal;
    ScreenLine *lines;
    int top; /* the first line that is on the screen */
    bool heeds_colour, has_colour;
    enum { IN_TEXT, AFTER_ESCAPE, IN_SEQUENCE } state; /* of the bytes that have been written */
    int separators;                                    /* in the present control sequence */
} Screen;

/* Call screen_close in every case. */
bool screen_open(Screen *screen, Error *error);
void screen_close(Screen *screen);
void screen_reset(Screen *screen);
void screen_write(void *screen, const char *bytes, size_t size);

/* Call this before a line is typed. */
void screen_note_typing(Screen *screen);

/* Returns the number of lines, up to the last that is not blank. */
int screen_length(const Screen *screen);

typedef struct {
    char text[LONGEST_CHARACTER * PTY_COLUMNS + 1];
} LineText;

LineText screen_line_text(const ScreenLine *line);
ShortText character_text(uint32_t code);
