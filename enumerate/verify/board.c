#include "enumerate/verify/verify.h"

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
        !answer_key_open(&verifier->key, game, options->seed, error))
        return false;
    if (verifier->method == METHOD_MERGE && !game->gravity &&
        shape_cells(game->shape) <= MAX_SOLVED_CELLS) {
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
                         StageResult *result, const Progress *progress, Error *error)
{
    return examine(self->context, key, task, NULL, result, progress, error);
}

Candidate candidate_in_process(const everyply_strategy *strategy)
{
    return (Candidate){.name = strategy->name, .context = strategy, .examine = examine_here};
}

/* The state of verifying one strategy, which is carried from stage to stage. */
typedef struct {
    const BoardVerifier *verifier;
    const Candidate *candidate;
    Verification *verification;
    StageResult result; /* of the last stage */
    const Progress *progress;
    double done; /* of this strategy's work */
} VerifyState;

/* Runs a stage on every process of the cluster, after which `done` of the work is over. */
static bool gather_results(VerifyState *state, Stage stage, double done, Error *error)
{
    const BoardVerifier *verifier = state->verifier;
    const VerifyOptions *options = &verifier->options;
    Task task = {.game = verifier->game,
                 .stage = stage,
                 .cpu = options->cpu,
                 .seed = options->seed,
                 .samples = options->samples,
                 .jobs = options->jobs,
                 .share = (uint64_t)cluster_rank(options->cluster),
                 .shares = (uint64_t)cluster_size(options->cluster)};
    Progress part = progress_part(state->progress, NULL, state->done, done);
    state->done = done;
    StageResult own = {0};
    bool ok =
        state->candidate->examine(state->candidate, &verifier->key, &task, &own, &part, error);
    StageResult *shares = cluster_gather(options->cluster, ok, &own, sizeof own, error);
    if (!shares)
        return false;
    state->result = (StageResult){0};
    for (uint64_t share = 0; share < task.shares; share++)
        stage_result_add(&state->result, &shares[share]);
    free(shares);
    return true;
}

/* Adds the last stage's result to the verification. A failure is reported from the first stage that
 * finds one, with that stage's counts alone, so that they read as "so many of so many". */
static void add_stage(VerifyState *state, const char *form, const char *inputs)
{
    const StageResult *result = &state->result;
    Verification *verification = state->verification;
    if (result->status != STATUS_UNCHECKED) {
        verification_settle(verification,
                            result->status == STATUS_SKIPPED ? FINDING_DECLINED : FINDING_CRASH);
        verification->checks = result->checks;
        verification->cases = verification->failures = 0;
        verification->counterexample = result->counterexample;
        *verification->expected = *verification->actual = '\0';
        TEXT_SET(verification->reason, "%s", result->reason);
    } else if (result->failures) {
        stage_result_fail(result, short_text("%s is ", form).text, inputs, verification);
    } else {
        verification->checks += result->checks;
        if (result->unreachable)
            TEXT_APPEND(verification->reason,
                        "%s`wins` is wrong on sets of marks that this game cannot reach, which "
                        "strategy.h does not allow; a game without gravity would fail it",
                        *verification->reason ? "; " : "");
    }
}

/* `form` and `inputs` name what is wrong, and on what, if anything is. */
static bool run_stage(VerifyState *state, Stage stage, double done, const char *form,
                      const char *inputs, Error *error)
{
    if (!gather_results(state, stage, done, error))
        return false;
    add_stage(state, form, inputs);
    return true;
}

static bool is_settled(const Verification *verification)
{
    return verification->status != STATUS_UNCHECKED && verification->status != STATUS_UNPROVED;
}

static bool walk(VerifyState *state, bool has_play, Error *error)
{
    if (!gather_results(state, STAGE_WALK, state->result.has_replay ? 0.3 : 0.99, error))
        return false;
    state->verification->cases = state->result.cases;
    add_stage(state, has_play ? "`play`" : "`wins`", "sequences");
    return true;
}

static bool merge(VerifyState *state, bool has_play, Error *error)
{
    Verification *verification = state->verification;
    verification->cases = state->verifier->sequences;
    TEXT_SET(verification->reason, "the proof assumes that the strategy's answers depend on its "
                                   "arguments alone");
    if (!has_play)
        return true; /* every set is checked next, and `wins` sees nothing else */
    if (!gather_results(state, STAGE_MERGE, 0.5, error))
        return false;
    bool unmerged = state->result.order_matters;
    if (unmerged && orders_are_walkable(state->verifier->key.oracle))
        return run_stage(
            state, STAGE_ORDERS, 0.99, "`play`",
            state->verifier->game.gravity ? "sequences" : "orders of one player's moves", error);
    add_stage(state, "`play`", "pairs of a set of marks and a next move");
    if (unmerged && verification->status == STATUS_FAIL)
        TEXT_APPEND(verification->reason,
                    "; its state depends on the order of the moves, so a shorter "
                    "counterexample may exist");
    if (unmerged && !is_settled(verification)) {
        verification_settle(verification, FINDING_SAMPLED);
        verification->cases = verification->checks;
        TEXT_SET(verification->reason,
                 "no wrong answer was found, but its state depends on the order of the moves, so "
                 "games cannot be merged, and there are too many orders to walk");
    }
    return true;
}

static bool sample(VerifyState *state, Error *error)
{
    if (!gather_results(state, STAGE_SAMPLE, 0.99, error))
        return false;
    Verification *verification = state->verification;
    uint64_t games = state->verifier->options.samples;
    verification_settle(verification, FINDING_SAMPLED);
    verification->cases = state->result.cases;
    TEXT_SET(verification->reason,
             "no wrong answer in %s random game%s, or on any line or near miss of one; a sample is "
             "not a proof",
             count_grouped(games).text, plural(games));
    add_stage(state, "the strategy", "sampled checks");
    return true;
}

/* A passing verification's `checks` count the timed games once, and no other stage of `replay`. */
static bool check_replay(VerifyState *state, Stage stage, const char *inputs, Error *error)
{
    if (is_settled(state->verification))
        return true;
    if (!gather_results(state, stage, 1, error))
        return false;
    if (stage == STAGE_REPLAY || state->result.failures || state->result.status != STATUS_UNCHECKED)
        add_stage(state, "`replay`", inputs);
    return true;
}

/* `replay` shows no state, so its games cannot be merged, and only a walk covers them all. */
static bool check_own_replay(VerifyState *state, Error *error)
{
    const BoardVerifier *verifier = state->verifier;
    bool ok = true;
    if (verifier->method == METHOD_WALK)
        ok = check_replay(state, STAGE_REPLAY_WALK, "sequences", error);
    else if (verifier->key.oracle->cells <= REPLAYED_SET_CELLS)
        ok = check_replay(state, STAGE_REPLAY_SETS, "games, one for each set of marks", error);
    ok = ok && check_replay(state, STAGE_REPLAY, "timed games", error) &&
         check_replay(state, STAGE_REPLAY_LONG, "games in one long batch", error);
    if (verifier->method == METHOD_MERGE && state->verification->status == STATUS_UNCHECKED) {
        state->verification->finding = FINDING_REPLAY_SAMPLED;
        TEXT_APPEND(state->verification->reason,
                    "; `replay`, the loop that gets timed, was only sampled");
    }
    return ok;
}

bool verify_candidate(const BoardVerifier *verifier, const Candidate *candidate,
                      Verification *verification, const Progress *progress, Error *error)
{
    Method method = verifier->method;
    *verification =
        (Verification){.game = verifier->game, .problem = BOARD_PROBLEM, .method = method};
    TEXT_SET(verification->strategy, "%s", candidate->name);
    VerifyState state = {.verifier = verifier,
                         .candidate = candidate,
                         .verification = verification,
                         .progress = progress};
    if (!run_stage(&state, STAGE_PREPARE, 0, "", "", error))
        return false;
    bool has_play = state.result.has_play;
    bool has_wins = state.result.has_wins;
    bool has_replay = state.result.has_replay;

    bool ok = is_settled(verification) || (method == METHOD_WALK    ? walk(&state, has_play, error)
                                           : method == METHOD_MERGE ? merge(&state, has_play, error)
                                                                    : sample(&state, error));

    /* A state that overflows explains any wrong answer, so this overrules a failure too. */
    if (ok && has_play && verification->status != STATUS_ERROR &&
        verification->status != STATUS_SKIPPED)
        ok = run_stage(&state, STAGE_BOUNDS, state.done, "", "", error);
    if (ok && has_wins && method != METHOD_SAMPLE && !is_settled(verification))
        ok = run_stage(&state, STAGE_SETS, method == METHOD_WALK ? state.done : 1, "`wins`",
                       "sets of marks", error);
    if (ok && has_replay)
        ok = check_own_replay(&state, error);
    else if (ok && has_play)
        ok = check_replay(&state, STAGE_REPLAY, "timed games", error);
    if (ok && verification->status == STATUS_UNCHECKED && verification->checks > 0)
        verification->status = STATUS_PASS;
    return ok;
}
