#include "results/export/json.h"

#include "core/game/spelling.h"

static json_t *json_input(Shape shape, const Input *input)
{
    return input->kind == INPUT_NONE ? json_null()
                                     : json_loads(input_spell(shape, input).text, 0, NULL);
}

static json_t *counterexample(const Verification *verification)
{
    if (verification->counterexample.kind == INPUT_NONE)
        return json_null();
    return json_pack("{so so so}", //
                     "input",
                     json_input(verification->game.shape, &verification->counterexample), //
                     "expected", json_text(verification->expected),                       //
                     "actual", json_text(verification->actual));
}

/* JSON gathers three of the columns into one object. */
static json_t *verification_object(const Verification *verification)
{
    json_t *object = row_object(verification_columns, verification);
    json_object_del(object, "input");
    json_object_del(object, "expected");
    json_object_del(object, "actual");
    return json_with_key(object, "counterexample", counterexample(verification));
}

static json_t *by_value(const uint64_t counts[OUTCOME_COUNT])
{
    return json_pack("{sI sI sI}", "A", (json_int_t)counts[OUTCOME_A], "B",
                     (json_int_t)counts[OUTCOME_B], "Draw", (json_int_t)counts[OUTCOME_DRAW]);
}

static json_t *by_result(const Count counts[OUTCOME_COUNT])
{
    return json_pack("{so so so}", "A", json_count(counts[OUTCOME_A]), "B",
                     json_count(counts[OUTCOME_B]), "Draw", json_count(counts[OUTCOME_DRAW]));
}

static json_t *odds(const Analysis *analysis, Outcome result)
{
    Fraction chance = analysis_odds(analysis, result);
    return json_sprintf("%s/%s", count_text(chance.numerator).text,
                        count_text(chance.denominator).text);
}

static json_t *random_play(const Analysis *analysis)
{
    return json_pack("{so so so}", "A", odds(analysis, OUTCOME_A), "B", odds(analysis, OUTCOME_B),
                     "Draw", odds(analysis, OUTCOME_DRAW));
}

static json_t *plies_array(const Analysis *analysis)
{
    json_t *plies = json_array();
    for (int number = 0; number <= shape_cells(analysis->game.shape); number++) {
        const Ply *ply = &analysis->plies[number];
        uint64_t positions = 0;
        Count sequences = 0;
        for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
            positions += ply->positions[outcome];
            sequences += ply->sequences[outcome];
        }
        plies =
            json_with(plies, json_pack("{si sI so so so so}",                                  //
                                       "ply", number,                                          //
                                       "positions", (json_int_t)positions,                     //
                                       "positions_by_value", by_value(ply->positions),         //
                                       "unique_positions", json_nonzero((int64_t)ply->unique), //
                                       "sequences", json_count(sequences),                     //
                                       "games_by_result", by_result(ply->sequences)));
    }
    return plies;
}

static json_t *lengths_array(const Analysis *analysis)
{
    json_t *lengths = analysis->length_count ? json_array() : json_null();
    for (int length = 0; length < analysis->length_count; length++) {
        const uint64_t *wins = analysis->lengths[length].wins;
        lengths = json_with(lengths, json_pack("{si sI sI}", "ends_in", length, "A",
                                               (json_int_t)wins[0], "B", (json_int_t)wins[1]));
    }
    return lengths;
}

static json_t *value_name(const Game *game, Outcome value)
{
    return value == OUTCOME_PENDING ? json_null() : json_string(outcome_name(game, value));
}

static json_t *openings_array(const Analysis *analysis)
{
    Shape shape = analysis->game.shape;
    json_t *rows = json_array();
    for (int row = 0; row < shape.rows; row++) {
        json_t *values = json_array();
        for (int cell = row * shape.columns; cell < (row + 1) * shape.columns; cell++)
            values = json_with(values, value_name(&analysis->game, analysis->openings[cell]));
        rows = json_with(rows, values);
    }
    return rows;
}

static json_t *analysis_object(const Analysis *analysis)
{
    const Game *game = &analysis->game;
    if (game->kind == GAME_COINS) {
        json_int_t alice = (json_int_t)analysis->pairs[OUTCOME_A];
        json_int_t bob = (json_int_t)analysis->pairs[OUTCOME_B];
        return json_pack("{ss si sI s{sI sI}}", "game", game->name, "max", analysis->max, "pairs",
                         alice + bob, "pairs_by_winner", "Alice", alice, "Bob", bob);
    }
    Totals totals = plies_total(analysis->plies);
    Count flawless = analysis->flawless_games ? analysis->flawless_games : UNCOUNTED;
    bool counted = analysis_is_counted(analysis);
    json_t *none = json_null();
    return json_pack("{ss ss so so so so so so so so so so so so so}",                           //
                     "game", game->name,                                                         //
                     "value", outcome_name(game, analysis->value),                               //
                     "ends_in", json_nonzero(analysis->ends_in),                                 //
                     "positions", json_nonzero((int64_t)totals.positions),                       //
                     "positions_by_value", counted ? by_value(totals.positions_by_value) : none, //
                     "unique_positions", json_nonzero((int64_t)totals.unique),                   //
                     "games", json_count(counted ? totals.games : UNCOUNTED),                    //
                     "games_by_result", counted ? by_result(totals.sequences_by_result) : none,  //
                     "sequences", json_count(counted ? totals.sequences : UNCOUNTED),            //
                     "flawless_games", json_count(flawless),                                     //
                     "random_play", counted ? random_play(analysis) : none,                      //
                     "openings", openings_array(analysis),                                       //
                     "plies", counted ? plies_array(analysis) : none,                            //
                     "lengths", lengths_array(analysis),                                         //
                     "longest_win", json_input(game->shape, &analysis->longest_win));
}

bool json_print_run(FILE *out, const Run *run, Error *error)
{
    JsonWriter writer = {.out = out};
    json_begin_array(&writer, "runs");
    json_write_element(&writer, row_object(run_columns, &run->header));
    json_begin_array(&writer, "verifications");
    writer.is_exact = true;
    FOR_EACH (verification, &run->verifications)
        json_write_element(&writer, verification_object(verification));
    json_begin_array(&writer, "timings");
    writer.is_exact = false;
    FOR_EACH (timing, &run->timings)
        json_write_element(&writer, row_object(timing_columns, timing));
    json_begin_array(&writer, "analyses");
    FOR_EACH (analysis, &run->analyses)
        json_write_element(&writer, analysis_object(analysis));
    return json_end(&writer, error);
}

enum { JSON_FORMAT = 1 };

static void end_array(const JsonWriter *writer)
{
    fputs(writer->has_elements ? "\n  ]" : "]", writer->out);
}

void json_begin_array(JsonWriter *writer, const char *key)
{
    if (writer->in_array)
        end_array(writer);
    else
        fprintf(writer->out, "{\n  \"format\": %d", JSON_FORMAT);
    fprintf(writer->out, ",\n  \"%s\": [", key);
    writer->in_array = true;
    writer->has_elements = false;
}

void json_begin_element(JsonWriter *writer)
{
    fputs_unlocked(writer->has_elements ? ",\n    " : "\n    ", writer->out);
    writer->has_elements = true;
}

/* The output is ASCII, so that no control code of any range reaches a terminal. */
void json_write_element(JsonWriter *writer, json_t *element)
{
    json_begin_element(writer);
    size_t digits = writer->is_exact ? EXACT_DIGITS : 6;
    if (json_dumpf(element, writer->out, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(digits)) != 0)
        writer->out_of_memory |= !ferror(writer->out);
    json_decref(element);
}

bool json_end(const JsonWriter *writer, Error *error)
{
    if (writer->out_of_memory)
        return FAIL(error, "out of memory while writing JSON");
    end_array(writer);
    fputs("\n}\n", writer->out);
    return true;
}
