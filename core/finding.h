/* What a check can find, other than a plain pass. Each finding has one status, so a row's status
 * follows from its finding. docs/commands.md explains them all; programs rely on the names. */
#pragma once

typedef enum {
    STATUS_UNCHECKED, /* There is no verdict yet. It is zero so that a blank record cannot pass. */
    STATUS_PASS,      /* Every case was covered, and every answer was right. */
    STATUS_FAIL,
    STATUS_ERROR,
    STATUS_SKIPPED,
    STATUS_UNPROVED,
} Status;

#define FINDINGS(X)                                                                                \
    X(NONE, "", PASS)                                                                              \
    X(REPLAY_SAMPLED, "replay_sampled", PASS)                                                      \
    X(SAMPLED, "sampled", UNPROVED)                                                                \
    X(CHANCE, "chance", UNPROVED)                                                                  \
    X(UNINITIALISED, "uninitialised", UNPROVED)                                                    \
    X(UNKNOWN_ANSWERS, "unknown_answers", UNPROVED)                                                \
    X(WRONG_ANSWER, "wrong_answer", FAIL)                                                          \
    X(INCONSISTENT, "inconsistent", FAIL)                                                          \
    X(BEATEN, "beaten", FAIL)                                                                      \
    X(ILLEGAL_MOVE, "illegal_move", FAIL)                                                          \
    X(BAD_PROBABILITIES, "bad_probabilities", FAIL)                                                \
    X(MISPLACED_MOVE, "misplaced_move", FAIL)                                                      \
    X(REFUSED_MOVE, "refused_move", FAIL)                                                          \
    X(OVERWRITTEN_CELL, "overwritten_cell", FAIL)                                                  \
    X(LOST_TURN, "lost_turn", FAIL)                                                                \
    X(MISSED_END, "missed_end", FAIL)                                                              \
    X(EARLY_END, "early_end", FAIL)                                                                \
    X(WRONG_RESULT, "wrong_result", FAIL)                                                          \
    X(BAD_INPUT, "bad_input", FAIL)                                                                \
    X(DOES_NOT_COMPILE, "does_not_compile", ERROR)                                                 \
    X(CRASH, "crash", ERROR)                                                                       \
    X(UNDEFINED_BEHAVIOUR, "undefined_behaviour", ERROR)                                           \
    X(LIMIT, "limit", ERROR)                                                                       \
    X(BAD_PLUGIN, "bad_plugin", ERROR)                                                             \
    X(DECLINED, "declined", SKIPPED)                                                               \
    X(MACHINE, "machine", SKIPPED)                                                                 \
    X(NOTHING_TO_CHECK, "nothing_to_check", SKIPPED)                                               \
    X(OTHER_LANGUAGE, "other_language", SKIPPED)                                                   \
    X(UNCLEAR_CALL, "unclear_call", SKIPPED)                                                       \
    X(SEEMS_WRONG, "seems_wrong", SKIPPED)                                                         \
    X(NO_WAY_IN, "no_way_in", SKIPPED)                                                             \
    X(UNCONFINED, "unconfined", SKIPPED)                                                           \
    X(UNREADABLE, "unreadable", SKIPPED)                                                           \
    X(TOO_LARGE, "too_large", SKIPPED)                                                             \
    X(OUT_OF_TIME, "out_of_time", SKIPPED)

#define FINDING_ID(id, name, status) FINDING_##id,
typedef enum { FINDINGS(FINDING_ID) } Finding;

/* Each list of names is in the order of its enum, and ends with NULL. */
extern const char *const status_names[], *const finding_names[];

Status finding_status(Finding finding);
