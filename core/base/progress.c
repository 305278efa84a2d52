#include "core/base/progress.h"

#include <time.h>

#include "core/base/count.h"

static double of_whole(const Progress *progress, double done)
{
    return progress->from + done * (progress->to - progress->from);
}

bool progress_report(const Progress *progress, double done, Error *error)
{
    if (!progress || !progress->report ||
        progress->report(progress->context, progress->task, of_whole(progress, done)))
        return true;
    return FAIL(error, "interrupted");
}

bool progress_report_count(const Progress *progress, double done, uint64_t count, const char *units,
                           Error *error)
{
    ShortText task =
        short_text("%s: %s million %s", progress && progress->task ? progress->task : "",
                   count_grouped(count / 1000000).text, units);
    Progress part = progress_part(progress, task.text, 0, 1);
    return progress_report(&part, done, error);
}

Progress progress_part(const Progress *progress, const char *task, double from, double to)
{
    if (!progress)
        return (Progress){0};
    return (Progress){.report = progress->report,
                      .context = progress->context,
                      .task = task ? task : progress->task,
                      .from = of_whole(progress, from),
                      .to = of_whole(progress, to)};
}

Progress progress_step(const Progress *progress, const char *task, size_t index, size_t count)
{
    return progress_part(progress, task, (double)index / (double)count,
                         (double)(index + 1) / (double)count);
}

double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now); /* fails only for a clock that does not exist */
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
