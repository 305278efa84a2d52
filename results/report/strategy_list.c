#include "results/report/strategy_list.h"

#include "results/export/json.h"

void offers_print_text(const Pen *pen, const Offers *offers)
{
    FOR_EACH (offer, offers) {
        if (offer == offers->items || offer->game != offer[-1].game)
            pen_print(pen, INK_BOLD, "%s%s\n", offer == offers->items ? "" : "\n",
                      offer->game->name);
        pen_paragraph(pen, INK_PLAIN, word("  %-10s", offer->strategy).text, offer->summary);
        if (*offer->declined)
            pen_paragraph(pen, INK_WARNING, word("%12sdeclines: ", "").text, offer->declined);
    }
}

bool offers_print_json(FILE *out, const Offers *offers, Error *error)
{
    json_t *array = json_array();
    FOR_EACH (offer, offers)
        array = json_with(array, json_pack("{ss ss ss sb so}",             //
                                           "game", offer->game->name,      //
                                           "strategy", offer->strategy,    //
                                           "summary", offer->summary,      //
                                           "available", !*offer->declined, //
                                           "reason", json_text(offer->declined)));
    return json_print(out, json_pack("{so}", "strategies", array), error);
}
