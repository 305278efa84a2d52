/* A bot's figures as the value of `sides`, which JSON, CSV and the database all hold. */
#include "results/columns.h"

#include <math.h>

#include "core/base/text.h"

static const char *const side_names[] = {"X", "O", NULL};

static json_t *json_figure(double figure)
{
    return isfinite(figure) ? json_real(figure) : json_null();
}

static json_t *json_plies(const SideMeasures *side)
{
    json_t *plies = json_array();
    for (int ply = 0; ply < MAX_CELLS; ply++) {
        json_int_t positions = side->plies[ply].positions;
        double share = round(1e6 * side->plies[ply].keeps_value) / 1e6; /* all that a float has */
        if (positions)
            plies = json_with(plies, json_pack("{si sI so}", "ply", ply, "positions", positions,
                                               "keeps_value", json_figure(share)));
    }
    return plies;
}

static json_t *json_side(const char *name, const SideMeasures *side)
{
    return json_pack("{ss so so s{so so so} so}",                         //
                     "side", name,                                        //
                     "exploitability", json_figure(side->exploitability), //
                     "keeps_value", json_figure(side->keeps_value),       //
                     "against_random",                                    //
                     "win", json_figure(side->against_random.win),        //
                     "draw", json_figure(side->against_random.draw),      //
                     "loss", json_figure(side->against_random.loss),      //
                     "plies", json_plies(side));
}

json_t *json_sides(const SideMeasures sides[2])
{
    json_t *array = sides[0].played || sides[1].played ? json_array() : json_null();
    for (int side = 0; side < 2; side++)
        if (sides[side].played)
            array = json_with(array, json_side(side_names[side], &sides[side]));
    return array;
}

static double figure_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool read_ply(json_t *object, SideMeasures *side)
{
    int ply = 0;
    int positions = 0;
    if (json_unpack(object, "{si si}", "ply", &ply, "positions", &positions) != 0 || ply < 0 ||
        ply >= MAX_CELLS || positions < 1)
        return false;
    side->plies[ply].positions = (uint32_t)positions;
    side->plies[ply].keeps_value = (float)figure_of(object, "keeps_value");
    return true;
}

static bool read_side(json_t *object, SideMeasures sides[2])
{
    const char *name = "";
    json_t *odds = NULL;
    json_t *plies = NULL;
    bool ok = json_unpack(object, "{ss so so}", "side", &name, "against_random", &odds, "plies",
                          &plies) == 0;
    int side = text_find(side_names, name);
    if (!ok || side < 0)
        return false;
    sides[side] = (SideMeasures){.played = true,
                                 .exploitability = figure_of(object, "exploitability"),
                                 .keeps_value = figure_of(object, "keeps_value"),
                                 .against_random.win = figure_of(odds, "win"),
                                 .against_random.draw = figure_of(odds, "draw"),
                                 .against_random.loss = figure_of(odds, "loss")};
    for (size_t i = 0; ok && i < json_array_size(plies); i++)
        ok = read_ply(json_array_get(plies, i), &sides[side]);
    return ok;
}

bool sides_parse(const char *text, SideMeasures sides[2])
{
    sides[0] = sides[1] = (SideMeasures){0};
    json_t *array = json_loads(text ? text : "[]", 0, NULL);
    bool ok = json_is_array(array);
    for (size_t i = 0; ok && i < json_array_size(array); i++)
        ok = read_side(json_array_get(array, i), sides);
    json_decref(array);
    return ok;
}
