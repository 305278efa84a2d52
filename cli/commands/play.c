#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/settings.h"
#include "cli/terminal.h"
#include "core/game/rules.h"
#include "core/game/spelling.h"
#include "enumerate/solve/evaluate.h"

/* A person's turn gives a cell, or else one of these. */
enum { ASK_AGAIN = -1, GIVE_UP = -2 };

typedef struct {
    const Game *game;
    PlayAs as;
    const TextWriter *writer;
    Evaluator *evaluator;
    Random random;
    Position position;
    int last_cell;
    bool guessing; /* the computer's last move was not known to be perfect */
} Match;

static char mover_symbol(const Match *match)
{
    return "XO"[position_mover(match->position)];
}

static ShortText cell_name(const Match *match, int cell)
{
    int columns = match->game->shape.columns;
    if (match->game->gravity)
        return short_text("column %d", cell % columns + 1);
    return short_text("%d %d", cell / columns + 1, cell % columns + 1);
}

static __attribute__((format(printf, 3, 4))) void say(const Match *match, TextStyle style,
                                                      const char *format, ...)
{
    char text[1024] = "";
    va_list arguments;
    va_start(arguments, format);
    text_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    write_paragraph(match->writer, style, "", text);
}

static void introduce(const Match *match)
{
    static const char *const sides[] = {[AS_X] = "You are X, and move first.",
                                        [AS_O] = "You are O; the computer moves first.",
                                        [AS_BOTH] = "X moves first."};
    const Game *game = match->game;
    say(match, STYLE_BOLD, "%s: %d in a row %s. %s", game->name, game->shape.k,
        game->misere ? "loses" : "wins", sides[match->as]);
    say(match, STYLE_PLAIN, "Type %sa column, counting from 1; or hint, or quit.",
        game->gravity ? "" : "a row and ");
}

/* With an evaluation, each legal move shows what playing there leads to. */
static void draw_board(const Match *match, const Evaluation *evaluation)
{
    Outcome win = outcome_win(position_mover(match->position));
    CellLabel labels[MAX_CELLS] = {0};
    for (int cell = 0; cell < shape_cells(match->game->shape); cell++) {
        Outcome value = evaluation ? evaluation->move_values[cell] : OUTCOME_PENDING;
        if (has_cell(position_taken(match->position), cell))
            labels[cell] = (CellLabel){{position_symbol(match->position, cell)},
                                       cell == match->last_cell ? STYLE_BOLD : STYLE_PLAIN};
        else if (value == OUTCOME_DRAW)
            labels[cell] = (CellLabel){"draw", STYLE_FAINT};
        else if (value != OUTCOME_PENDING)
            labels[cell] =
                value == win ? (CellLabel){"win", STYLE_GOOD} : (CellLabel){"lose", STYLE_BAD};
    }
    write_text(match->writer, STYLE_PLAIN, "\n");
    write_grid(match->writer, match->game->shape, labels, 1, 2);
}

static bool evaluate_position(const Match *match, Wanted wanted, Evaluation *evaluation,
                              Error *error)
{
    if (match->game->gravity)
        say(match, STYLE_FAINT, "Thinking...");
    (void)fflush(match->writer->out); /* a failure stays in the stream */
    Progress progress = terminal_progress("solving the position");
    bool ok = evaluate_positions(match->evaluator, &match->position, 1, wanted, evaluation,
                                 &progress, error);
    terminal_clear();
    return ok;
}

static bool give_hint(const Match *match, Error *error)
{
    Evaluation evaluation;
    if (!evaluate_position(match, WANT_ALL, &evaluation, error))
        return false;
    Random random = match->random; /* a copy, so that asking does not change the game */
    ShortText move =
        cell_name(match, choose_move(match->game, match->position, &evaluation, &random));
    if (!evaluation.best_moves) {
        say(match, STYLE_PLAIN, "Hint: try %s. That is only a guess: %s.", move.text,
            evaluation.unsolved);
        return true;
    }
    draw_board(match, &evaluation);
    ShortText outlook = evaluation.value == OUTCOME_DRAW
                            ? short_text("it is a draw")
                            : short_text("%c wins", "XO"[evaluation.value == OUTCOME_B]);
    if (evaluation.length)
        TEXT_APPEND(outlook.text, " in %d move%s", evaluation.length,
                    evaluation.length == 1 ? "" : "s (both players' moves count)");
    say(match, STYLE_PLAIN, "Hint: play %s. With perfect play %s.", move.text, outlook.text);
    return true;
}

static bool computer_turn(Match *match, int *cell, Error *error)
{
    Evaluation evaluation;
    if (!evaluate_position(match, WANT_BEST_MOVE | WANT_LENGTHS, &evaluation, error))
        return false;
    bool guessing = !evaluation.best_moves;
    if (guessing && !match->guessing)
        say(match, STYLE_WARNING,
            "Perfect play is out of reach for now, so the computer is guessing: %s.",
            evaluation.unsolved);
    if (!guessing && match->guessing)
        say(match, STYLE_WARNING, "From here on the computer plays perfectly.");
    match->guessing = guessing;
    *cell = choose_move(match->game, match->position, &evaluation, &match->random);
    say(match, STYLE_PLAIN, "%c plays %s.", mover_symbol(match), cell_name(match, *cell).text);
    return true;
}

static const char *skip_separators(const char *text)
{
    return text + strspn(text, " \t\r\n,()[]");
}

/* Tells whether the line is the word `request`, or just its first letter. */
static bool is_request(const char *line, const char *request)
{
    const char *rest = skip_separators(line);
    return (text_skip(&rest, request) || text_skip(&rest, (char[]){*request, '\0'})) &&
           !*skip_separators(rest);
}

/* Returns the empty cell that a line names: by its row and column or, with gravity, by its column.
 * If it names none, this says why and returns ASK_AGAIN. */
static int read_cell(const Match *match, const char *line)
{
    Shape shape = match->game->shape;
    bool gravity = match->game->gravity;
    uint64_t numbers[2] = {1, 1};
    bool readable = true;
    for (int i = gravity; i < 2; i++) {
        line = skip_separators(line);
        readable = readable && text_read_number(&line, &numbers[i]);
    }
    readable = readable && !*skip_separators(line);
    int64_t column = (int64_t)(numbers[1] - 1);
    int cell = gravity ? landing_cell(shape, match->position, column)
                       : shape_cell(shape, (int64_t)(numbers[0] - 1), column);
    if (gravity && (!readable || cell == OFF_BOARD))
        say(match, STYLE_WARNING, "Type a column from 1 to %d; or hint, or quit.", shape.columns);
    else if (!readable)
        say(match, STYLE_WARNING, "Type a row and a column, such as 1 %d; or hint, or quit.",
            shape.columns);
    else if (cell == OFF_BOARD)
        say(match, STYLE_WARNING, "That is off the board: rows are 1 to %d, and columns 1 to %d.",
            shape.rows, shape.columns);
    else if (!has_cell(position_taken(match->position), cell))
        return cell;
    else if (gravity)
        say(match, STYLE_WARNING, "Column %d is full.", (int)column + 1);
    else
        say(match, STYLE_WARNING, "%s is already taken.", cell_name(match, cell).text);
    return ASK_AGAIN;
}

/* Returns false at the end of input, after Ctrl-C, or if the prompt cannot be written. */
static bool prompt(const Match *match, char **line, size_t *size)
{
    write_text(match->writer, STYLE_BOLD, "%c to move: ", mover_symbol(match));
    bool answered = fflush(match->writer->out) == 0 && !terminal_interrupted() &&
                    getline(line, size, stdin) >= 0;
    if (!answered || !isatty(STDIN_FILENO)) /* no Enter was echoed */
        write_text(match->writer, STYLE_PLAIN, "\n");
    return answered;
}

static bool person_turn(const Match *match, int *cell, Error *error)
{
    char *line = NULL;
    size_t size = 0;
    bool ok = true;
    draw_board(match, NULL);
    for (*cell = ASK_AGAIN; ok && *cell == ASK_AGAIN;) {
        if (!prompt(match, &line, &size) || is_request(line, "quit"))
            *cell = GIVE_UP;
        else if (is_request(line, "hint"))
            ok = give_hint(match, error);
        else
            *cell = read_cell(match, line);
    }
    if (ferror(stdin))
        ok = FAIL_ERRNO(error, "cannot read standard input");
    free(line);
    return ok;
}

static bool is_computer(const Match *match, int player)
{
    return match->as == (player == 0 ? AS_O : AS_X);
}

static void announce(const Match *match, Outcome result)
{
    int winner = result == OUTCOME_B;
    draw_board(match, NULL);
    if (result == OUTCOME_DRAW)
        say(match, STYLE_BOLD, "It is a draw.");
    else if (match->game->misere)
        say(match, STYLE_BOLD, "%c has made a line, so %c wins.", "OX"[winner], "XO"[winner]);
    else
        say(match, STYLE_BOLD, "%c wins.", "XO"[winner]);
}

static bool play_match(Match *match, Error *error)
{
    introduce(match);
    Outcome result = OUTCOME_PENDING;
    while (result == OUTCOME_PENDING) {
        int cell;
        if (is_computer(match, position_mover(match->position))
                ? !computer_turn(match, &cell, error)
                : !person_turn(match, &cell, error))
            return false;
        if (cell == GIVE_UP) {
            say(match, STYLE_PLAIN, "The game was left unfinished.");
            return true;
        }
        match->position = position_after(match->position, cell);
        match->last_cell = cell;
        result = rules_result(match->game, match->position);
    }
    announce(match, result);
    return true;
}

static Exit play(const Options *options, Error *error)
{
    const Game *game = options_one_game(options, error);
    if (!game)
        return EXIT_UNABLE;
    if (game->kind != GAME_BOARD) {
        error_set(error, "only boards can be played; `judge` gives the winning takes of %s",
                  game->name);
        return EXIT_UNABLE;
    }
    EvaluateOptions settings = evaluating_settings(options);
    Output output;
    Match match = {.game = game,
                   .as = options->as,
                   .writer = &output.writer,
                   .evaluator = evaluator_open(game, &settings, error),
                   .random = {options->seed}};
    bool ok = match.evaluator && output_open(&output, NULL, error) &&
              output_close(&output, play_match(&match, error), error);
    evaluator_close(match.evaluator);
    return ok ? EXIT_FINE : EXIT_UNABLE;
}

const Command command_play = {
    .name = "play",
    .summary = "a game at the terminal",
    .description =
        "Play against perfect play, or with --as both against another person. Type a row and a "
        "column, counting from 1, or with gravity only the column; hint shows what each move leads "
        "to.\n\n"
        "Play is perfect in connect4, and on boards of up to 25 cells (22 in misere). Where a "
        "larger position is not solved in a second or two, the computer guesses, and says so; "
        "--deep waits for the "
        "proof.",
    .examples = "everyply play\n"
                "everyply play --game 4x4k3 --as O\n"
                "everyply play --game 5x5k4\n"
                "everyply play --game connect4",
    .options = OPTION(GAME) | OPTION(AS) | OPTION(SEED) | OPTION(DEEP) | OPTION(MEMORY) |
               OPTION(JOBS) | OPTION(PORTABLE),
    .run = play,
};
