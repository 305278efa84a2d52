#include "enumerate/verify/board.h"

#include <stdlib.h>

#include "enumerate/census.h"

enum { DEFAULT_SAMPLES = 100000 };

bool board_verifier_open(BoardVerifier *verifier, const Game *game, const VerifyOptions *options,
                         const Progress *progress, Error *error)
{
    *verifier = (BoardVerifier){.game = *game, .options = *options, .sequences = UNCOUNTED};
    if (!options->samples)
        verifier->options.samples = DEFAULT_SAMPLES;
    double seconds = 0;
    if (!plan_method(game, options, &verifier->method, &seconds, error) ||
        !answer_key_open(&verifier->key, game->shape, options->seed, error))
        return false;
    if (verifier->method == METHOD_MERGE && shape_cells(game->shape) <= MAX_SOLVED_CELLS) {
        Ply plies[MAX_SOLVED_CELLS + 1] = {0};
        if (!census_take(game, options->jobs, plies, progress, error))
            return false;
        verifier->sequences = plies_total(plies).sequences;
    }
    return true;
}

void board_verifier_close(BoardVerifier *verifier)
{
    answer_key_close(&verifier->key);
}

static bool examine_here(const Candidate *self, const AnswerKey *key, const Task *task,
                         Evidence *evidence, const Progress *progress, Error *error)
{
    return examine(self->context, key, task, NULL, evidence, progress, error);
}

Candidate candidate_in_process(const everyply_strategy *strategy)
{
    return (Candidate){.name = strategy->name, .context = strategy, .examine = examine_here};
}

/* One strategy's way through the stages. */
typedef struct {
    const BoardVerifier *verifier;
    const Candidate *candidate;
    Verification *verification;
    Evidence evidence; /* of the last stage */
    const Progress *progress;
    double done; /* of this strategy's work */
} Inquiry;

/* Runs a stage on every process of the cluster, after which `done` of the work is over. */
static bool gather_evidence(Inquiry *inquiry, Stage stage, double done, Error *error)
{
    const BoardVerifier *verifier = inquiry->verifier;
    const VerifyOptions *options = &verifier->options;
    Task task = {.game = verifier->game,
                 .stage = stage,
                 .cpu = options->cpu,
                 .seed = options->seed,
                 .samples = options->samples,
                 .jobs = options->jobs,
                 .share = (uint64_t)cluster_rank(options->cluster),
                 .shares = (uint64_t)cluster_size(options->cluster)};
    Progress part = progress_part(inquiry->progress, NULL, inquiry->done, done);
    inquiry->done = done;
    Evidence own = {0};
    bool ok =
        inquiry->candidate->examine(inquiry->candidate, &verifier->key, &task, &own, &part, error);
    Evidence *shares = cluster_gather(options->cluster, ok, &own, sizeof own, error);
    if (!shares)
        return false;
    inquiry->evidence = (Evidence){0};
    for (uint64_t share = 0; share < task.shares; share++)
        evidence_add(&inquiry->evidence, &shares[share]);
    free(shares);
    return true;
}

/* Adds the last stage's evidence to the verification. A failure is told from the first stage that
 * finds one, with that stage's counts alone, so that they read as "so many of so many". */
static void weigh(Inquiry *inquiry, const char *form, const char *inputs)
{
    const Evidence *evidence = &inquiry->evidence;
    Verification *verification = inquiry->verification;
    if (evidence->status == STATUS_PASS && evidence->failures == 0) {
        verification->checks += evidence->checks;
        return;
    }
    verification->counterexample = evidence->counterexample;
    verification->checks = evidence->checks;
    if (evidence->status != STATUS_PASS) {
        verification->status = evidence->status;
        verification->cases = verification->failures = 0;
        *verification->expected = *verification->actual = '\0';
        TEXT_SET(verification->reason, "%s", evidence->reason);
        return;
    }
    verification->status = STATUS_FAIL;
    verification->failures = evidence->failures;
    TEXT_SET(verification->reason, "%s is wrong on %s of %s %s", form,
             count_grouped(evidence->failures).text, count_grouped(evidence->checks).text, inputs);
    TEXT_SET(verification->expected, "%s", evidence->expected.text);
    TEXT_SET(verification->actual, "%s", evidence->actual.text);
}

static bool is_settled(const Verification *verification)
{
    return verification->status != STATUS_PASS && verification->status != STATUS_UNPROVED;
}

static bool walk(Inquiry *inquiry, bool has_play, Error *error)
{
    if (!gather_evidence(inquiry, STAGE_WALK, 0.99, error))
        return false;
    inquiry->verification->cases = inquiry->evidence.cases;
    weigh(inquiry, has_play ? "`play`" : "`wins`", "sequences");
    return true;
}

static bool merge(Inquiry *inquiry, bool has_play, Error *error)
{
    Verification *verification = inquiry->verification;
    verification->cases = inquiry->verifier->sequences;
    TEXT_SET(verification->reason, "the proof assumes that the strategy's answers depend on its "
                                   "arguments alone");
    if (!has_play)
        return true; /* every set is checked next, and `wins` sees nothing else */
    if (!gather_evidence(inquiry, STAGE_MERGE, 0.5, error))
        return false;
    bool unmerged = inquiry->evidence.order_matters;
    if (unmerged && orders_are_walkable(inquiry->verifier->key.oracle)) {
        if (!gather_evidence(inquiry, STAGE_ORDERS, 0.99, error))
            return false;
        weigh(inquiry, "`play`", "orders of one player's moves");
        return true;
    }
    weigh(inquiry, "`play`", "pairs of a set of marks and a next move");
    if (unmerged && verification->status == STATUS_FAIL)
        TEXT_APPEND(verification->reason,
                    "; its state depends on the order of the moves, so a shorter "
                    "counterexample may exist");
    if (unmerged && !is_settled(verification)) {
        verification->status = STATUS_UNPROVED;
        verification->cases = verification->checks;
        TEXT_SET(verification->reason,
                 "no wrong answer was found, but its state depends on the order of the moves, so "
                 "games cannot be merged, and there are too many orders to walk");
    }
    return true;
}

static bool sample(Inquiry *inquiry, Error *error)
{
    if (!gather_evidence(inquiry, STAGE_SAMPLE, 0.99, error))
        return false;
    Verification *verification = inquiry->verification;
    uint64_t games = inquiry->verifier->options.samples;
    verification->status = STATUS_UNPROVED;
    verification->cases = inquiry->evidence.cases;
    TEXT_SET(verification->reason,
             "no wrong answer in %s random game%s, or on any line or near miss of one; a sample is "
             "not a proof",
             count_grouped(games).text, plural(games));
    weigh(inquiry, "the strategy", "sampled checks");
    return true;
}

/* A state that overflows explains any wrong answer, so this overrules a failure too. */
static bool check_bounds(Inquiry *inquiry, Error *error)
{
    if (!gather_evidence(inquiry, STAGE_BOUNDS, inquiry->done, error))
        return false;
    weigh(inquiry, "", "");
    return true;
}

bool verify_candidate(const BoardVerifier *verifier, const Candidate *candidate,
                      Verification *verification, const Progress *progress, Error *error)
{
    Method method = verifier->method;
    *verification =
        (Verification){.game = verifier->game, .problem = PROBLEM_MOVES, .method = method};
    TEXT_SET(verification->strategy, "%s", candidate->name);
    Inquiry inquiry = {.verifier = verifier,
                       .candidate = candidate,
                       .verification = verification,
                       .progress = progress};
    if (!gather_evidence(&inquiry, STAGE_PREPARE, 0, error))
        return false;
    weigh(&inquiry, "", "");
    bool has_play = inquiry.evidence.has_play;
    bool has_wins = inquiry.evidence.has_wins;

    bool ok =
        is_settled(verification) || (method == METHOD_WALK    ? walk(&inquiry, has_play, error)
                                     : method == METHOD_MERGE ? merge(&inquiry, has_play, error)
                                                              : sample(&inquiry, error));
    if (ok && has_play && verification->status != STATUS_ERROR &&
        verification->status != STATUS_SKIPPED)
        ok = check_bounds(&inquiry, error);
    if (ok && has_wins && method != METHOD_SAMPLE && !is_settled(verification)) {
        ok = gather_evidence(&inquiry, STAGE_SETS, 1, error);
        weigh(&inquiry, "`wins`", "sets of marks");
    }
    if (ok && has_play && !is_settled(verification)) {
        ok = gather_evidence(&inquiry, STAGE_REPLAY, 1, error);
        weigh(&inquiry, "`replay`", "timed games");
    }
    return ok;
}
