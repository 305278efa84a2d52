/* Half a million elements are written at a time, so JSON is put together from pieces that need no
 * escaping. Only users' text goes through Jansson. */
#include "results/export/case_writer.h"

#include <inttypes.h>

#include "results/export/csv.h"
#include "results/export/json.h"
#include "results/text/judgements.h"

Spelling marks_spell(Shape shape, Marks marks)
{
    Input input = {.kind = INPUT_MOVES};
    FOR_EACH_CELL (cell, marks)
        input.moves.cells[input.moves.length++] = (uint8_t)cell;
    return input_spell(shape, &input);
}

static void put(const Listing *listing, const char *text)
{
    fputs_unlocked(text, listing->pen->out);
}

static void begin_element(Listing *listing, const char *json_key, const char *csv_header)
{
    bool first = listing->count++ == 0;
    if (listing->format == LISTING_CSV && first)
        put(listing, csv_header);
    if (listing->format == LISTING_JSON && first)
        fprintf(listing->pen->out, "{\n  \"format\": %d,\n  \"%s\": [", JSON_FORMAT, json_key);
    if (listing->format == LISTING_JSON)
        put(listing, first ? "\n    " : ",\n    ");
}

static bool is_json(const Listing *listing)
{
    return listing->format == LISTING_JSON || listing->format == LISTING_JSON_LINES;
}

static void end_element(const Listing *listing)
{
    put(listing, listing->format == LISTING_JSON ? "}" : is_json(listing) ? "}\n" : "\n");
}

void listing_end(const Listing *listing)
{
    if (listing->format == LISTING_JSON)
        put(listing, "\n  ]\n}\n");
}

static void begin_field(const Listing *listing, const char *key, bool first)
{
    if (is_json(listing)) {
        put(listing, first ? "{\"" : ", \"");
        put(listing, key);
        put(listing, "\": ");
    } else if (!first) {
        put(listing, listing->format == LISTING_CSV ? "," : " ");
    }
}

/* A value that is already JSON, or NULL for none. */
static void put_literal(const Listing *listing, const char *json)
{
    if (listing->format != LISTING_CSV)
        put(listing, json ? json : "null");
    else if (json)
        csv_field(listing->pen->out, json);
}

static void literal_field(const Listing *listing, const char *key, const char *json)
{
    begin_field(listing, key, false);
    put_literal(listing, json);
}

/* One of our own words, or NULL for none. */
static void name_field(const Listing *listing, const char *key, const char *name)
{
    const char *quote = is_json(listing) ? "\"" : "";
    begin_field(listing, key, false);
    if (!name) {
        put_literal(listing, NULL);
        return;
    }
    put(listing, quote);
    put(listing, name);
    put(listing, quote);
}

/* Any bytes. False if memory runs out. */
static bool text_field(const Listing *listing, const char *key, const char *text)
{
    FILE *out = listing->pen->out;
    begin_field(listing, key, false);
    if (listing->format == LISTING_CSV) {
        csv_field(out, text);
        return true;
    }
    json_t *string = json_text(text);
    bool ok = json_dumpf(string, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0 || ferror(out);
    json_decref(string);
    return ok;
}

void listing_add_case(Listing *listing, const Case *item)
{
    const Game *game = listing->game;
    bool board = item->input.kind == INPUT_BOARD;
    begin_element(listing, "cases", board ? "input,result,value,best_moves\n" : "input,result\n");
    begin_field(listing, "input", true);
    put_literal(listing, input_spell(game->shape, &item->input).text);
    name_field(listing, "result", outcome_name(game, item->result));
    if (board) {
        name_field(listing, "value", outcome_name(game, item->value));
        begin_field(listing, "best_moves", false);
        if (listing->format == LISTING_TEXT) /* with no header, they would pass for a game */
            put(listing, "best=");
        put_literal(listing, marks_spell(game->shape, item->best_moves).text);
    }
    end_element(listing);
}

static void pair_fields(const Listing *listing, const Appraisal *solved)
{
    literal_field(listing, "grundy", solved ? word("%u", solved->grundy).text : NULL);
    begin_field(listing, "winning_takes", false);
    if (!solved) {
        put_literal(listing, NULL);
        return;
    }
    put(listing, is_json(listing) ? "[" : "\"[");
    for (size_t i = 0; i < solved->winning_take_count; i++)
        fprintf(listing->pen->out, "%s[%u,%u]", i ? "," : "", solved->winning_takes[i].x,
                solved->winning_takes[i].y);
    put(listing, is_json(listing) ? "]" : "]\"");
}

static void board_fields(const Listing *listing, const Appraisal *solved)
{
    Spelling best = marks_spell(listing->game->shape, solved ? solved->best_moves : 0);
    literal_field(listing, "best_moves", solved ? best.text : NULL);
    literal_field(listing, "ends_in",
                  solved && solved->length ? word("%d", solved->length).text : NULL);
}

static bool judgement_fields(const Listing *listing, const Judgement *judgement)
{
    static const char *const agrees[LABEL_VERDICTS] = {
        [LABEL_RIGHT] = "true", [LABEL_WRONG] = "false", [LABEL_UNKNOWN] = "false"};
    const Game *game = listing->game;
    const Appraisal *appraisal = judgement->invalid ? NULL : judgement->appraisal;
    const Appraisal *solved = appraisal && appraisal->value != OUTCOME_PENDING ? appraisal : NULL;
    bool ok = true;
    begin_field(listing, "line", true);
    fprintf(listing->pen->out, "%" PRIu64, judgement->line);
    if (appraisal)
        literal_field(listing, "input", input_spell(game->shape, judgement->input).text);
    else
        ok = text_field(listing, "input", judgement->text);
    name_field(listing, "result", appraisal ? outcome_name(game, appraisal->result) : "Invalid");
    if (solved)
        literal_field(listing, "reason", NULL);
    else
        ok &= text_field(listing, "reason", appraisal ? appraisal->unsolved : judgement->invalid);
    name_field(listing, "value", solved ? outcome_name(game, solved->value) : NULL);
    if (game->kind == GAME_COINS && is_json(listing))
        literal_field(listing, "best_moves", NULL);
    (game->kind == GAME_COINS ? pair_fields : board_fields)(listing, solved);
    literal_field(listing, "label_agrees", agrees[judgement->label_verdict]);
    return ok;
}

bool listing_add_judgement(Listing *listing, const Judgement *judgement, Error *error)
{
    if (listing->format == LISTING_TEXT) {
        judgement_print_line(listing->pen, listing->game, judgement, listing->count++ == 0);
        return true;
    }
    begin_element(listing, "judgements",
                  listing->game->kind == GAME_COINS
                      ? "line,input,result,reason,value,grundy,winning_takes,label_agrees\n"
                      : "line,input,result,reason,value,best_moves,ends_in,label_agrees\n");
    bool ok = judgement_fields(listing, judgement);
    end_element(listing);
    return ok || FAIL(error, "out of memory while writing JSON");
}
