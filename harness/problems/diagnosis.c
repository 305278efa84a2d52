#include "harness/problems/diagnosis.h"

#include <string.h>

enum { LINES = 8, ROWS = 0x07, COLUMNS = 0x38, DIAGONALS = 0xC0, TRAITS = 64 };

/* In octal, each digit is a row, with the top row last. */
static const Marks line_marks[LINES] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
static const char *const line_names[LINES] = {
    "the top row",       "the middle row",   "the bottom row",    "the left column",
    "the middle column", "the right column", "the main diagonal", "the anti-diagonal"};

/* A problem's traits are listed once, by a function that notes each in turn. The same function
 * finds which of them hold and, given room for phrases, how each is said after "all". */
typedef struct {
    Traits traits;
    int count;
    ShortText *phrases;
} Notes;

#define NOTE(notes, holds, ...)                                                                    \
    do {                                                                                           \
        if ((notes)->phrases)                                                                      \
            (notes)->phrases[(notes)->count] = short_text(__VA_ARGS__);                            \
        (notes)->traits |= (Traits)((holds) != 0) << (notes)->count++;                             \
    } while (0)

static bool is_double(unsigned lines)
{
    return mark_count(lines) > 1;
}

static void note_lines(Notes *notes, unsigned lines, const char *lead)
{
    for (int line = 0; line < LINES; line++)
        NOTE(notes, lines >> line & 1, "%s on %s", lead, line_names[line]);
    NOTE(notes, lines & ROWS, "%s on a row", lead);
    NOTE(notes, lines & COLUMNS, "%s on a column", lead);
    NOTE(notes, lines & DIAGONALS, "%s on a diagonal", lead);
}

static void note_moves(Notes *notes, const uint8_t *lines, Position board)
{
    unsigned won = lines[board.marks[0]] | lines[board.marks[1]];
    unsigned empty = lines[0777 & ~position_taken(board)];
    int ply = position_ply(board);
    NOTE(notes, won, "are wins");
    NOTE(notes, lines[board.marks[0]], "are wins for A");
    NOTE(notes, lines[board.marks[1]], "are wins for B");
    NOTE(notes, !won && ply == CELLS, "are draws");
    NOTE(notes, !won && ply < CELLS, "are unfinished games");
    NOTE(notes, won || ply == CELLS, "are finished games");
    note_lines(notes, won, "are wins");
    NOTE(notes, is_double(won), "are won with two lines at once");
    for (int move = 2 * SIDE - 1; move <= CELLS; move++)
        NOTE(notes, won && ply == move, "are won on move %d", move);
    for (int length = 1; length <= CELLS; length++)
        NOTE(notes, ply == length, "have %d move%s", length, length == 1 ? "" : "s");
    NOTE(notes, ply < 2 * SIDE - 1, "have fewer than 5 moves");
    NOTE(notes, empty, "have a line of three empty cells");
    NOTE(notes, empty & ROWS, "have an empty row");
    NOTE(notes, empty & COLUMNS, "have an empty column");
}

static void note_validity(Notes *notes, const uint8_t *lines, Position board, bool valid)
{
    unsigned x = lines[board.marks[0]];
    unsigned o = lines[board.marks[1]];
    int lead = mark_count(board.marks[0]) - mark_count(board.marks[1]);
    NOTE(notes, valid, "are valid");
    NOTE(notes, !valid, "are invalid");
    NOTE(notes, x && o, "have a line for both players");
    NOTE(notes, lead < 0, "have more O than X");
    NOTE(notes, lead > 1, "have at least two more X than O");
    NOTE(notes, lead < 0 || lead > 1, "have impossible mark counts");
    NOTE(notes, !(x && o) && ((x && lead == 0) || (o && lead == 1)),
         "have a winner that does not match the mark counts");
    NOTE(notes, x, "have a line of X");
    NOTE(notes, o, "have a line of O");
    NOTE(notes, x || o, "have a line");
    NOTE(notes, !x && !o, "have no line");
    note_lines(notes, x | o, "have a line");
    NOTE(notes, is_double(x) || is_double(o), "have two lines of one player");
    NOTE(notes, position_ply(board) == CELLS, "are full boards");
    NOTE(notes, position_ply(board) == 0, "are the empty board");
}

static Marks completing_cells(const uint8_t *lines, Position board, int player)
{
    Marks cells = 0;
    FOR_EACH_CELL (cell, 0777 & ~position_taken(board))
        if (lines[board.marks[player] | cell_bit(cell)])
            cells |= cell_bit(cell);
    return cells;
}

static void note_choice(Notes *notes, const uint8_t *lines, Position board, Marks best)
{
    int mover = position_mover(board);
    Marks wins = completing_cells(lines, board, mover);
    Marks threats = completing_cells(lines, board, 1 - mover);
    NOTE(notes, mover == 0, "have X to move");
    NOTE(notes, mover == 1, "have O to move");
    NOTE(notes, wins, "have a move that wins at once");
    NOTE(notes, !wins, "have no move that wins at once");
    NOTE(notes, !wins && threats, "need a block");
    NOTE(notes, !wins && !threats, "have no line to complete or block");
    NOTE(notes, mark_count(best) == 1, "have only one right move");
    for (int cell = 0; cell < CELLS; cell++)
        NOTE(notes, best == cell_bit(cell), "need cell %d", cell);
    for (int marks = 0; marks < CELLS; marks++)
        NOTE(notes, position_ply(board) == marks, "have %d mark%s", marks, marks == 1 ? "" : "s");
}

static void note_pair(Notes *notes, uint64_t x, uint64_t y, bool alice_wins)
{
    enum { TENS = 4 }; /* in a take */
    NOTE(notes, alice_wins, "are wins for Alice");
    NOTE(notes, !alice_wins, "are wins for Bob");
    NOTE(notes, y < TENS, "allow no turn");
    NOTE(notes, x < y / TENS, "run out of 75s first");
    NOTE(notes, x > y / TENS, "run out of 10s first");
    NOTE(notes, x == y / TENS, "run out of both coins on the same turn");
    NOTE(notes, x <= y / TENS, "use up every 75");
    NOTE(notes, y % TENS == 0 && x >= y / TENS, "use up every 10");
    NOTE(notes, y % TENS == 0, "have y a multiple of 4");
    NOTE(notes, y % TENS != 0, "have y not a multiple of 4");
    NOTE(notes, x % 2 == 0, "have an even x");
    NOTE(notes, x % 2 == 1, "have an odd x");
    NOTE(notes, x == 1, "have x = 1");
    NOTE(notes, x == y, "have x = y");
}

static Traits traits_of(const Diagnosis *diagnosis, const TestCase *test, ShortText *phrases)
{
    Notes notes = {.phrases = phrases};
    Input input = request_input(diagnosis->problem, &test->request);
    Position board = input_position(&input);
    const uint8_t *lines = diagnosis->lines;
    switch (diagnosis->problem) {
    case PROBLEM_MOVES: note_moves(&notes, lines, board); break;
    case PROBLEM_VALID: note_validity(&notes, lines, board, test_case_accepts(test, true)); break;
    case PROBLEM_BESTMOVE: note_choice(&notes, lines, board, test->accepted); break;
    case PROBLEM_COINS:
        note_pair(&notes, input.x, input.y, test_case_accepts(test, OUTCOME_A));
        break;
    }
    return notes.traits;
}

void diagnosis_begin(Diagnosis *diagnosis, Problem problem)
{
    *diagnosis = (Diagnosis){.problem = problem, .shared = ~(Traits)0};
    for (Marks marks = 0; marks < LENGTH(diagnosis->lines); marks++)
        for (int line = 0; line < LINES; line++)
            if ((marks & line_marks[line]) == line_marks[line])
                diagnosis->lines[marks] |= (uint8_t)(1U << line);
}

void diagnosis_add(Diagnosis *diagnosis, const TestCase *failure)
{
    diagnosis->failures++;
    if (diagnosis->shared)
        diagnosis->shared &= traits_of(diagnosis, failure, NULL);
}

/* How the shared traits are spread over all the cases, right and wrong. */
typedef struct {
    Traits universal;       /* those that every case has */
    Traits implied[TRAITS]; /* by trait, those that every case with it has */
    uint64_t alike;         /* cases that have them all */
} TraitSpread;

static bool measure_spread(const Diagnosis *diagnosis, TestCases *tests, TraitSpread *spread,
                           const Progress *progress, Error *error)
{
    *spread = (TraitSpread){.universal = diagnosis->shared};
    memset(spread->implied, 0xFF, sizeof spread->implied);
    for (uint64_t index = 0; index < tests->count; index++) {
        if (index % 65536 == 0 &&
            !progress_report(progress, (double)index / (double)tests->count, error))
            return false;
        TestCase test = test_cases_at(tests, index);
        Traits traits = traits_of(diagnosis, &test, NULL) & diagnosis->shared;
        spread->universal &= traits;
        spread->alike += traits == diagnosis->shared;
        FOR_EACH_CELL (trait, traits)
            spread->implied[trait] &= traits;
    }
    return true;
}

bool diagnosis_append(const Diagnosis *diagnosis, TestCases *tests, char *buffer, size_t size,
                      const Progress *progress, Error *error)
{
    if (diagnosis->failures < 2 || !diagnosis->shared)
        return true;
    TraitSpread spread;
    if (!measure_spread(diagnosis, tests, &spread, progress, error))
        return false;
    Traits telling = diagnosis->shared & ~spread.universal;
    FOR_EACH_CELL (trait, telling)
        if (has_cell(telling, trait))
            telling &= ~spread.implied[trait] | cell_bit(trait);

    ShortText phrases[TRAITS];
    TestCase any = test_cases_at(tests, 0);
    (void)traits_of(diagnosis, &any, phrases);
    FOR_EACH_CELL (trait, telling) {
        const char *lead = trait == first_cell(telling) ? "\nall "
                           : telling >> trait > 1       ? ", "
                                                        : " and ";
        text_append(buffer, size, "%s%s", lead, phrases[trait].text);
    }
    if (telling && spread.alike == diagnosis->failures)
        text_append(buffer, size, ", and it is wrong on every such case");
    return true;
}
