/* Alpha-beta search with a null window. The mover reaches a target if some move keeps the opponent
 * from reaching 1 - target. It is written once, in functions that are inlined into two twins at the
 * end of the file; each twin hands them its own functions to recurse through.
 *
 * Several threads may ask the same question at once. They share the work through the table: each
 * puts off the moves that another is busy with, and drops whatever another has answered. */
#include "enumerate/solve/gravity/search.h"

#include "enumerate/solve/gravity/order.h"

enum {
    NODES_BETWEEN_CHECKS = 256,
    GLANCED_PLIES = 4,   /* A question with no more plies to go is small. */
    MIRRORED_DISCS = 14, /* Past this, a position's mirror image is seldom met. */
    SHARED_PLIES = 14,   /* A question with fewer plies to go is too small to share. */
};

/* Turns the answer to a node's question into whether its parent's mover gets what it asks. */
static inline Answer for_parent(const Node *node, Answer answer)
{
    return answer == UNKNOWN ? UNKNOWN : (Answer)(answer != node->is_opponents);
}

/* Plays any forced moves, and then answers the node's question if that needs no search. */
INLINE Answer settle(const Grid *grid, bool avx2, Node *node)
{
    Board *board = &node->board;
    int soonest = plies_to_loss(grid);
    for (;;) {
        node->moves = safe_moves(grid, board);
        if (!node->moves)
            return node->target <= -score_after(board, soonest) ? YES : NO;

        /* The target may be more than the quickest win, or no more than the quickest loss. */
        if (node->target > score_after(board, soonest + 1))
            return NO;
        if (node->target <= -score_after(board, soonest + 2))
            return YES;
        if (has_several(node->moves))
            break;
        *board = board_after(grid, avx2, board, node->moves);
        node->target = 1 - node->target;
        node->is_opponents = !node->is_opponents;
    }
    return !grid->game.misere && following_holds(grid, avx2, board, node->target) ? NO : UNKNOWN;
}

/* The question is whether one side wins within this many plies. */
static inline int plies_to_go(const Node *node)
{
    return plies_to_score(&node->board, node->target > 0 ? node->target : 1 - node->target,
                          node->target > 0);
}

INLINE Answer settle_move(const Grid *grid, bool avx2, const Node *node, Bits move, Node *child)
{
    child->board = board_after(grid, avx2, &node->board, move);
    child->target = 1 - node->target;
    child->is_opponents = true;
    return settle(grid, avx2, child);
}

typedef Answer Search(Searcher *searcher, const Node *node);

/* A small question is answered sooner by trying each move than by sorting them or by the table. */
INLINE Answer glance(Searcher *searcher, bool avx2, Search *deeper, const Node *node)
{
    for (Bits moves = node->moves; moves; moves &= moves - 1) {
        Node child;
        Answer answer = settle_move(searcher->grid, avx2, node, lowest_bit(moves), &child);
        if (for_parent(&child, answer == UNKNOWN ? deeper(searcher, &child) : answer) == YES)
            return YES;
    }
    return NO;
}

/* Gives a node its key, which its mirror image shares. Moves that only pass are all alike, so it
 * keeps one of them. */
INLINE void identify(const Searcher *searcher, bool avx2, Node *node)
{
    const Grid *grid = searcher->grid;
    Remainder rest = remainder_of(grid, avx2, &node->board);
    node->moves = (node->moves & rest.moves) | lowest_bit(node->moves & ~rest.moves);
    if (mark_count(node->board.taken) <= MIRRORED_DISCS) {
        Bits own = grid_mirror(grid, rest.own);
        Bits other = grid_mirror(grid, rest.other);
        if (own < rest.own || (own == rest.own && other < rest.other))
            rest = (Remainder){own, other, 0};
    }
    node->key = table_key(&searcher->table, rest.own, rest.other, node->board.empty);
}

static inline Answer look_up(const Node *node)
{
    return table_answer(&node->key, node->target);
}

/* Where other threads would see that one is busy with a node, or NULL if they need not. */
static inline _Atomic(const Bucket *) *busy_slot(const Searcher *searcher, const Node *node)
{
    if (!searcher->busy || plies_to_go(node) < SHARED_PLIES)
        return NULL;
    return &searcher->busy[(size_t)(node->key.bucket - searcher->table.buckets) % BUSY_SLOTS];
}

/* Drops the highest node on the path that another thread has answered, or all if told to stop. */
static void check_path(Searcher *searcher, const Node *node)
{
    bool stops = !searcher->may_go_on(searcher);
    for (; node->parent && (stops || searcher->busy); node = node->parent)
        if (stops || look_up(node) != UNKNOWN)
            searcher->dropped = stops ? node->parent : node;
}

/* Searches the children in turn until one gives the mover what it asks. */
INLINE Answer search_children(Searcher *searcher, Search *search, const Node *node, Node **queue,
                              int count)
{
    int fresh = count;
    for (int i = 0; i < count; i++) {
        Node *child = queue[i];
        Answer answer = i > 0 ? look_up(child) : UNKNOWN; /* A sibling's search may have met it. */
        _Atomic(const Bucket *) *slot = busy_slot(searcher, child);

        /* The first child is likely to settle the matter, so all threads work on it together. */
        if (answer == UNKNOWN && slot && i > 0 && i < fresh && READ(*slot) == child->key.bucket) {
            queue[count++] = child;
            continue;
        }
        child->parent = node;
        tally_lines(searcher->grid, node, child);
        while (answer == UNKNOWN) {
            if (slot)
                WRITE(*slot, child->key.bucket);
            answer = search(searcher, child);
            if (slot)
                WRITE(*slot, NULL);
            if (searcher->dropped == child) {
                searcher->dropped = NULL;
                answer = look_up(child);
            } else if (searcher->dropped) {
                return UNKNOWN;
            }
        }
        if (for_parent(child, answer) == YES)
            return YES;
    }
    return NO;
}

INLINE Answer search_moves(Searcher *searcher, bool avx2, Search *glancer, Search *search,
                           const Node *node)
{
    /* 1. Settle each move that needs no search. Start to fetch the buckets of the others, and rate
     * them meanwhile. */
    const Grid *grid = searcher->grid;
    Node children[MOST_COLUMNS];
    Node *end = children;
    for (Bits moves = node->moves; moves; moves &= moves - 1) {
        Answer answer = settle_move(grid, avx2, node, lowest_bit(moves), end);
        if (answer == UNKNOWN && plies_to_go(end) <= GLANCED_PLIES)
            answer = glancer(searcher, end);
        if (for_parent(end, answer) == YES)
            return YES;
        if (answer == UNKNOWN) {
            identify(searcher, avx2, end);
            end->promise = promise_of(grid, node, lowest_bit(moves), end);
            end++;
        }
    }

    /* 2. Look them all up before searching any, and queue the rest by promise. */
    Node *queue[2 * MOST_COLUMNS];
    int count = 0;
    for (Node *child = children; child < end; child++) {
        Answer answer = for_parent(child, look_up(child));
        if (answer == YES)
            return YES;
        if (answer == UNKNOWN) {
            int place = count++;
            for (; place > 0 && queue[place - 1]->promise < child->promise; place--)
                queue[place] = queue[place - 1];
            queue[place] = child;
        }
    }

    /* 3. Search them. */
    return search_children(searcher, search, node, queue, count);
}

INLINE Answer search_node(Searcher *searcher, bool avx2, Search *glancer, Search *search,
                          const Node *node)
{
    uint64_t before = searcher->nodes++;
    if (searcher->nodes % NODES_BETWEEN_CHECKS == 0)
        check_path(searcher, node);
    Answer answer =
        searcher->dropped ? UNKNOWN : search_moves(searcher, avx2, glancer, search, node);
    if (answer != UNKNOWN)
        table_record(&node->key, node->target, answer, searcher->nodes - before);
    return answer;
}

static Answer glance_plainly(Searcher *searcher, const Node *node)
{
    return glance(searcher, false, glance_plainly, node);
}

static Answer search_plainly(Searcher *searcher, const Node *node)
{
    return search_node(searcher, false, glance_plainly, search_plainly, node);
}

#if HAVE_AVX2
TARGET_AVX2 static Answer glance_with_avx2(Searcher *searcher, const Node *node)
{
    return glance(searcher, true, glance_with_avx2, node);
}

TARGET_AVX2 static Answer search_with_avx2(Searcher *searcher, const Node *node)
{
    return search_node(searcher, true, glance_with_avx2, search_with_avx2, node);
}
#else
#define search_with_avx2 search_plainly
#endif

Answer search_reaches(Searcher *searcher, const Board *board, int target)
{
    const Grid *grid = searcher->grid;
    assert(grid->game.misere || !(board->own_threats & playable(grid, board->taken)));
    const Node start = {0};
    Node root = {.board = *board, .target = target};
    Answer answer = settle(grid, false, &root);
    if (answer == UNKNOWN) {
        identify(searcher, false, &root);
        answer = look_up(&root);
    }
    if (answer != UNKNOWN)
        return for_parent(&root, answer);
    Node *queue[] = {&root};
    answer =
        search_children(searcher, grid->avx2 ? search_with_avx2 : search_plainly, &start, queue, 1);
    searcher->dropped = NULL;
    return answer;
}
