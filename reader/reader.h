/* Games, boards and coin pairs, from a file or from arguments, as people write them.
 *
 *     container   finds rows and fields     containers/
 *     layout      picks the case from each  profile.h, guess_columns.h, layout.h
 *     draft       parses it                 moves.h, boards.h, pairs.h
 *     reading     says what numbers mean    convention.h
 *
 * Opening a reader tries every plausible layout and reading on all the cases (choose_format.h), so
 * whatever can stop the job does so before the first case is given out. */
#pragma once

#include "core/base/progress.h"
#include "core/judgement.h"

/* Text that was not given is NULL. All of it must outlast the reader. */
typedef struct {
    const Game *game;
    const char *file; /* "-" is standard input; without a file, the arguments are read */
    const char *const *arguments;
    size_t argument_count;
    bool has_base;
    int base;
    const char *marks, *column, *expect;
} ReaderOptions;

typedef struct Reader Reader;

/* Or NULL. */
Reader *reader_open(const ReaderOptions *options, const Progress *progress, Error *error);
void reader_close(Reader *reader);

/* A few sentences on how the cases are being read and which lines are passed over. Empty for
 * arguments that can be read in only one way. */
const char *reader_statement(const Reader *reader);

/* Gets a judgement that lacks only its evaluation and its label's verdict. */
typedef bool JudgementVisitor(void *context, Judgement *judgement, Error *error);

bool reader_each(Reader *reader, JudgementVisitor *visit, void *context, const Progress *progress,
                 Error *error);
