/* Where a program draws its board on a screen. It is found from the screens after each first move:
 * if one mark appears at as many places, in rows and columns, those are the cells. With gravity
 * they are the bottom row, and the other rows are the lines beside it that look alike. */
#pragma once

#include "harness/play/player.h"
#include "harness/play/screen.h"

enum { SNAPSHOT_LINES = 48, SNAPSHOT_COLUMNS = 120 };

/* The end of what a screen has shown, with its last line last and without what was typed. */
typedef struct {
    uint32_t cells[SNAPSHOT_LINES][SNAPSHOT_COLUMNS];
} Snapshot;

void snapshot_take(const Screen *screen, Snapshot *snapshot);

/* Tells whether two first moves seem to have put one mark in different columns, and without gravity
 * in different rows. */
bool snapshots_show_moves(const Game *game, const Snapshot *snapshots, int a, int b);

typedef struct {
    Shape shape;
    int rows[MAX_CELLS],
        columns[MAX_CELLS];     /* of the cells, in `frame`; the rows may run upwards */
    Snapshot frame;             /* what lies around the cells; 0 where it varies */
    uint32_t blanks[MAX_CELLS]; /* 0 for a cell that was never seen empty */
    uint32_t marks[2];          /* the one that a first move gets, and the other, or 0 */
} Layout;

/* Takes a snapshot for each choice that was typed, and sets `order` to the one for each choice on
 * the board. Without gravity two of them may have gone astray, if the rest are in a usual order:
 * that is then the program's fault, or its bot had taken the cell. */
bool layout_find(Layout *layout, const Game *game, const Snapshot *snapshots, int *order);

typedef struct {
    Position board;
    uint32_t other_mark; /* what stood for the second mark, if the layout has none yet */
} Drawing;

/* Gives the view the last drawing that is fresh and has at least as many marks as `drawing`, which
 * then becomes that one. One with fewer is a key to the cells, or the start of another game. The
 * fresh text that is no drawing is added to the view's words. The layout may be zeroed. */
void layout_read_screen(const Layout *layout, const Screen *screen, Drawing *drawing, View *view);
