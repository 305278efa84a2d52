/* Fuzzes the reading of a console game's screens: the terminal, the layout of the board, the
 * prompts and the words of endings. Nothing is run.
 *
 * The input stands for a program. Its first byte picks a game, and the rest has parts with '~'
 * between them: what is printed for each board, the prompt, and what follows a win for X, a win for
 * O and a draw. In each part, every '@' shows the next cell. */
#include <stdlib.h>

#include "harness/play/console.h"

enum { BOARD, PROMPT, X_WINS, O_WINS, DRAWN, PARTS };

typedef struct {
    Player player;
    Game game;
    const char *starts[PARTS], *ends[PARTS];
    Screen screen;
    Layout layout;
    Drawing drawing;
    Position position;
} Program;

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void print_part(Program *program, int part)
{
    const char *text = program->starts[part];
    const char *end = program->ends[part];
    for (int cell = 0; text < end; cell = (cell + 1) % shape_cells(program->game.shape)) {
        const char *sign = memchr(text, '@', (size_t)(end - text));
        screen_write(&program->screen, text, (size_t)((sign ? sign : end) - text));
        const Marks *marks = program->position.marks;
        if (sign)
            screen_write(&program->screen,
                         &".XO"[has_cell(marks[0], cell) + 2 * has_cell(marks[1], cell)], 1);
        text = sign ? sign + 1 : end;
    }
}

static bool show(Program *program, View *view)
{
    Outcome result = rules_result(&program->game, program->position);
    print_part(program, BOARD);
    print_part(program, PROMPT + (int)result);
    *view = (View){.stopped = result != OUTCOME_PENDING};
    layout_read_screen(&program->layout, &program->screen, &program->drawing, view);
    require(text_is_utf8(view->words, strlen(view->words)) && !strstr(view->words, SIGN));
    require(!(view->board.marks[0] & view->board.marks[1]));
    require(!(position_taken(view->board) & ~shape_marks(program->game.shape)));
    return true;
}

static bool start(Player *player, uint64_t seed, View *view, Error *error)
{
    (void)seed, (void)error;
    Program *program = (Program *)player;
    screen_reset(&program->screen);
    program->drawing = (Drawing){0};
    program->position = program->drawing.board;
    return show(program, view);
}

static bool choose(Player *player, int cell, View *view, Error *error)
{
    (void)error;
    Program *program = (Program *)player;
    const Game *game = &program->game;
    cell = cell_chosen(game, program->position, cell % choice_count(game));
    if (has_cell(legal_moves(game, program->position), cell))
        program->position = position_after(program->position, cell);
    screen_note_typing(&program->screen);
    screen_write(&program->screen, "1\r\n", 3);
    return show(program, view);
}

static void describe(const Player *player, Evidence *evidence)
{
    (void)player;
    *evidence->text = '\0';
}

/* Whatever is suggested must be whole lines, which is what typing it relies on. */
static void read_prompt(const Game *game, const char *words)
{
    Suggestions suggestions;
    suggest_answers(game, words, &(Typing){""}, &suggestions);
    for (int i = 0; i < suggestions.count; i++) {
        const char *line = suggestions.items[i].line.text;
        require(strchr(line, ';') == strchr(line, '\0') - 1 && suggestions.items[i].cost >= 0);
    }
    Typing cells[MAX_CELLS];
    for (int rank = 0; suggest_cells(game, rank, words, cells); rank++)
        for (int i = 0; *cells->text && i < choice_count(game); i++)
            require(*cells[i].text && strchr(cells[i].text, '\0')[-1] == ';');
}

static bool find_layout(Program *program)
{
    static Snapshot snapshots[MAX_CELLS];
    int count = choice_count(&program->game);
    program->layout = (Layout){0};
    for (int choice = 0; choice < count; choice++) {
        View view;
        (void)start(&program->player, 0, &view, NULL);
        if (choice == 0)
            read_prompt(&program->game, view.words);
        (void)choose(&program->player, choice, &view, NULL);
        snapshot_take(&program->screen, &snapshots[choice]);
    }
    int order[MAX_CELLS];
    if (!snapshots_show_moves(&program->game, snapshots, 0, count - 1) ||
        !layout_find(&program->layout, &program->game, snapshots, order))
        return false;
    Marks chosen = 0;
    for (int i = 0; i < count; i++)
        chosen |= cell_bit(order[i]);
    require(chosen == all_choices(&program->game));
    return true;
}

/* A win and a draw that end in the same words cannot both be right. */
static void play_games(Program *program)
{
    enum { GAMES = 6 };
    Match match = {.game = program->game, .marks = {{"X"}, {"O"}}, .names = {"Ann", "Bob"}};
    Series series = series_of(&match);
    Error error;
    for (uint64_t i = 0; i < GAMES; i++) {
        Script script = {.style = i % 3 ? STYLE_RANDOM : STYLE_LASTING, .number = i};
        PlayedGame game;
        require(referee_play(&series, &script, &program->player, &game, &error) &&
                LIST_ADD(&series.games, game, &error));
    }
    require(endings_judge(&series, &error));
    FOR_EACH (draw, &series.games)
        FOR_EACH (win, &series.games)
            require(draw->finding || win->finding || draw->result != OUTCOME_DRAW ||
                    win->result == OUTCOME_DRAW || strcmp(draw->last.words, win->last.words) != 0);
    series_free(&series);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Program program = {.player = {start, choose, describe, NULL}};
    if (!size || (!program.screen.lines && !screen_open(&program.screen, &(Error){0})))
        return 0;
    const char *end = (const char *)bytes + size;
    require(game_parse(*bytes & 1 ? "3x4k3:gravity" : "3x3", &program.game, &(Error){0}));
    program.screen.heeds_colour = *bytes & 2;
    const char *text = (const char *)bytes + 1;
    for (int part = 0; part < PARTS; part++) {
        const char *mark = memchr(text, '~', (size_t)(end - text));
        program.starts[part] = text;
        program.ends[part] = mark ? mark : end;
        text = mark ? mark + 1 : end;
    }
    if (find_layout(&program))
        play_games(&program);
    return 0;
}
