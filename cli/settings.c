#include "cli/settings.h"

#include "core/base/cpu.h"
#include "harness/process/machine.h"

#define DEFAULT_MEMORY_LIMIT ((uint64_t)2 << 30)
#define OUTPUT_LIMIT ((uint64_t)1 << 30)

unsigned options_cpu(const Options *options)
{
    return options->portable ? 0 : cpu_features();
}

static Allowance memory_cap(const Options *options)
{
    return options->memory ? (Allowance){options->memory, "under --memory"} : NO_MEMORY_LIMIT;
}

EvaluateOptions evaluating_settings(const Options *options)
{
    return (EvaluateOptions){.deep = options->deep,
                             .jobs = options->jobs,
                             .cpu = options_cpu(options),
                             .memory = memory_allowance("", memory_cap(options), options->jobs)};
}

SolveOptions solving_settings(const Options *options)
{
    return (SolveOptions){.max = options->max,
                          .jobs = options->jobs,
                          .cpu = options_cpu(options),
                          .memory = memory_cap(options),
                          .lengths = options->lengths};
}

/* A command that writes a report leaves its tables to that, unless they are bound for a file. */
Presentation presentation_settings(const Options *options)
{
    return (Presentation){.format = options->format,
                          .table = options->table,
                          .table_given = options->given & OPTION(TABLE),
                          .detail =
                              options->report && !options->output ? DETAIL_FINDINGS : DETAIL_ALL,
                          .path = options->output,
                          .db = options->db};
}

SessionSettings session_settings(const Options *options)
{
    return (SessionSettings){.command = options->command->name,
                             .label = options->label,
                             .problems = options->problems,
                             .quick = options->quick,
                             .seed = options->seed,
                             .cpu = options_cpu(options),
                             .cluster = options->cluster,
                             .output = presentation_settings(options),
                             .stores = !options->no_store,
                             .report = options->report};
}

/* These are the options that change a verdict, and that a check does not add for itself. */
static Arguments repeated_options(const Options *options)
{
    Arguments words = {0};
    if (options->given & OPTION(MAX))
        arguments_add_option(&words, "--max", short_text("%d", options->max).text);
    if (options->given & OPTION(FIRST))
        arguments_add_option(&words, "--first", option_table[OPTION_FIRST].choices[options->first]);
    if (options->answers)
        arguments_add_option(&words, "--answers", options->answers);
    if (options->given & OPTION(TIMEOUT))
        arguments_add_option(&words, "--timeout", short_text("%g", options->timeout).text);
    if (options->given & OPTION(MEMORY))
        arguments_add_option(&words, "--memory", count_text(options->memory).text);
    if (options->deep)
        arguments_add_option(&words, "--deep", NULL);
    return words;
}

static SubmissionSettings submission_settings(JobKind kind, const Options *options)
{
    uint64_t given = options->given;
    Hints hints = {options->entry,
                   options->problems ? problems[first_cell(options->problems)] : NULL};
    Limits limits = {.seconds = options->timeout,
                     .memory = options->memory ? options->memory : DEFAULT_MEMORY_LIMIT,
                     .output = OUTPUT_LIMIT};
    ProgramSettings program = {.hints = hints,
                               .layout = given & OPTION(BOARD) ? (BoardLayout)options->board
                                                               : LAYOUT_UNKNOWN,
                               .marks = options->marks,
                               .call = options->call,
                               .answers = options->answers,
                               .starters_given = given & OPTION(FIRST),
                               .starters = 1U + options->first,
                               .sides = given & OPTION(AS) ? 1U + options->as : 0,
                               .games = &options->games,
                               .timeout_given = given & OPTION(TIMEOUT)};
    return (SubmissionSettings){
        .checking = {.program = program,
                     .grading = {.limits = limits,
                                 .max = options->max,
                                 .seed = options->seed,
                                 .bots = {options->deep, options->deterministic, NULL}},
                     .problems = options->problems,
                     .options = repeated_options(options),
                     .play = {.before = options->before,
                              .cells = options->cells,
                              .deep = options->deep,
                              .jobs = options->jobs},
                     .timed = kind == JOB_BENCH,
                     .keeps_solutions = kind == JOB_BENCH || options->write_tests},
        .exec = options->exec.count ? &options->exec : NULL,
        .write_tests = options->write_tests,
        .source = options->source,
        .jobs = options->jobs};
}

Exit job_command(const Options *options, Error *error)
{
    JobKind kind = options->command->job;
    JobSettings settings = {
        .kind = kind,
        .games = &options->games,
        .games_given = options->given & OPTION(GAME),
        .paths = &options->arguments,
        .strategies = &options->strategies,
        .db_given = options->given & OPTION(DB),
        .session = session_settings(options),
        .verifying = {.method_given = options->given & (OPTION(METHOD) | OPTION(SAMPLE)),
                      .method = options->sample ? METHOD_SAMPLE : options->method,
                      .may_sample = kind != JOB_VERIFY,
                      .samples = options->sample,
                      .max = options->max,
                      .cpu = options_cpu(options),
                      .jobs = options->jobs,
                      .cluster = options->cluster},
        .solving = solving_settings(options),
        .submissions = submission_settings(kind, options)};
    settings.session.stores_cases = kind == JOB_RUN;
    return job_do(&settings, error);
}
