#include "harness/play/screen.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/list.h"

static void clear_lines(Screen *screen, int first, int end)
{
    for (ScreenLine *line = screen->lines + first; line < screen->lines + end; line++) {
        line->length = 0;
        line->fresh = line->typed = false;
    }
}

/* Moves the screen down by some lines, which start blank. The oldest half goes when all is full. */
static void advance(Screen *screen, int count)
{
    if (screen->top + PTY_ROWS + count > SCREEN_LINES) {
        memmove(screen->lines, screen->lines + SCREEN_LINES / 2,
                SCREEN_LINES / 2 * sizeof *screen->lines);
        screen->top -= SCREEN_LINES / 2;
    }
    clear_lines(screen, screen->top + PTY_ROWS, screen->top + PTY_ROWS + count);
    screen->top += count;
}

static void put(ScreenLine *line, int column, uint32_t code)
{
    if (code == ' ' && column >= line->length)
        return;
    while (line->length <= column)
        line->cells[line->length++] = ' ';
    line->cells[column] = code;
    while (line->length && line->cells[line->length - 1] == ' ')
        line->length--;
}

/* Returns a small number for the colours in which a character shows, or 0 for the usual ones. */
static uint32_t colour_of(const Screen *screen, uint32_t code)
{
    const VTermState *state = vterm_obtain_state(screen->terminal);
    uint32_t hash = 0;
    for (int is_ink = 0; is_ink <= (code != ' '); is_ink++) {
        VTermValue pen;
        vterm_state_get_penattr(state, is_ink ? VTERM_ATTR_FOREGROUND : VTERM_ATTR_BACKGROUND,
                                &pen);
        bool is_usual = pen.color.type & VTERM_COLOR_DEFAULT_MASK;
        vterm_state_convert_color_to_rgb(state, &pen.color);
        uint32_t rgb =
            (uint32_t)(pen.color.rgb.red << 16 | pen.color.rgb.green << 8 | pen.color.rgb.blue);
        hash = (hash + (is_usual ? 0 : rgb + 1)) * 0x9E3779B1U;
    }
    return hash >> CODE_BITS;
}

static int put_glyph(VTermGlyphInfo *glyph, VTermPos place, void *context)
{
    Screen *screen = context;
    ScreenLine *line = &screen->lines[screen->top + MIN(MAX(place.row, 0), PTY_ROWS - 1)];
    uint32_t code = MAX(glyph->chars[0], ' ');
    uint32_t colour = colour_of(screen, code);
    screen->has_colour |= colour != 0;
    code |= screen->heeds_colour ? colour << CODE_BITS : 0;
    for (int half = 0; half < glyph->width && place.col >= 0 && place.col + half < PTY_COLUMNS;
         half++)
        put(line, place.col + half, half ? SECOND_HALF : code);
    line->fresh = true;
    return 1;
}

static bool is_on_screen(VTermRect area)
{
    return 0 <= area.start_row && area.end_row <= PTY_ROWS && 0 <= area.start_col &&
           area.end_col <= PTY_COLUMNS;
}

/* With sleeps skipped, a result may be shown and cleared before the program next waits. So what is
 * fresh stays above, and the screen goes on in a copy. */
static void keep_page(Screen *screen)
{
    int used = screen_length(screen) - screen->top;
    advance(screen, used);
    for (ScreenLine *line = screen->lines + screen->top; line < screen->lines + screen->top + used;
         line++) {
        *line = line[-used];
        line->fresh = false;
    }
}

static int erase(VTermRect area, int selective, void *context)
{
    (void)selective;
    Screen *screen = context;
    for (int row = area.start_row; is_on_screen(area) && row < area.end_row; row++) {
        const ScreenLine *before = &screen->lines[screen->top + row];
        if (before->fresh && !before->typed && before->length > area.start_col)
            keep_page(screen);
        ScreenLine *line = &screen->lines[screen->top + row];
        for (int column = MIN(area.end_col, line->length); column-- > area.start_col;)
            put(line, column, ' ');
        line->typed &= line->length > 0;
    }
    return 1;
}

static int move_area(VTermRect to, VTermRect from, void *context)
{
    Screen *screen = context;
    int rows = is_on_screen(to) && is_on_screen(from) ? to.end_row - to.start_row : 0;
    for (int i = 0; i < rows; i++) {
        int row = to.start_row <= from.start_row ? i : rows - 1 - i;
        ScreenLine source = screen->lines[screen->top + from.start_row + row];
        for (int column = from.start_col; column < from.end_col; column++)
            put(&screen->lines[screen->top + to.start_row + row],
                to.start_col + column - from.start_col,
                column < source.length ? source.cells[column] : ' ');
    }
    return 1;
}

/* libvterm does any other scroll by moving and erasing. */
static int scroll(VTermRect area, int down, int right, void *context)
{
    bool is_whole = area.start_row == 0 && area.end_row == PTY_ROWS && area.start_col == 0 &&
                    area.end_col == PTY_COLUMNS;
    if (!is_whole || down <= 0 || right)
        return 0;
    advance(context, MIN(down, PTY_ROWS));
    return 1;
}

static void drop_reply(const char *bytes, size_t size, void *context)
{
    (void)bytes, (void)size, (void)context;
}

bool screen_open(Screen *screen, Error *error)
{
    *screen = (Screen){.lines = allocate(SCREEN_LINES, sizeof *screen->lines, error)};
    return screen->lines;
}

void screen_close(Screen *screen)
{
    if (screen->terminal)
        vterm_free(screen->terminal);
    free(screen->lines);
}

/* A new terminal, unlike one that is reset, cannot be in the middle of a control sequence. */
void screen_reset(Screen *screen)
{
    static const VTermStateCallbacks callbacks = {
        .putglyph = put_glyph, .scrollrect = scroll, .moverect = move_area, .erase = erase};
    if (screen->terminal)
        vterm_free(screen->terminal);
    screen->top = 0;
    screen->state = IN_TEXT;
    clear_lines(screen, 0, PTY_ROWS);
    screen->terminal = vterm_new(PTY_ROWS, PTY_COLUMNS);
    vterm_set_utf8(screen->terminal, 1);
    vterm_output_set_callback(screen->terminal, drop_reply, NULL);
    vterm_state_set_callbacks(vterm_obtain_state(screen->terminal), &callbacks, screen);
    vterm_state_reset(vterm_obtain_state(screen->terminal), 1);
}

/* libvterm overruns an array if a control sequence has more than 16 arguments, never returns from
 * one that repeats a character of no width, and crashes on some device control strings (ESC P). It
 * ignores a zero byte, the command '~', and an unknown operating system command (ESC ]). */
static char harmless(Screen *screen, char byte)
{
    enum { MOST_SEPARATORS = 15 };
    if (byte == '\033') {
        screen->state = AFTER_ESCAPE;
        screen->separators = 0;
    } else if (screen->state == AFTER_ESCAPE && byte >= '0' && byte <= '~') {
        screen->state = byte == '[' ? IN_SEQUENCE : IN_TEXT;
        return (char)(byte == 'P' ? ']' : byte);
    } else if (screen->state == IN_SEQUENCE && byte >= '@' && byte <= '~') {
        screen->state = IN_TEXT;
        return (char)(byte == 'b' ? '~' : byte);
    } else if (screen->state == IN_SEQUENCE && (byte == ';' || byte == ':')) {
        return (char)(++screen->separators > MOST_SEPARATORS ? '\0' : byte);
    }
    return byte;
}

void screen_write(void *screen, const char *bytes, size_t size)
{
    char safe[4096];
    for (size_t count = 0; size; size -= count, bytes += count) {
        for (count = 0; count < MIN(size, sizeof safe); count++)
            safe[count] = harmless(screen, bytes[count]);
        (void)vterm_input_write(((Screen *)screen)->terminal, safe, count);
    }
}

void screen_note_typing(Screen *screen)
{
    for (int i = 0; i < screen->top + PTY_ROWS; i++)
        screen->lines[i].fresh = screen->lines[i].typed = false;
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(screen->terminal), &cursor);
    screen->lines[screen->top + MIN(MAX(cursor.row, 0), PTY_ROWS - 1)].typed = true;
}

int screen_length(const Screen *screen)
{
    int length = screen->top + PTY_ROWS;
    while (length > 0 && !screen->lines[length - 1].length)
        length--;
    return length;
}

ShortText character_text(uint32_t code)
{
    return character_spell((int32_t)without_colour(code));
}

LineText screen_line_text(const ScreenLine *line)
{
    LineText text = {""};
    char *end = text.text;
    for (int column = 0; column < line->length; column++)
        if (line->cells[column] != SECOND_HALF)
            end = stpcpy(end, character_text(line->cells[column]).text);
    return text;
}
