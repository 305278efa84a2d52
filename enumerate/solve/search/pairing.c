/* A proof, without search, that the defender can block every line although the attacker moves
 * first.
 *
 * Give a line that lacks n cells the weight 2^-n. If the weights sum to less than 1/2, the defender
 * blocks them all by always taking the heaviest cell (Erdős and Selfridge, 1973).
 *
 * The defender may also set pairs of cells aside, and answer either cell of a pair with the other.
 * That blocks each line that holds a whole pair. A line that holds one cell of a pair must be taken
 * to have lost that cell, which doubles its weight. So pairs are chosen, for the heaviest line
 * first, until the lines that remain pass the test. */
#include "enumerate/solve/search/internal.h"

/* A set of lines is a bit for each. */
typedef uint64_t LineBits;

enum { MOST_LINES = 64 };

/* No line lacks more than 32 cells, since no side has more moves. */
#define WHOLE (INT64_C(1) << 32)

/* Above this total a pairing is found too rarely to repay looking for it, unless the lines seldom
 * cross. Those that all run one way are paired by dominoes, whatever they weigh. */
#define HOPELESS (2 * WHOLE)

typedef struct {
    Marks cells[MOST_LINES];
    int64_t weights[MOST_LINES];
    LineBits through[MAX_CELLS];
    LineBits open; /* the lines that hold no whole pair */
} Pairing;

static int64_t weight_of(const Pairing *pairing, LineBits lines)
{
    int64_t sum = 0;
    FOR_EACH_CELL (line, lines & pairing->open)
        sum += pairing->weights[line];
    return sum;
}

static int heaviest_line(const Pairing *pairing)
{
    int heaviest = first_cell(pairing->open);
    FOR_EACH_CELL (line, pairing->open)
        heaviest = pairing->weights[line] > pairing->weights[heaviest] ? line : heaviest;
    return heaviest;
}

/* Returns the two of `cells` that leave the least weight, and sets by how much they change it. */
static Marks best_pair(const Pairing *pairing, Marks cells, int64_t *change)
{
    const LineBits *through = pairing->through;
    int64_t weights[MAX_CELLS];
    Marks best = 0;
    *change = INT64_MAX;
    FOR_EACH_CELL (a, cells) {
        weights[a] = weight_of(pairing, through[a]);
        FOR_EACH_CELL (b, cells & (cell_bit(a) - 1)) {
            int64_t shared = weight_of(pairing, through[a] & through[b]);
            int64_t doubled = weights[a] + weights[b] - 2 * shared;
            if (doubled - shared < *change) {
                *change = doubled - shared;
                best = cell_bit(a) | cell_bit(b);
            }
        }
    }
    return best;
}

static void set_aside(Pairing *pairing, Marks pair)
{
    LineBits split = 0; /* the lines that hold just one of the two */
    FOR_EACH_CELL (cell, pair) {
        pairing->open &= ~(split & pairing->through[cell]);
        split ^= pairing->through[cell];
    }
    FOR_EACH_CELL (line, split & pairing->open) {
        pairing->cells[line] &= ~pair;
        pairing->weights[line] *= 2;
    }
}

bool pairing_blocks(Search *search, const Side *attacker, Marks empty)
{
    int64_t total = 0;
    for (int line = 0; line < attacker->count; line++)
        total += WHOLE >> attacker->lines[line].lacking;
    bool is_hopeless = total > HOPELESS && attacker->count > mark_count(attacker->span & empty);
    if (total < WHOLE / 2 || is_hopeless || attacker->count > MOST_LINES)
        return total < WHOLE / 2;

    Pairing pairing = {0};
    for (int line = 0; line < attacker->count; line++) {
        pairing.open |= cell_bit(line);
        pairing.cells[line] = attacker->lines[line].cells & empty;
        pairing.weights[line] = WHOLE >> attacker->lines[line].lacking;
        FOR_EACH_CELL (cell, pairing.cells[line])
            pairing.through[cell] |= cell_bit(line);
    }
    while (total >= WHOLE / 2) {
        Marks cells = pairing.cells[heaviest_line(&pairing)];
        if (!has_several(cells))
            return false;
        int64_t change;
        set_aside(&pairing, best_pair(&pairing, cells, &change));
        total += change;
        search->work += STEP_WORK;
    }
    return true;
}
