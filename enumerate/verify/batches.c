/* Checking `wins` on every set of cells. */
#include "enumerate/verify/stage.h"

enum { LONGEST_PIECE = 67 }; /* more than two AVX2 vectors of answers, so every tail occurs */

/* Sets to ask about, with room for the answers and GUARD bytes more. */
typedef struct {
    VerifyThread *thread;
    const Marks *sets;
    const uint8_t *expected;
    uint8_t *answers;
    uint16_t *claims;
} Batch;

/* The answers start out wrong, to catch one that is left unwritten, or else right, to catch a
 * strategy that merely changes what it finds. */
static inline void ask(const Batch *batch, size_t first, size_t count, bool start_wrong)
{
    const everyply_detector *calls = &batch->thread->detector->calls;
    const uint8_t *expected = batch->expected + first;
    uint8_t *answers = batch->answers + first;
    uint16_t *claims = batch->claims + first;
    batch->thread->current->board.marks[0] = batch->sets[first];
    for (size_t i = 0; i < count; i++)
        answers[i] = expected[i] ^ start_wrong;
    calls->wins(calls->tables, batch->sets + first, count, answers);
    for (size_t i = 0; i < count; i++)
        claims[i] = claims[i] == expected[i] ? answers[i] != 0 : claims[i];
}

static void ask_guarded(const Batch *batch, size_t first, size_t count, bool start_wrong)
{
    memset(batch->answers + first + count, UNWRITTEN, GUARD);
    ask(batch, first, count, start_wrong);
    if (!is_unwritten(batch->answers + first + count) &&
        batch->claims[first] == batch->expected[first])
        batch->claims[first] = OVERRAN;
}

/* Vector code has a body and a tail. Alone, each set meets the tail; in the whole batch, the body;
 * and in the pieces, some other lane and offset. */
void ask_batches(VerifyThread *thread, const Marks *sets, const uint8_t *expected, size_t count,
                 uint64_t variation, uint16_t *claims)
{
    uint8_t answers[ORACLE_BLOCK + GUARD];
    const Batch batch = {thread, sets, expected, answers, claims};
    for (size_t i = 0; i < count; i++)
        claims[i] = expected[i];
    *thread->current = (Input){.kind = INPUT_BOARD};
    for (size_t i = 0; i < count; i++)
        ask(&batch, i, 1, true);
    for (size_t first = 0, length = 0, turn = variation; first < count; first += length) {
        turn += 29; /* any step that is coprime to the modulus gives every length in time */
        length = MIN(1 + turn % LONGEST_PIECE, count - first);
        ask_guarded(&batch, first, length, false);
    }
    for (size_t length = 0; variation == 0 && length <= MIN(LONGEST_PIECE, count - 1); length++)
        ask_guarded(&batch, count - 1 - length, length, true);
    ask_guarded(&batch, 0, count, true);
    thread->result.checks += count;
}

/* Asks about the same sets again, repeated into one long batch. */
static void ask_at_length(VerifyThread *thread, const Marks *sets, const uint8_t *expected,
                          size_t count, uint16_t *claims)
{
    struct {
        Marks sets[LONG_BATCH];
        uint8_t expected[LONG_BATCH], answers[LONG_BATCH + GUARD];
        uint16_t claims[LONG_BATCH];
    } all;
    size_t last = count - 1; /* `count` is a power of two */
    for (size_t i = 0; i < LONG_BATCH; i++) {
        all.sets[i] = sets[i & last];
        all.claims[i] = all.expected[i] = expected[i & last];
    }
    ask_guarded(&(Batch){thread, all.sets, all.expected, all.answers, all.claims}, 0, LONG_BATCH,
                true);
    for (size_t i = 0; i < LONG_BATCH; i++)
        if (claims[i & last] == all.expected[i])
            claims[i & last] = all.claims[i];
}

static uint64_t count_blocks(const Task *task, const AnswerKey *key)
{
    (void)task;
    return cell_bit(MAX(0, key->oracle->cells - ORACLE_BLOCK_CELLS));
}

static void check_block(VerifyThread *thread, uint64_t block)
{
    const Oracle *oracle = thread->key->oracle;
    size_t count = cell_bit(MIN(oracle->cells, ORACLE_BLOCK_CELLS));
    Marks sets[ORACLE_BLOCK];
    uint8_t expected[ORACLE_BLOCK];
    uint16_t claims[ORACLE_BLOCK];
    for (size_t i = 0; i < ORACLE_BLOCK; i++)
        sets[i] = block * ORACLE_BLOCK + i;
    oracle_block(oracle, sets[0], expected);
    ask_batches(thread, sets, expected, count, block, claims);
    if (block == 0)
        ask_at_length(thread, sets, expected, count, claims);
    for (size_t i = 0; i < count; i++)
        if (claims[i] != expected[i])
            record_set_failure(thread, sets[i], claims[i]);
}

const StageWork stage_sets = {.units = count_blocks, .check = check_block};
