/* Half a million elements are written at a time, so JSON is put together from pieces that need no
 * escaping. Only users' text goes through Jansson. */
#include "results/export/case_writer.h"

#include <inttypes.h>

#include "results/export/csv.h"
#include "results/format.h"

static void put(const CaseWriter *case_writer, const char *text)
{
    fputs_unlocked(text, case_writer->writer->out);
}

static void begin_element(CaseWriter *case_writer, const char *json_key, const char *csv_header)
{
    bool first = case_writer->count++ == 0;
    if (case_writer->format == FORMAT_CSV && first)
        put(case_writer, csv_header);
    if (case_writer->format == FORMAT_JSON && first) {
        case_writer->json.out = case_writer->writer->out;
        json_begin_array(&case_writer->json, json_key);
    }
    if (case_writer->format == FORMAT_JSON)
        json_begin_element(&case_writer->json);
}

static bool is_json(const CaseWriter *case_writer)
{
    return case_writer->format == FORMAT_JSON || case_writer->format == FORMAT_JSONL;
}

static void end_element(const CaseWriter *case_writer)
{
    put(case_writer, case_writer->format == FORMAT_JSON ? "}"
                     : is_json(case_writer)             ? "}\n"
                                                        : "\n");
}

bool case_writer_end(const CaseWriter *case_writer, Error *error)
{
    return case_writer->format != FORMAT_JSON || json_end(&case_writer->json, error);
}

static void begin_field(const CaseWriter *case_writer, const char *key, bool first)
{
    if (is_json(case_writer)) {
        put(case_writer, first ? "{\"" : ", \"");
        put(case_writer, key);
        put(case_writer, "\": ");
    } else if (!first) {
        put(case_writer, case_writer->format == FORMAT_CSV ? "," : " ");
    }
}

/* Writes a value that is already JSON, or a missing value if it is NULL. */
static void put_literal(const CaseWriter *case_writer, const char *json)
{
    if (case_writer->format != FORMAT_CSV)
        put(case_writer, json ? json : "null");
    else if (json)
        csv_field(case_writer->writer->out, json);
}

static void literal_field(const CaseWriter *case_writer, const char *key, const char *json)
{
    begin_field(case_writer, key, false);
    put_literal(case_writer, json);
}

/* Writes one of the program's own words, or a missing value if it is NULL. */
static void name_field(const CaseWriter *case_writer, const char *key, const char *name)
{
    const char *quote = is_json(case_writer) ? "\"" : "";
    begin_field(case_writer, key, false);
    if (!name) {
        put_literal(case_writer, NULL);
        return;
    }
    put(case_writer, quote);
    put(case_writer, name);
    put(case_writer, quote);
}

/* Writes text that may hold any bytes. Returns false if memory runs out. */
static bool text_field(const CaseWriter *case_writer, const char *key, const char *text)
{
    FILE *out = case_writer->writer->out;
    begin_field(case_writer, key, false);
    if (case_writer->format == FORMAT_CSV) {
        csv_field(out, text);
        return true;
    }
    json_t *string = json_text(text);
    bool ok = json_dumpf(string, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0 || ferror(out);
    json_decref(string);
    return ok;
}

static void length_field(const CaseWriter *case_writer, int length)
{
    literal_field(case_writer, "ends_in", length ? short_text("%d", length).text : NULL);
}

static void put_small_number(const CaseWriter *case_writer, int number)
{
    if (number > 9)
        fputc_unlocked('0' + number / 10, case_writer->writer->out);
    fputc_unlocked('0' + number % 10, case_writer->writer->out);
}

/* Lists each legal move with its value and length. CSV holds the same JSON, with quotes doubled. */
static void moves_field(const CaseWriter *case_writer, const Input *input,
                        const Evaluation *evaluation)
{
    begin_field(case_writer, "moves", false);
    if (!evaluation) {
        put_literal(case_writer, NULL);
        return;
    }
    const Game *game = case_writer->game;
    bool json = is_json(case_writer);
    const char *quote = json ? "\"" : "\"\"";
    bool over = evaluation->result != OUTCOME_PENDING;
    Marks moves = over ? 0 : legal_moves(game, input_position(input));
    put(case_writer, json ? "[" : "\"[");
    FOR_EACH_CELL (cell, moves) {
        Outcome value = evaluation->move_values[cell];
        put(case_writer, cell == first_cell(moves) ? "{" : ",{");
        put(case_writer, json ? "\"move\":[" : "\"\"move\"\":[");
        put_small_number(case_writer, cell / game->shape.columns);
        put(case_writer, ",");
        put_small_number(case_writer, cell % game->shape.columns);
        put(case_writer, json ? "],\"value\":" : "],\"\"value\"\":");
        put(case_writer, value == OUTCOME_PENDING ? "null" : quote);
        if (value != OUTCOME_PENDING) {
            put(case_writer, outcome_name(game, value));
            put(case_writer, quote);
        }
        put(case_writer, json ? ",\"ends_in\":" : ",\"\"ends_in\"\":");
        if (evaluation->move_lengths[cell])
            put_small_number(case_writer, evaluation->move_lengths[cell]);
        else
            put(case_writer, "null");
        put(case_writer, "}");
    }
    put(case_writer, json ? "]" : "]\"");
}

/* An unfinished position always has a best move, so an empty list must not stand for "none is
 * proved". Text has no `moves` to show that a list is partial, so it gives only a whole one. */
static bool has_best_moves(const CaseWriter *case_writer, const Case *item)
{
    if (item->result != OUTCOME_PENDING)
        return true;
    FOR_EACH_CELL (cell, legal_moves(case_writer->game, item->input.board))
        if (case_writer->format == FORMAT_TEXT &&
            item->evaluation->move_values[cell] == OUTCOME_PENDING)
            return false;
    return item->best_moves;
}

void case_writer_add(CaseWriter *case_writer, const Case *item)
{
    const Game *game = case_writer->game;
    bool board = item->input.kind == INPUT_BOARD;
    begin_element(case_writer, "cases",
                  board ? "input,result,value,best_moves,ends_in,moves\n" : "input,result\n");
    begin_field(case_writer, "input", true);
    put_literal(case_writer, input_spell(game->shape, &item->input).text);
    name_field(case_writer, "result", outcome_name(game, item->result));
    if (board) {
        bool solved = item->value != OUTCOME_PENDING;
        name_field(case_writer, "value", solved ? outcome_name(game, item->value) : NULL);
        begin_field(case_writer, "best_moves", false);
        if (case_writer->format == FORMAT_TEXT) /* Unlabelled, the moves would be read as a game. */
            put(case_writer, "best=");
        Spelling best = marks_spell(game->shape, item->best_moves);
        put_literal(case_writer, has_best_moves(case_writer, item) ? best.text : NULL);
    }
    if (board && case_writer->format != FORMAT_TEXT) {
        length_field(case_writer, item->evaluation->length);
        moves_field(case_writer, &item->input, item->evaluation);
    }
    end_element(case_writer);
}

static void pair_fields(const CaseWriter *case_writer, const Evaluation *solved)
{
    literal_field(case_writer, "grundy", solved ? short_text("%u", solved->grundy).text : NULL);
    begin_field(case_writer, "winning_takes", false);
    if (!solved) {
        put_literal(case_writer, NULL);
        return;
    }
    put(case_writer, is_json(case_writer) ? "[" : "\"[");
    for (size_t i = 0; i < solved->winning_take_count; i++)
        fprintf(case_writer->writer->out, "%s[%u,%u]", i ? "," : "", solved->winning_takes[i].x,
                solved->winning_takes[i].y);
    put(case_writer, is_json(case_writer) ? "]" : "]\"");
}

static void board_fields(const CaseWriter *case_writer, const Evaluation *solved, bool omits_moves)
{
    Spelling best = marks_spell(case_writer->game->shape, solved ? solved->best_moves : 0);
    bool known =
        solved && !omits_moves && (solved->best_moves || solved->result != OUTCOME_PENDING);
    literal_field(case_writer, "best_moves", known ? best.text : NULL);
    length_field(case_writer, solved ? solved->length : 0);
}

static void mistakes_field(const CaseWriter *case_writer, const Mistakes *mistakes)
{
    const Game *game = case_writer->game;
    char json[80 * MAX_CELLS];
    TEXT_SET(json, "[");
    for (int i = 0; mistakes && i < mistakes->count; i++) {
        const Mistake *mistake = &mistakes->items[i];
        TEXT_APPEND(json, "%s{\"ply\":%d,\"move\":[%d,%d],\"before\":\"%s\",\"after\":\"%s\"}",
                    i ? "," : "", position_ply(mistake->position) + 1,
                    mistake->cell / game->shape.columns, mistake->cell % game->shape.columns,
                    outcome_name(game, mistake->before), outcome_name(game, mistake->after));
    }
    TEXT_APPEND(json, "]");
    literal_field(case_writer, "mistakes", mistakes ? json : NULL);
}

/* These keys are written only where they apply. CSV has no column that only some rows need. */
static void move_check_fields(const CaseWriter *case_writer, const Judgement *judgement)
{
    static const char *const keeps[CHOICE_VERDICTS] = {[CHOICE_KEEPS_VALUE] = "true",
                                                       [CHOICE_GIVES_VALUE_AWAY] = "false",
                                                       [CHOICE_ILLEGAL] = "false"};
    if (judgement->move.text)
        literal_field(case_writer, "move_keeps_value", keeps[judgement->move.verdict]);
    if (judgement->wants_mistakes)
        mistakes_field(case_writer, judgement->mistakes);
    if (judgement->refused_tries && is_json(case_writer))
        literal_field(case_writer, "refused_tries",
                      short_text("%d", judgement->refused_tries).text);
}

static bool judgement_fields(const CaseWriter *case_writer, const Judgement *judgement)
{
    static const char *const agrees[LABEL_VERDICTS] = {
        [LABEL_RIGHT] = "true", [LABEL_WRONG] = "false", [LABEL_UNKNOWN] = "false"};
    const Game *game = case_writer->game;
    const Evaluation *evaluation = judgement->invalid ? NULL : judgement->evaluation;
    const Evaluation *solved =
        evaluation && evaluation->value != OUTCOME_PENDING ? evaluation : NULL;
    bool ok = true;
    begin_field(case_writer, "line", true);
    fprintf(case_writer->writer->out, "%" PRIu64, judgement->line);
    if (evaluation)
        literal_field(case_writer, "input", input_spell(game->shape, judgement->input).text);
    else
        ok = text_field(case_writer, "input", judgement->text);
    name_field(case_writer, "result",
               evaluation ? outcome_name(game, evaluation->result) : "Invalid");
    if (evaluation && !*evaluation->unsolved)
        literal_field(case_writer, "reason", NULL);
    else
        ok &= text_field(case_writer, "reason",
                         evaluation ? evaluation->unsolved : judgement->invalid);
    name_field(case_writer, "value", solved ? outcome_name(game, solved->value) : NULL);
    if (game->kind == GAME_COINS && is_json(case_writer))
        literal_field(case_writer, "best_moves", NULL);
    if (game->kind == GAME_COINS)
        pair_fields(case_writer, solved);
    else
        board_fields(case_writer, solved, judgement->omits_moves);
    literal_field(case_writer, "label_agrees", agrees[judgement_labels(judgement)]);
    if (game->kind == GAME_BOARD)
        moves_field(case_writer, judgement->input, judgement->omits_moves ? NULL : evaluation);
    return ok;
}

bool case_writer_add_judgement(CaseWriter *case_writer, const Judgement *judgement, Error *error)
{
    char header[160] = "";
    if (case_writer->count == 0)
        TEXT_SET(header, "line,input,result,reason,value,%s%s%s%s\n",
                 case_writer->game->kind == GAME_COINS ? "grundy,winning_takes,label_agrees"
                                                       : "best_moves,ends_in,label_agrees,moves",
                 judgement->move.text ? ",move_keeps_value" : "",
                 judgement->wants_mistakes ? ",mistakes" : "", case_writer->file ? ",file" : "");
    begin_element(case_writer, "judgements", header);
    bool ok = judgement_fields(case_writer, judgement);
    move_check_fields(case_writer, judgement);
    if (case_writer->file)
        ok &= text_field(case_writer, "file", case_writer->file);
    end_element(case_writer);
    return ok || FAIL(error, "out of memory while writing JSON");
}

static json_t *summary_object(const Game *game, const Summary *summary)
{
    const LineSet *labels = summary->labels;
    const LineSet *values = summary->value_labels;
    const struct {
        const char *key;
        uint64_t count;
    } counts[] = {
        {"cases", summary->cases},
        {outcome_name(game, OUTCOME_A), summary->results[OUTCOME_A]},
        {outcome_name(game, OUTCOME_B), summary->results[OUTCOME_B]},
        {"Draw", summary->results[OUTCOME_DRAW]},
        {"Pending", summary->results[OUTCOME_PENDING]},
        {"Invalid", summary->invalid.count},
        {"unsolved", summary->unsolved.count + summary->turn_unknown.count},
        {"refused_tries", summary->refused_tries},
        {"labels_right", labels[LABEL_RIGHT].count + values[LABEL_RIGHT].count},
        {"labels_wrong", labels[LABEL_WRONG].count + values[LABEL_WRONG].count},
        {"labels_unknown", labels[LABEL_UNKNOWN].count + values[LABEL_UNKNOWN].count},
        {"moves_checked", summary->moves[0].checked + summary->moves[1].checked},
        {"moves_losing", summary->moves[0].losing + summary->moves[1].losing},
        {"wins_given_up", summary->moves[0].wins_given_up + summary->moves[1].wins_given_up},
        {"moves_illegal", summary->choices[CHOICE_ILLEGAL].count}};
    json_t *object = json_object();
    for (size_t i = 0; i < LENGTH(counts); i++)
        object = json_with_key(object, counts[i].key, json_integer((json_int_t)counts[i].count));
    return object;
}

bool case_writer_end_files(CaseWriter *case_writer, const JudgedFile *files, size_t count,
                           const Summary *total, Error *error)
{
    if (case_writer->format != FORMAT_JSON)
        return true;
    JsonWriter *json = &case_writer->json;
    json->out = case_writer->writer->out;
    if (case_writer->count == 0)
        json_begin_array(json, "judgements");
    json_begin_array(json, "summaries");
    for (const JudgedFile *file = files; file < files + count; file++) {
        json_t *object = summary_object(case_writer->game, &file->summary);
        object = json_with_key(object, "file", json_text(file->name));
        json_write_element(json,
                           json_with_key(object, "refusal", json_text(file->refusal.message)));
    }
    json_begin_array(json, "totals");
    json_write_element(json, summary_object(case_writer->game, total));
    return json_end(json, error);
}
