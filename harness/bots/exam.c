/* An exam is a list of positions with their best moves. It depends only on the game and the seed,
 * so every bot of a run sits the same one, and it is solved once. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/bots/bot.h"
#include "harness/problems/position_set.h"

/* A sample has as many positions of each ply as the opponent has the patience to solve, unless they
 * would be too few. It takes so many tries, at most, to find each in which the choice matters. */
enum { SAMPLED_GAMES = 4000, FEWEST_OF_A_PLY = 4, TRIES = 4 };

/* A first few positions show whether the bot is too slow for figures that its verdict does not
 * need. Each later process is asked as many as there is time for. */
enum { FIRST_ASKED = 128, MOST_ASKED = 1 << 17, MOST_SECONDS = 20 };

typedef struct {
    Moves moves;
    Marks best;
    bool matters; /* Some legal move is not among the best. */
} Question;

struct Exam {
    Exam *next;
    Game game;
    size_t most;
    bool is_whole;
    LIST(Question) questions; /* by ply */
};

/* A question whose moves are not all proved is left with no best move. */
static bool solve(const Opponent *opponent, Question *question, Error *error)
{
    Position position = moves_position(&question->moves);
    Marks legal = legal_moves(&opponent->game, position);
    Evaluation evaluation;
    if (!progress_report(opponent->progress, 0, error) ||
        !opponent_evaluate(opponent, position, WANT_MOVES, &evaluation, error))
        return false;
    question->best = evaluation.best_moves;
    FOR_EACH_CELL (cell, legal)
        question->best = evaluation.move_values[cell] == OUTCOME_PENDING ? 0 : question->best;
    question->matters = question->best && question->best != legal;
    return true;
}

/* The exam is left empty if there are too many. */
static bool list_all(Exam *exam, const Opponent *opponent, Error *error)
{
    Queries all = {0};
    bool ok = queries_walk(&exam->game, ONE_UNFINISHED, 0, exam->most, &all, error);
    exam->is_whole = all.count <= exam->most;
    for (size_t i = 0; ok && all.count <= exam->most && i < all.count; i++) {
        Question question = {.moves = all.items[i].moves};
        ok = solve(opponent, &question, error) && LIST_ADD(&exam->questions, question, error);
        exam->is_whole &= question.best != 0;
    }
    free(all.items);
    return ok;
}

static int by_ply(const void *a, const void *b)
{
    const Moves *first = &((const Question *)a)->moves;
    const Moves *second = &((const Question *)b)->moves;
    return first->length != second->length
               ? first->length - second->length
               : memcmp(first->cells, second->cells, (size_t)first->length);
}

/* Random play would fill the later plies with wins at once, so the games are made to last. Each is
 * solved from its end, which helps with its earlier positions. */
static bool list_sample(Exam *exam, const Opponent *opponent, uint64_t seed, Error *error)
{
    Random random = {seed};
    PositionSet tried = {0};
    uint64_t tries[MAX_CELLS] = {0};
    uint64_t kept[MAX_CELLS] = {0};
    bool ok = true;
    for (int number = 0; ok && number < SAMPLED_GAMES; number++) {
        Question question = {.moves = playout(opponent, MANNER_LASTING, &random)};
        while (ok && question.moves.length > 0) {
            int ply = --question.moves.length;
            uint64_t wanted = opponent->patience / solving_effort(&exam->game, ply);
            bool is_new = false;
            if (wanted < FEWEST_OF_A_PLY || kept[ply] == wanted || tries[ply] == TRIES * wanted)
                continue;
            ok = position_set_add(&tried, moves_position(&question.moves), &is_new, error) &&
                 (!is_new || solve(opponent, &question, error));
            tries[ply] += is_new;
            kept[ply] += is_new && question.matters;
            ok =
                ok && (!is_new || !question.matters || LIST_ADD(&exam->questions, question, error));
        }
    }
    position_set_free(&tried);
    if (exam->questions.count)
        qsort(exam->questions.items, exam->questions.count, sizeof(Question), by_ply);
    return ok;
}

static void exam_free(Exam *exam)
{
    free(exam->questions.items);
    free(exam);
}

void exams_free(Exams *exams)
{
    for (Exam *exam = NULL; (exam = exams->first); exam_free(exam))
        exams->first = exam->next;
}

static const Exam *find_or_set(Exams *exams, const Bot *bot, size_t most, Error *error)
{
    const BoardFunction *function = bot->function;
    for (const Exam *exam = exams->first; exam; exam = exam->next)
        if (game_equal(&exam->game, &function->game) &&
            (exam->is_whole ? exam->questions.count <= most : exam->most >= most))
            return exam;
    Exam *exam = allocate(1, sizeof *exam, error);
    if (!exam)
        return NULL;
    *exam = (Exam){.next = exams->first, .game = function->game, .most = most};
    if (list_all(exam, &bot->opponent, error) &&
        (exam->questions.count || list_sample(exam, &bot->opponent, function->seed, error)))
        return exams->first = exam;
    exam_free(exam);
    return NULL;
}

typedef struct {
    Bot *bot;
    bool is_strict;
    Verification *row;
    Queries queries;
    LIST(const Question *) questions; /* one for each of the queries */
    uint32_t positions[2][MAX_CELLS];
    double kept[2][MAX_CELLS];
} Sitting;

static bool choose_questions(Sitting *sitting, const Exam *exam, Error *error)
{
    const Bot *bot = sitting->bot;
    unsigned starters = bot->function->starters;
    bool ok = true;
    FOR_EACH_CELL (first, sitting->is_strict ? starters : starters & -starters) {
        FOR_EACH (question, &exam->questions) {
            Query query = {question->moves, (uint8_t)first, 0};
            query.player = (uint8_t)query_mover(&query);
            if (has_cell(bot->sides, query.player) &&
                (sitting->is_strict ? question->best != 0 : question->matters))
                ok = ok && LIST_ADD(&sitting->queries, query, error) &&
                     LIST_ADD(&sitting->questions, question, error);
        }
    }
    return ok;
}

static void mark(Sitting *sitting, const Query *query, const Question *question, Policy policy)
{
    Verification *row = sitting->row;
    row->checks = (uint64_t)++row->cases;
    Marks wrong = policy.moves & ~question->best;
    if (wrong && !row->failures++) {
        row->counterexample = (Input){.kind = INPUT_BOARD, .board = query_board(query)};
        bot_note_move(row, question->best, first_cell(wrong));
    }
    if (!question->matters || query->first != first_cell(sitting->bot->function->starters))
        return;
    double lost = !policy.moves;
    FOR_EACH_CELL (cell, wrong)
        lost += policy.chances[cell];
    sitting->positions[query->player][query->moves.length]++;
    sitting->kept[query->player][query->moves.length] += MAX(0, 1 - lost);
}

static bool sit(Sitting *sitting, Error *error)
{
    Bot *bot = sitting->bot;
    Verification *row = sitting->row;
    double started = clock_seconds();
    bool ok = true;
    size_t size = sitting->is_strict ? MOST_ASKED : FIRST_ASKED;
    for (size_t done = 0; ok && done < sitting->queries.count && !row->status;) {
        if (!sitting->is_strict && !bot->function->bots.deep &&
            clock_seconds() - started > MOST_SECONDS) {
            verification_settle(row, FINDING_OUT_OF_TIME);
            break;
        }
        Queries asked = {sitting->queries.items + done, MIN(size, sitting->queries.count - done),
                         0};
        Answers answers = {0};
        ok = bot->function->ask(bot->function, &asked, sitting->is_strict ? SEARCH_PATIENCE : 1,
                                &answers, error);
        for (size_t i = 0; ok && i < asked.count && !row->status; i++) {
            const Query *query = &asked.items[i];
            Policy policy = sitting->is_strict || is_breakdown(answer_at(&answers, i))
                                ? bot_read(bot, query, &answers, i, row)
                                : policy_read(bot, bot->habits.form, query, &answers, i);
            mark(sitting, query, sitting->questions.items[done + i], policy);
        }
        answers_free(&answers);
        done += asked.count;
        double affordable =
            (double)done * MOST_SECONDS / (clock_seconds() - started) - (double)done;
        size = sitting->is_strict ? size : (size_t)MIN(MAX(affordable, FIRST_ASKED), MOST_ASKED);
    }
    return ok;
}

static void set_figures(const Sitting *sitting, int side, SideMeasures *measures)
{
    double positions = 0;
    double kept = 0;
    for (int ply = 0; ply < MAX_CELLS; ply++) {
        uint32_t count = sitting->positions[side][ply];
        measures->plies[ply].positions = count;
        measures->plies[ply].keeps_value = count ? (float)(sitting->kept[side][ply] / count) : NAN;
        positions += count;
        kept += sitting->kept[side][ply];
    }
    measures->keeps_value = positions > 0 ? kept / positions : NAN;
}

bool bot_examine(Bot *bot, size_t most, bool is_strict, Verification *row, Error *error)
{
    Exams *exams = bot->function->bots.exams;
    (void)pthread_mutex_lock(&exams->lock);
    const Exam *exam = find_or_set(exams, bot, most, error);
    (void)pthread_mutex_unlock(&exams->lock);
    Sitting sitting = {bot, is_strict, .row = row};
    bool ok = exam && choose_questions(&sitting, exam, error) && sit(&sitting, error);
    if (ok && !exam->is_whole)
        row->method = METHOD_SAMPLE;
    FOR_EACH_CELL (side, row->status ? 0 : bot->sides)
        set_figures(&sitting, side, &row->sides[side]);
    free(sitting.queries.items);
    free(sitting.questions.items);
    return ok;
}
