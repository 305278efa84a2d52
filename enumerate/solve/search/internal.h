/* The search asks one question: can one side, the attacker, force a win within so many moves?
 *
 *     search.c    turns answers to that question into values and lengths
 *     normal.c    answers it where a line wins        pairing.c   a quick proof of "no"
 *     misere.c    answers it where a line loses       table.c     remembers the answers
 */
#pragma once

#include <assert.h>

#include "core/game/reference.h"
#include "enumerate/solve/search/search.h"

enum { ATTACKER, DEFENDER };

/* No win takes this many moves. */
enum { NEVER = MAX_CELLS + 1 };

/* A move counts as this much work, and one more for each open line. */
enum { STEP_WORK = 8 };

#define ALL_CELLS (~(Marks)0)

typedef struct {
    Marks cells;
    int lacking; /* how many of them are empty */
} Line;

/* The lines that one side can still complete in the moves that it has left. */
typedef struct {
    int count;
    Marks span;    /* every cell of them, marked or not */
    Marks endings; /* the empty cells that complete one */
    Line lines[MAX_LINES + 1];
} Side;

/* A position, reduced to what can still matter. */
typedef struct {
    Marks empty;
    Side sides[2];
} Node;

/* What is known of a position: the attacker wins within `enough` moves, and not within `too_few`.
 */
typedef struct {
    uint8_t too_few, enough;
} Bounds;

/* A whole description of a position, so that two are never mistaken for each other. */
typedef struct {
    Marks words[2];
    uint8_t kind;
} Key;

typedef struct Bucket Bucket;

typedef struct {
    Bucket *buckets;
    size_t mapped;     /* buckets that there is room for */
    size_t size, most; /* buckets in use, and how many that may grow to; both are powers of 2 */
    size_t added;      /* entries since it last grew */
    int bytes;         /* that a set of cells takes */
    Marks images[sizeof(Marks)][256][8]; /* of each byte of such a set, under each symmetry */
} ProofTable;

bool table_open(ProofTable *table, const Game *game, uint64_t memory, Error *error);
void table_close(ProofTable *table);

/* With `afresh` it empties the table. From then on the table keeps within `memory`. */
void table_prepare(ProofTable *table, bool afresh, uint64_t memory);

/* Returns the same key for all rotations and reflections. `kind` is whatever else matters. */
Key table_key(const ProofTable *table, const Node *node, int kind);
Bounds table_find(const ProofTable *table, const Key *key);

/* Records an answer. Those that took the most work are kept the longest. */
void table_add(ProofTable *table, const Key *key, int moves, bool wins, uint64_t work);

struct Search {
    Game game;
    LineList lines;
    ProofTable table;

    /* The rest describes the present call of search_position. */
    const Progress *progress;
    Error *error;
    bool interrupted;
    uint64_t work, next_report;
    uint64_t end;   /* The budget is spent once `work` reaches this. */
    uint64_t share; /* Each open question gets this much work in the present round. */
    uint64_t limit; /* Once `work` passes this, every answer is void, and none is recorded. */
};

/* Records an answer that has taken the work since `started`, and reports progress now and then. */
void search_record(Search *search, const Key *key, int moves, bool wins, uint64_t started);

static inline bool is_out_of_work(const Search *search)
{
    return search->work > search->limit;
}

static inline bool has_several(Marks marks)
{
    return marks & (marks - 1);
}

/* Returns the empty cells that lie on an open line of either side. */
static inline Marks live_cells(const Node *node)
{
    return (node->sides[ATTACKER].span | node->sides[DEFENDER].span) & node->empty;
}

/* Returns the one of `cells` with the highest score. Scores are below 2^26. */
static inline int best_cell(const uint32_t scores[MAX_CELLS], Marks cells)
{
    uint32_t best = 0;
    FOR_EACH_CELL (cell, cells)
        best = MAX(best, scores[cell] * MAX_CELLS + (uint32_t)cell);
    return (int)(best % MAX_CELLS);
}

/* Copies the lines that avoid `blocked` and that lack at most `most` cells once `marked` is played.
 * `empty` is what is empty after that. `to` may be `from`. */
static inline void side_update(Side *to, const Side *from, Marks marked, Marks blocked, Marks empty,
                               int most)
{
    int count = 0;
    Marks span = 0;
    Marks endings = 0;
    for (const Line *line = from->lines, *end = line + from->count; line < end; line++) {
        Line next = {line->cells, line->lacking - ((line->cells & marked) != 0)};
        bool kept = !(next.cells & blocked) & (next.lacking <= most);
        Marks cells = next.cells & -(Marks)kept; /* Branches here could not be predicted. */
        span |= cells;
        endings |= cells & -(Marks)(next.lacking == 1);
        to->lines[count] = next;
        count += kept;
    }
    to->count = count;
    to->span = span;
    to->endings = endings & empty;
}

/* Makes a move, after which the mover has `own_moves` that matter and the other `other_moves`. */
static inline void node_play(Search *search, Node *next, const Node *node, int mover, int cell,
                             int own_moves, int other_moves)
{
    assert(has_cell(node->empty, cell));
    Marks move = cell_bit(cell);
    search->work += (uint64_t)(STEP_WORK + node->sides[0].count + node->sides[1].count);
    next->empty = node->empty - move;
    side_update(&next->sides[mover], &node->sides[mover], move, 0, next->empty, own_moves);
    side_update(&next->sides[!mover], &node->sides[!mover], 0, move, next->empty, other_moves);
}

/* These answer the question with `mover` to move. `moves` counts the moves of the side that has to
 * complete a line: the attacker's in normal play, and the defender's in misère. */
bool normal_wins(Search *search, const Node *node, int mover, int moves);
bool misere_wins(Search *search, const Node *node, int mover, int moves);

/* Whether a pairing shows that the defender can block all of these lines, moving second. */
bool pairing_blocks(Search *search, const Side *attacker, Marks empty);
