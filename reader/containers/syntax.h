/* The syntax of each kind of file that a container reads. Each part of this header uses only the
 * parts above it. */
#pragma once

#include "reader/containers/container.h"

/* Splitting a line of CSV, TSV and the like. A field may be in quotes or in brackets. */

/* Returns the first of tab, semicolon, comma and `weakest` that the line has outside quotes and
 * brackets, or else a space. */
char fields_separator(Span line, char weakest);

/* Splits the first line of the text into the container's row, and sets all but its line number. A
 * quoted field may run over further whole lines of the text. */
const Row *container_split(Container *container, Span text, char separator);

/* The same, but brackets and single quotes are characters like any other. */
const Row *container_split_plainly(Container *container, Span text, char separator);

/* A record is the first line of the text, with any that a quoted field runs over. That line must be
 * within the limit. This may overwrite the container's row. */
Span container_record(Container *container, Span text);

/* Whether any field of the row is clearly a case. */
bool row_has_case(const Notation *notation, const Row *row);

/* Past the limit of columns this gives the last one, and container_give then fails. */
Column *container_add_column(Container *container, Span name);

/* Gives the container's row to its visitor. */
bool container_give(Container *container, Error *error);

/* Whether the line has nothing but spaces, separators and empty quotes. */
bool line_is_blank(Span line);

/* Whether the line is a comment, or the fence of a Markdown block. */
bool line_is_comment(Span line);

/* A note such as "Total moves: 2" or "Game #7" holds no case. Moves after an unknown name may be a
 * game, as in "Ann: 0 4 8", or not, as in "Free cells: 0 4 8", so the rest of the file decides. */
typedef enum { NOTE_NONE, NOTE_PLAIN, NOTE_DIGITS, NOTE_FEW_MOVES, NOTE_MANY_MOVES } NoteKind;

NoteKind note_kind(const Notation *notation, Span line);
bool line_is_note(Container *container, Span line);

/* Boards that are drawn over several lines. */

/* A gap is a blank line, which within a grid is an empty row. */
typedef enum { GRID_NOTHING, GRID_RULE, GRID_GAP, GRID_ROW } GridLine;

GridLine grid_line(const Notation *notation, Span line, GridStyle style);

/* Finds the style from the text that a file starts with. */
GridStyle grid_style(const Notation *notation, Span text);

/* Takes a board whose brackets do not match within its first line, as NumPy prints one. */
bool bracketed_board_take(const Notation *notation, Span *rest, Span *board);

/* Takes the grid that the text starts with, if it does. One with too few or too many rows is taken
 * too, to be refused as a whole. */
bool grid_take(const Notation *notation, Span *rest, GridStyle style, Span *grid);

/* Weka's ARFF: CSV under declarations that name the columns. */

/* Both of these are given the text that the file starts with. */
bool is_arff(Span text);
bool arff_read_heading(Container *container, Span text, Error *error);

/* Fills in the container's row from a line of data, which is dense or sparse. */
void arff_read_row(Container *container, Span line);

/* Scanning JSON for where each value starts and ends. Jansson's trees would lose the lines that
 * cases are reported by, and take several times as long to build as the cases take to judge.
 * Trailing commas, comments and Python's quotes are allowed, since typed files have them. */

typedef enum { SCAN_FINE, SCAN_MALFORMED, SCAN_TOO_DEEP } ScanStatus;

/* Takes a value, which is `depth` levels down. On a fault, `rest` is left where that is. */
ScanStatus json_take(Span *rest, int depth, Span *value);

/* Steps past spaces, comments and the fences of a Markdown block. */
void json_skip_space(Span *rest);

/* Steps through an array or an object. Start with json_enter. */
typedef struct {
    Span rest;
    char closer;
    int depth;
    ScanStatus status;
    Span key; /* without its quotes; empty in an array */
    Span value;
} Members;

/* The text starts with '[' or '{', and may go on past the end of that value. */
Members json_enter(Span text, int depth);

/* The same for a value that should start with `opener`. Any other has no members. */
Members json_members(char opener, Span value);

/* Moves to the next member. It returns false after the last, or at a fault. */
bool json_next(Members *members);

bool starts_object(Span text);

/* What a string says; any other value as it is. If it has escapes, that is put in `buffer`. */
Span value_text(Span value, char *buffer, size_t size);
Span key_text(Span key, char buffer[MAX_NAME]);

/* A file that is one JSON document, with its cases at any depth. */

/* Whether a file that starts so is a document, not a value to a line. `whole` says that this is
 * all of the file. */
bool is_document(Span start, bool whole);

#define KEYS_OF_MOVES WORDS("moves", "history", "turns", "steps", "actions")

bool document_each(Container *container, Error *error);

/* Visits a line of JSON Lines. It is one row, or several if it is like {"moves": [{"cell": 4}]}. */
bool object_line_each(Container *container, Span line, Error *error);

/* Files that are read a line at a time, in constant memory. */

bool lines_each(Container *container, Error *error);

/* What comes before the rows of a file: titles and a header. */

/* Sets the container's kind, preamble and names from the text that its file starts with. */
bool heading_read(Container *container, Span start, Error *error);

/* Logs with one move to a row. */

typedef bool RowSource(Container *container, Error *error);

/* Visits each game of the rows that `source` gives. A game has the fields of its last row. */
bool log_each(Container *container, RowSource *source, Error *error);
