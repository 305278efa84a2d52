/* Merging: covering every game without playing it.
 *
 * A strategy sees only one player's marks. Write S(T) for its state after the line-free set T has
 * been played in ascending order. For every such T and every cell c outside it, check that
 *
 *     1. play(S(T), c) gives the reference's answer for T + c, and
 *     2. if the game can go on, the new state is S(T + c), byte for byte.
 *
 * By induction every order of T then leads to S(T), so check 1 covers every move of every game.
 *
 * The induction needs only the pairs of T and c that some legal game has, so no other can be a
 * fault. That is all that gravity changes: S(T) is still defined, though no game plays T that way.
 *
 * The search runs over the sets U = T + c, adding cells in ascending order, and carries S(U - c)
 * for each c in U. A new highest cell d extends each of them with one play, so a check costs two
 * plays and there is no table. It goes on past a set that has lines for as long as they share a
 * cell, because that cell can still be the c that is played last.
 *
 * A unit is all the sets that have the same low cells.
 */
#include "enumerate/verify/stage.h"

enum { FREE_CELLS = 14 };

typedef struct {
    Marks marks;
    int size;
    Marks last_marks; /* the cells c for which U - c is line-free */
    bool won;
    uint8_t cells[MOST_OWN_MARKS];
    StateBlock *states; /* S(U - cells[i]) at i, and S(U) at `size` */
} Set;

static int fixed_cells(const Oracle *oracle)
{
    return MAX(0, oracle->cells - FREE_CELLS);
}

static uint64_t count_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    return cell_bit(fixed_cells(key->oracle));
}

/* Plays `cell` on a state, after which the state stands for `marks`. */
static bool play(VerifyThread *thread, StateBlock *state, int cell, Marks marks)
{
    thread->current->board.marks[0] = marks;
    return detector_play(thread->detector, state, cell);
}

/* Makes `set` from `parent` and a higher cell. False if no move can complete it or a superset. */
static bool extend(VerifyThread *thread, const Set *parent, int cell, Set *set)
{
    const Oracle *oracle = thread->key->oracle;
    if (parent->size == most_marks(oracle))
        return false;
    *set = *parent;
    set->marks |= cell_bit(cell);
    if (!parent->won)
        set->last_marks = set->marks;
    for (int i = 0; i < oracle->through[cell].count; i++) {
        Marks line = oracle->through[cell].lines[i];
        if ((line & ~set->marks) == 0) {
            set->last_marks &= line;
            set->won = true;
        }
    }
    if (!set->last_marks)
        return false;

    size_t blocks = thread->blocks;
    set->cells[set->size++] = (uint8_t)cell;
    set->states = parent->states + (size_t)set->size * blocks;
    memcpy(set->states, parent->states, (size_t)set->size * blocks * sizeof *set->states);
    for (int i = 0; i < parent->size; i++)
        if (has_cell(set->last_marks, set->cells[i]))
            (void)play(thread, set->states + (size_t)i * blocks, cell,
                       set->marks & ~cell_bit(set->cells[i]));
    if (!set->won) {
        StateBlock *whole = set->states + (size_t)set->size * blocks;
        state_copy(whole, whole - blocks, blocks);
        (void)play(thread, whole, cell, set->marks);
    }
    return true;
}

/* A difference counts only if some legal game gets here. */
static void note_order(VerifyThread *thread, const Set *set, int last)
{
    Moves own = moves_ending_with(set->marks, last);
    Moves game;
    thread->result.order_matters = game_around(thread->key->oracle, &own, &game);
}

static void check_set(VerifyThread *thread, const Set *set)
{
    size_t blocks = thread->blocks;
    size_t bytes = blocks * sizeof(StateBlock);
    const StateBlock *whole = set->states + (size_t)set->size * blocks;
    bool goes_on = !set->won && set->size < most_marks(thread->key->oracle);
    StateBlock *state = thread_state(thread, THREAD_STATES - 1);
    for (int i = 0; i < set->size; i++) {
        int last = set->cells[i];
        if (!has_cell(set->last_marks, last))
            continue;
        state_copy(state, set->states + (size_t)i * blocks, blocks);
        bool claimed = play(thread, state, last, set->marks);
        if (claimed != set->won) {
            Moves own = moves_ending_with(set->marks, last);
            record_moves_failure(thread, &own, claimed);
        }
        if (goes_on && !thread->result.order_matters && memcmp(state, whole, bytes) != 0)
            note_order(thread, set, last);
    }
    thread->result.checks += (uint64_t)mark_count(set->last_marks);
}

static void search(VerifyThread *thread, const Set *parent, int from)
{
    check_set(thread, parent);
    Set set;
    for (int cell = from; cell < thread->key->oracle->cells; cell++)
        if (extend(thread, parent, cell, &set))
            search(thread, &set, cell + 1);
}

/* Permutes the numbers below 2^bits. A unit's cost depends on how many cells it has, so taking
 * them in this order makes any stretch or stride of them a fair sample of the work. */
static Marks scatter(uint64_t unit, int bits)
{
    Marks mask = cell_bit(bits) - 1;
    for (int round = 0; round < 2; round++) {
        unit = (unit * 0x9E3779B97F4A7C15U + 0x94D049BB133111EBU) & mask;
        unit ^= unit >> (bits / 2 + 1);
    }
    return unit;
}

static void check_unit(VerifyThread *thread, uint64_t unit)
{
    int fixed = fixed_cells(thread->key->oracle);
    *thread->current = (Input){.kind = INPUT_BOARD};
    Set set = {.states = thread_state(thread, 0)};
    detector_start(thread->detector, set.states);
    FOR_EACH_CELL (cell, scatter(unit, fixed)) {
        Set parent = set;
        if (!extend(thread, &parent, cell, &set))
            return;
    }
    search(thread, &set, fixed);
}

const StageWork stage_merge = {.units = count_units, .check = check_unit};
