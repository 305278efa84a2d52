/* Lists of cases that are too long to hold, written an element at a time. Write errors stay in the
 * stream, for whoever closes it. */
#pragma once

#include "core/judgement.h"
#include "results/export/json.h"
#include "results/output_format.h"
#include "results/render/text_writer.h"

typedef struct {
    const TextWriter *writer;
    const Game *game;
    Format format;    /* text, CSV, JSON or JSON Lines */
    uint64_t count;   /* elements so far */
    const char *file; /* of the cases, if `judge` has several files; otherwise NULL */
    JsonWriter json;
} CaseWriter;

/* Adds a case for `enumerate`. Every case is of one kind, and boards have values and best moves. */
void case_writer_add(CaseWriter *case_writer, const Case *item);

/* Adds a case for `judge`, in any format but text. */
bool case_writer_add_judgement(CaseWriter *case_writer, const Judgement *judgement, Error *error);

/* Ends the list, which must have at least one element. */
bool case_writer_end(const CaseWriter *case_writer, Error *error);

/* What became of one of several files. */
typedef struct {
    const char *name;
    Summary summary;
    Error refusal; /* empty if all of the file was judged */
} JudgedFile;

/* Ends a list, which may be empty. JSON then has a summary of each file and their total. */
bool case_writer_end_files(CaseWriter *case_writer, const JudgedFile *files, size_t count,
                           const Summary *total, Error *error);
