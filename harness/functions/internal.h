/* What the files of this folder share. Words and name parts are listed with spaces between them. */
#pragma once

#include "harness/functions/program.h"
#include "harness/languages/program_syntax.h"

#define BOARD_NAME_PARTS                                                                           \
    "board grid cell square sq field state matrix mat tab feld box spot space tile pos ttt arr "   \
    "game plateau grille button btn piece"
#define HUMAN_WORDS "hu human user opp opponent enemy other"
#define COMPUTER_WORDS "ai computer comp cpu bot"

/* reach.c */

/* Marks a function as reached, with all that it may call, and no other. It may be NULL. */
void reach_only(Outline *outline, const Function *function);
int next_reached(const Outline *outline, int index);
bool reaches_word(const Outline *outline, const char *words);

#define FOR_EACH_REACHED(at, outline)                                                              \
    for (int at = next_reached(outline, -1); (at) != NONE; (at) = next_reached(outline, at))

/* Tells whether a name within a function is a member, or else is not declared there. */
bool is_shared(const Outline *outline, int use);

/* Tells whether a reached function reads the variable. */
bool is_read(const Outline *outline, const Variable *variable);

/* Tells whether a call of a function of this name is the whole of some condition, and no other
 * call rules an answer out, as in `if winner() and winner() != " "`. */
bool is_tested(const Outline *outline, const char *name);

/* Tells whether some condition asks for the length of its answer. */
bool is_length_tested(const Outline *outline, const char *name);

/* How the code changes a variable after giving it its first value. */
typedef enum { UNCHANGED, ITEMS_CHANGED, ASSIGNED, COUNTED_UP } Change;
Change variable_change(const Outline *outline, const Variable *variable);

/* signature.c */

#define MODIFIERS "const static final private public protected"

enum { MOST_PARAMETERS = 5 };

/* A name with the tokens around it that give its type. */
typedef struct {
    int start, name, end;
} Declaration;

typedef struct {
    const Outline *outline;
    const Function *function;
    bool is_bot, returns;
    int count;
    Declaration parameters[MOST_PARAMETERS];
    int board_parameter; /* It takes the board, or an object that holds it; or this is NONE. */
    Declaration board;
    int cell_type;            /* the name of its cells' type, where types are declared */
    bool is_in_strings;       /* Its declared type is a string, or a string for each row. */
    const Variable *variable; /* the board, unless that is a parameter */
    int holder;               /* the class of which an object is made, or NONE */
    const Variable *result;   /* where a win check that returns nothing leaves its answer */
} Signature;

/* Returns false if the function has no board, or parameters that cannot be read. */
bool signature_read(Signature *signature, const Outline *outline, const Function *function,
                    bool is_bot);

Declaration declaration_of(const Outline *outline, int name);
int dimensions(const Outline *outline, Declaration declaration);
int declared_bound(const Outline *outline, Declaration declaration, int dimension);
bool is_move_name(const Outline *outline, int name);
bool needs_object(const Outline *outline, int name, int owner);

/* Spells a type as a call must name it, which is with any class or namespace that it lies in. */
ShortText type_name(const Outline *outline, int name);

/* A call names the object that it makes this. */
#define OBJECT "the_game"

/* Spells a function or a variable as a call must name it. */
ShortText member_name(const Outline *outline, int name, int owner);

/* check.c passes this to each stage. The function, and all that it calls, are marked as reached. */
typedef struct {
    const Solution *solution;
    Outline *outline;
    const ProgramSettings *settings;
    const Problem *problem;
    const Game *game;
    const Progress *progress;
    const Function *function; /* NULL if the user's call names none */
    bool is_plain;            /* Its name, or the user, says that it has this job. */
    bool has_other_job;       /* Its name suggests that, as `x_wins` and `check_straight` do. */
} Subject;

/* look.c */

/* A blank board that the program was seen to have. */
typedef struct {
    BoardLayout layout; /* LAYOUT_UNKNOWN if none was */
    ShortText empty;    /* as value_spelling gives it; where cells are numbered, the first number */
    bool is_text, is_numbered;
    char model[128]; /* If it is a dictionary or a NumPy array, this is an expression for it. */
    int cells;       /* Failing a board of the game's size, this is the size of any other. */
} BlankBoard;

bool look_for_board(const Subject *subject, const Signature *signature, BlankBoard *blank,
                    Error *error);

/* gravity.c */

/* Has the program drop a mark into a blank board of this form, and sees where it lands. */
typedef enum { FALL_UNSEEN, FALL_TO_LAST_ROW, FALL_TO_ROW_0 } Fall;
bool look_for_fall(const Subject *subject, const Form *form, Fall *fall, Error *error);

/* Tells whether the game is Connect Four but for gravity. */
bool lacks_gravity(const Game *game);

/* Tells whether gravity was not asked for, though the game, the program's names or the number of
 * `cells` on its board suggest Connect Four. */
bool seems_connect4(const Subject *subject, int cells);

/* Says so in the row, and withholds its fault unless that `stands`. */
void suggest_gravity(Verification *row, bool stands);

/* marks.c */

typedef struct {
    int pair_count, empty_count;
    ShortText pairs[10][2], empties[16];
    int sure_pairs, sure_empties; /* There is evidence for the first so many of each. */
} MarkChoices;

void propose_marks(const Signature *signature, const BlankBoard *blank, bool has_colours,
                   MarkChoices *marks);

/* calls.c */

typedef struct {
    const char *column;   /* If not NULL, a move that is one parameter is this. */
    bool turn_has_passed; /* What holds the turn has the player who is next. */
    bool column_first;
    bool answers_board; /* The move is read from the board that the call leaves. */
} Style;

/* `board` is the expression for the board. This returns false if the function cannot be called, and
 * sets `unset` if the call may leave a variable wrong. */
bool write_call(const Signature *signature, Style style, const char *board, Form *form, int *unset);

/* Returns false unless it is LeetCode 348's move(row, column, player). */
bool write_each_move(const Signature *signature, Form *form);

/* This is for a method that only reports what was stored when a move was made. It returns false if
 * its class has no plain way to make one. */
bool write_played_call(const Signature *signature, bool gravity, Form *form);

/* propose.c */

enum { MOST_FORMS = 72 };

typedef struct {
    int count;
    Form forms[MOST_FORMS]; /* the likeliest first */
    bool has_sure_marks[MOST_FORMS];
    bool has_sure_empty[MOST_FORMS];
    bool saw_board; /* The first form has the layout and the empty cell of a live board. */
    int cells;      /* on the program's own board, as seen or declared; or 0 */
    int unset;      /* a variable that the function reads and the game changes, or NONE */
} Proposals;

bool propose(const Subject *subject, Proposals *proposals, Error *error);

/* Tells whether two forms differ only in their layouts. */
bool same_call(const Form *a, const Form *b);

/* This is the part of that which runs nothing. */
void propose_forms(const Subject *subject, const Signature *signature, const BlankBoard *blank,
                   Proposals *proposals);

/* form.c */

enum { MOST_BITS = 31 };

CellOrder form_order(const Form *form);

/* Splits what --marks takes. Returns false unless it has three parts. */
bool marks_split(const char *text, Form *form);

/* Writes the code that makes the call, by the syntax's pattern for a form. */
void form_write(FILE *out, const ProgramSyntax *syntax, const Form *form, Shape shape, int number);

/* Tells the function what its form shows: its name, and what it is told. */
void form_describe(const Form *form, BoardFunction *function);

/* Adds the options that give this form. */
void form_add_options(const Form *form, Arguments *options);

/* build.c */

typedef struct {
    const Form *forms;
    int count;
    Shape shape;
    const char *const *compile; /* If this has words, they build it without sanitizers. */
    bool without_main;
} Build;

/* If the program does not build, `runner` is settled. Call solution_close on it in every case. */
bool runner_build(Solution *runner, const Solution *solution, Build build, const Progress *progress,
                  Error *error);

/* ask.c */

/* This is one of the forms that a program was built with, or else a command or a LeetCode-style
 * function. */
typedef struct {
    Solution *solution;
    const Form *forms; /* NULL unless it is a program */
    int number;
    double longest_patience;
    const Progress *progress;
} Callee;

BoardFunction function_of(Callee *callee, const ProgramSettings *settings, const Game *game);

/* Asks each of the first `count` forms every query. Nothing that a sanitizer finds stops it. The
 * callee's solution is settled if the program does not load. */
bool ask_each_form(const Callee *callee, int count, Shape shape, const Queries *queries,
                   Answers *answers, Error *error);

/* Builds the program with some forms, and asks each of them one query. */
bool ask_once(const Subject *subject, const Form *forms, int count, Query query, Answers *answers,
              Error *error);

/* calibrate.c */

typedef struct {
    int form;
    double score;
    bool misses_wins; /* It may be a helper that looks at only some of the lines. */
    Finding refusal;  /* If not 0, the form is only the least bad, and the function is skipped. */
    char doubt[400];  /* why it is refused; or else why a fault in this form would prove nothing */
} Calibration;

bool calibrate(const Subject *subject, const Proposals *proposals, Callee *callee,
               Calibration *chosen, Error *error);

/* examine.c */

bool uses_chance(const Outline *outline, const Problem *problem);

typedef struct {
    ProgramRow row; /* It lacks the names of its file, problem and function. */
    const Function *function;
    bool is_plain, was_called, misses_wins;
    int cells;        /* as in its proposals */
    bool cannot_load; /* No other function of the program would fare better. */
} Examined;

bool examine_function(const Subject *subject, Examined *result, Error *error);

/* It is empty for NULL. */
static inline ShortText entry_name(const Outline *outline, const Function *function)
{
    return function ? qualified_name(outline, function->owner, ".", function->name)
                    : (ShortText){""};
}
