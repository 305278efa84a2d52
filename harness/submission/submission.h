/* A submission is one student's work: a file or a project's folder, with all that it needs. */
#pragma once

#include "harness/submission/survey.h"

typedef struct {
    const char *path;        /* as the user would write it */
    const ProjectFile *root; /* NULL for the command of --exec, which is then its path */
    const ProjectFile *only; /* the one file to check, or NULL for all of them */
} Submission;

typedef LIST(Submission) Submissions;

/* What the arguments of a command come to. */
typedef struct {
    Survey survey;
    const char *source; /* the value of --source, or NULL */
    Submissions submissions, plugins;
} Intake;

/* Adds what an argument names. For a folder, `how` is set to a sentence on how it was read. */
bool intake_add(Intake *intake, const char *argument, Error *how, Error *error);
bool intake_add_command(Intake *intake, const char *command, Error *error);
void intake_free(Intake *intake);

/* Names one of a submission's files as the user would. */
ScratchPath submission_file_name(const Submission *submission, const ProjectFile *file);

/* Names it as --source does: from the project's folder, or from that of the file that was given. */
const char *submission_source_name(const Submission *submission, const ProjectFile *file);
