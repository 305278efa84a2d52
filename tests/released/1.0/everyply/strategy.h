/* everyply/strategy.h: the interface of a win-detection strategy, built in or in a plugin.
 *
 * A board has `rows` by `columns` cells, 64 at most, and is won by `k` or more marks in a row,
 * column or diagonal. Cells are numbered row by row. One player's marks are a uint64_t with a bit
 * per cell:
 *
 *     0 1 2        X . .
 *     3 4 5        . X .   is  (1 << 0) | (1 << 4) | (1 << 8)
 *     6 7 8        . . X
 *
 * A plugin includes this header and links against nothing. Every struct begins with its own size
 * and only ever grows at its end, so a plugin built today loads in every later release.
 */
#ifndef EVERYPLY_STRATEGY_H
#define EVERYPLY_STRATEGY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The bits of everyply_host.cpu. */
#define EVERYPLY_CPU_AVX2 1U

/* The most bytes that one player's state may take. */
#define EVERYPLY_MAX_STATE 4096

/* What the host tells a strategy. It is valid only during `prepare`. */
typedef struct everyply_host {
    size_t size;
    int rows, columns, k;
    unsigned cpu; /* the CPU features that the strategy may use */

    /* Zeroed memory for tables, aligned to 64 bytes, or NULL. The host frees it. */
    void *(*allocate)(const struct everyply_host *host, size_t bytes);
} everyply_host;

/* A strategy made ready for one board. The host zeroes it and sets `size`; `prepare` sets `play`,
 * `wins` or both. Each function gets `tables`, must depend on its arguments alone, and may be
 * called from several threads at once. */
typedef struct everyply_detector {
    size_t size;
    const void *tables; /* read-only once `prepare` returns */

    /* Each player has a state: flat bytes, aligned to 16, that the host zeroes, copies and
     * compares. Update it in place, since padding is compared too. `start`, if set, is called on
     * the zeroed state. `play` adds a mark and says whether it won; no earlier mark has. */
    size_t state_size;
    void (*start)(const void *tables, void *state);
    bool (*play)(const void *tables, void *state, int cell);

    /* The loop over `play` that gets timed; define it with EVERYPLY_REPLAY. The moves of `count`
     * games lie end to end in `cells`. It writes a byte per game: 1 if the first player completed
     * a line, 2 if the second did, else 0. Without it the host calls `play` through its pointer,
     * which costs more than the fastest checks do. */
    void (*replay)(const void *tables, const uint8_t *cells, const uint8_t *lengths, size_t count,
                   uint8_t *winners);

    /* Writes a byte for each set of marks: non-zero if it holds a line. It must be right for
     * any set of the board's cells and any count, and may not assume vector alignment. */
    void (*wins)(const void *tables, const uint64_t *marks, size_t count, uint8_t *won);
} everyply_detector;

typedef struct everyply_strategy {
    size_t size;         /* sizeof(everyply_strategy) */
    const char *name;    /* a permanent key in the database */
    const char *summary; /* the method, in a line */

    /* Fills in `detector` and returns NULL, or declines the board by returning the reason. */
    const char *(*prepare)(const everyply_host *host, everyply_detector *detector);
} everyply_strategy;

#if defined(__GNUC__)
#define EVERYPLY_EXPORT __attribute__((visibility("default")))
#define EVERYPLY_INLINE static inline __attribute__((always_inline, unused))
#else
#define EVERYPLY_EXPORT
#define EVERYPLY_INLINE static inline
#endif

/* The one symbol that a plugin defines: its strategies, ending with NULL. */
EVERYPLY_EXPORT const everyply_strategy *const *everyply_strategies(void);

/* The `start` to give EVERYPLY_REPLAY when a zeroed state is ready as it is. */
EVERYPLY_INLINE void everyply_no_start(const void *tables, void *state)
{
    (void)tables;
    (void)state;
}

/* Defines `name`, a `replay` with `start` and `play` inlined. `State` is the state's type. */
#define EVERYPLY_REPLAY(name, State, start, play)                                                  \
    static void name(const void *tables, const uint8_t *cells, const uint8_t *lengths,             \
                     size_t count, uint8_t *winners)                                               \
    {                                                                                              \
        for (size_t game = 0; game < count; game++) {                                              \
            const uint8_t *end = cells + lengths[game];                                            \
            uint8_t winner = 0;                                                                    \
            State first;                                                                           \
            State second;                                                                          \
            memset(&first, 0, sizeof first);                                                       \
            memset(&second, 0, sizeof second);                                                     \
            start(tables, &first);                                                                 \
            start(tables, &second);                                                                \
            while (cells != end) {                                                                 \
                if (play(tables, &first, *cells++)) {                                              \
                    winner = 1;                                                                    \
                    break;                                                                         \
                }                                                                                  \
                if (cells != end && play(tables, &second, *cells++)) {                             \
                    winner = 2;                                                                    \
                    break;                                                                         \
                }                                                                                  \
            }                                                                                      \
            winners[game] = winner;                                                                \
            cells = end;                                                                           \
        }                                                                                          \
    }

/* Defines `name`, a `wins` with `bool has_line(const void *tables, uint64_t marks)` inlined. */
#define EVERYPLY_WINS(name, has_line)                                                              \
    static void name(const void *__restrict tables, const uint64_t *__restrict marks,              \
                     size_t count, uint8_t *__restrict won)                                        \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            won[i] = has_line(tables, marks[i]);                                                   \
    }

#ifdef __cplusplus
}
#endif

#endif
