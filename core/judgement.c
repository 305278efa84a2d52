#include "core/judgement.h"

#include <inttypes.h>

#include "core/base/count.h"

void line_set_add(LineSet *set, uint64_t line)
{
    if (set->count++ > 0 && line == set->last_line)
        return;
    set->last_line = line;
    if (set->line_count < LISTED_LINES)
        set->lines[set->line_count] = line;
    set->line_count++;
}

void line_set_append(char *buffer, size_t size, const char *noun, const LineSet *set)
{
    text_append(buffer, size, "%s%s ", noun, plural(set->line_count));
    for (uint64_t i = 0; i < MIN(set->line_count, LISTED_LINES); i++)
        text_append(buffer, size, "%s%" PRIu64, list_joint(i, set->line_count, " and "),
                    set->lines[i]);
    if (set->line_count > LISTED_LINES)
        text_append(buffer, size, " and %s more",
                    count_grouped(set->line_count - LISTED_LINES).text);
}

void summary_add(Summary *summary, const Judgement *judgement)
{
    summary->cases++;
    line_set_add(&summary->labels[judgement->label.verdict], judgement->line);
    if (judgement->invalid) {
        line_set_add(&summary->invalid, judgement->line);
        return;
    }
    summary->results[judgement->evaluation->result]++;
    if (judgement->evaluation->value == OUTCOME_PENDING)
        line_set_add(&summary->unsolved, judgement->line);
}

bool summary_has_faults(const Summary *summary)
{
    return summary->invalid.count || summary->labels[LABEL_WRONG].count ||
           summary->labels[LABEL_UNKNOWN].count;
}
