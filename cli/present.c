#include "cli/present.h"

#include "cli/output.h"
#include "results/json.h"
#include "results/text/run.h"

bool present_run(const Options *options, const Run *run, Error *error)
{
    Output output;
    if (!output_open(&output, options->output, error))
        return false;
    output.pen.colour &= !options->cluster; /* mpirun passes for a terminal even when redirected */
    bool ok = true;
    if (options->format == FORMAT_JSON)
        ok = json_print_run(output.pen.out, run, error);
    else
        text_run(&output.pen, run);
    return output_close(&output, ok, error);
}

bool present_report(const Options *options, const Run *run, Error *error)
{
    (void)options;
    (void)run;
    (void)error;
    return true;
}
