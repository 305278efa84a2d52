#include "results/report/report.h"

#include "results/export/json.h"

void strategy_list_print_text(const TextWriter *writer, const StrategyInfos *infos)
{
    FOR_EACH (info, infos) {
        if (info == infos->items || info->game != info[-1].game)
            write_text(writer, STYLE_BOLD, "%s%s\n", info == infos->items ? "" : "\n",
                       info->game->name);
        write_paragraph(writer, STYLE_PLAIN, short_text("  %-10s", info->strategy).text,
                        info->summary);
        if (*info->declined)
            write_paragraph(writer, STYLE_WARNING, short_text("%12sdeclines: ", "").text,
                            info->declined);
    }
}

bool strategy_list_print_json(FILE *out, const StrategyInfos *infos, Error *error)
{
    JsonWriter writer = {.out = out};
    json_begin_array(&writer, "strategies");
    FOR_EACH (info, infos)
        json_write_element(&writer, json_pack("{ss ss ss sb so}",            //
                                              "game", info->game->name,      //
                                              "strategy", info->strategy,    //
                                              "summary", info->summary,      //
                                              "available", !*info->declined, //
                                              "reason", json_text(info->declined)));
    return json_end(&writer, error);
}
