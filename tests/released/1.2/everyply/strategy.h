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

#include <stdalign.h>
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
    const char *summary; /* the method, in a line; may be NULL */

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

/* Defines `name`, a `replay` with `start` and `play` inlined. `State` is the state's type.
 * Its own names end in _, so that they hide none of yours. */
#define EVERYPLY_REPLAY(name, State, start, play)                                                  \
    static void name(const void *tables_, const uint8_t *cells_, const uint8_t *lengths_,          \
                     size_t count_, uint8_t *winners_)                                             \
    {                                                                                              \
        for (size_t game_ = 0; game_ < count_; game_++) {                                          \
            const uint8_t *end_ = cells_ + lengths_[game_];                                        \
            uint8_t winner_ = 0;                                                                   \
            alignas(16) alignas(State) State first_;                                               \
            alignas(16) alignas(State) State second_;                                              \
            memset(&first_, 0, sizeof first_);                                                     \
            memset(&second_, 0, sizeof second_);                                                   \
            start(tables_, &first_);                                                               \
            start(tables_, &second_);                                                              \
            while (cells_ != end_) {                                                               \
                if (play(tables_, &first_, *cells_++)) {                                           \
                    winner_ = 1;                                                                   \
                    break;                                                                         \
                }                                                                                  \
                if (cells_ != end_ && play(tables_, &second_, *cells_++)) {                        \
                    winner_ = 2;                                                                   \
                    break;                                                                         \
                }                                                                                  \
            }                                                                                      \
            winners_[game_] = winner_;                                                             \
            cells_ = end_;                                                                         \
        }                                                                                          \
    }

/* Defines `name`, a `wins` with `bool has_line(const void *tables, uint64_t marks)` inlined. */
#define EVERYPLY_WINS(name, has_line)                                                              \
    static void name(const void *__restrict tables_, const uint64_t *__restrict marks_,            \
                     size_t count_, uint8_t *__restrict won_)                                      \
    {                                                                                              \
        for (size_t i_ = 0; i_ < count_; i_++)                                                     \
            won_[i_] = has_line(tables_, marks_[i_]);                                              \
    }

#ifdef __cplusplus
}
#endif

#endif
