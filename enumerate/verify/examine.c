#include "enumerate/verify/examine.h"

#include <stdlib.h>

#include "enumerate/parallel.h"
#include "enumerate/verify/stage.h"

static const StageWork *const stages[] = {
    [STAGE_WALK] = &stage_walk,        [STAGE_MERGE] = &stage_merge,
    [STAGE_ORDERS] = &stage_walk,      [STAGE_SETS] = &stage_sets,
    [STAGE_SAMPLE] = &stage_sample,    [STAGE_BOUNDS] = &stage_bounds,
    [STAGE_REPLAY_WALK] = &stage_walk, [STAGE_REPLAY_SETS] = &stage_replay_sets,
    [STAGE_REPLAY] = &stage_replay,    [STAGE_REPLAY_LONG] = &stage_replay_long,
};

void stage_result_add(StageResult *sum, const StageResult *part)
{
    if (sum->status != STATUS_UNCHECKED)
        return;
    if (part->status != STATUS_UNCHECKED) {
        *sum = *part;
        return;
    }
    sum->has_play |= part->has_play;
    sum->has_wins |= part->has_wins;
    sum->has_replay |= part->has_replay;
    sum->order_matters |= part->order_matters;
    sum->unreachable += part->unreachable;
    sum->cases += part->cases;
    sum->checks += part->checks;
    sum->failures += part->failures;
    if (input_precedes(&part->counterexample, &sum->counterexample)) {
        sum->counterexample = part->counterexample;
        sum->expected = part->expected;
        sum->actual = part->actual;
    }
}

bool stage_result_count_failure(StageResult *result, const Input *input)
{
    result->failures++;
    if (!input_precedes(input, &result->counterexample))
        return false;
    result->counterexample = *input;
    return true;
}

void stage_result_fail(const StageResult *result, const char *subject, const char *inputs,
                       Verification *verification)
{
    verification_settle(verification, FINDING_WRONG_ANSWER);
    verification->checks = result->checks;
    verification->failures = result->failures;
    verification->counterexample = result->counterexample;
    TEXT_SET(verification->reason, "%swrong on %s of %s %s", subject,
             count_grouped(result->failures).text, count_grouped(result->checks).text, inputs);
    TEXT_SET(verification->expected, "%s", result->expected.text);
    TEXT_SET(verification->actual, "%s", result->actual.text);
}

bool answer_key_open(AnswerKey *key, const Game *game, uint64_t seed, Error *error)
{
    *key = (AnswerKey){.oracle = oracle_for(game, error)};
    return key->oracle && playouts_timed(key->oracle, seed, &key->timed, error) &&
           lengthen_timed_games(key, error) &&
           (key->oracle->cells > SMALL_BOARD_CELLS || write_whole_walk(key, error));
}

void answer_key_close(AnswerKey *key)
{
    free(key->oracle);
    free(key->steps);
    playouts_free(&key->timed);
    *key = (AnswerKey){0};
}

uint64_t task_units(const Task *task, const AnswerKey *key)
{
    const StageWork *stage = stages[task->stage];
    return stage->units ? stage->units(task, key) : 1;
}

static void check_unit(void *threads, uint64_t unit, int worker)
{
    VerifyThread *thread = (VerifyThread *)threads + worker;
    const Task *task = thread->task;
    stages[task->stage]->check(thread, unit * task->shares + task->share);
}

static bool run_stage(const Detector *detector, const AnswerKey *key, const Task *task,
                      Input *current, StageResult *result, const Progress *progress, Error *error)
{
    size_t jobs = (size_t)task->jobs;
    size_t blocks = detector_state_blocks(detector);
    size_t room = (THREAD_STATES + 8) * blocks; /* The 8 keep threads off one cache line. */
    VerifyThread *threads = allocate(jobs, sizeof *threads, error);
    StateBlock *states = allocate(jobs * room, sizeof *states, error);
    bool ok = threads && states;
    for (size_t i = 0; ok && i < jobs; i++)
        threads[i] =
            (VerifyThread){.task = task,
                           .key = key,
                           .detector = detector,
                           .blocks = blocks,
                           .states = states + i * room,
                           .current = current && jobs == 1 ? current : &threads[i].own_input};
    uint64_t units = (task_units(task, key) + task->shares - 1 - task->share) / task->shares;
    ok = ok && parallel_for(task->jobs, units, check_unit, threads, progress, error);
    for (size_t i = 0; ok && i < jobs; i++)
        stage_result_add(result, &threads[i].result);
    free(threads);
    free(states);
    return ok;
}

bool examine(const everyply_strategy *strategy, const AnswerKey *key, const Task *task,
             Input *current, StageResult *result, const Progress *progress, Error *error)
{
    Detector detector;
    bool ok = detector_open(&detector, strategy, task->game.shape, task->cpu, error);
    *result = (StageResult){.has_play = detector.calls.play,
                            .has_wins = detector.calls.wins,
                            .has_replay = detector.calls.replay};
    if (ok && *detector.declined) {
        result->status = STATUS_SKIPPED;
        TEXT_SET(result->reason, "%s", detector.declined);
    } else if (ok && task->stage != STAGE_PREPARE) {
        ok = run_stage(&detector, key, task, current, result, progress, error);
    }
    detector_close(&detector);
    return ok;
}
