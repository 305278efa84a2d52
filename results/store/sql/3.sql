-- Format 3, made from format 2. What earlier formats said only in words becomes data here, once.

ALTER TABLE run ADD COLUMN problems TEXT;

DROP VIEW runs;
CREATE VIEW runs AS
SELECT id, label, command, started, seed, quick, cpu, cpus, vectors, system, compiler, flags,
       version, sqlite_version, benchmark_version, problems
FROM run;

ALTER TABLE verification ADD COLUMN submission TEXT;
ALTER TABLE verification ADD COLUMN finding TEXT;
ALTER TABLE verification ADD COLUMN options TEXT;
ALTER TABLE verification ADD COLUMN sides TEXT;

-- A picture of a page at a fault. It belongs to the verification with the same run, strategy,
-- problem and entry.
CREATE TABLE screenshot (
    id       INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    strategy TEXT NOT NULL,
    problem  TEXT NOT NULL,
    entry    TEXT,
    webp     TEXT NOT NULL -- in base 64
) STRICT;
CREATE INDEX screenshot_by_run ON screenshot (run);

-- Each file or command was a submission. Its name is a path or has several words, unlike that of a
-- strategy.
UPDATE verification SET submission = strategy
WHERE entry IS NOT NULL OR problem NOT IN ('moves', 'coins') OR strategy GLOB '*[./ ]*';

-- It is not known what else such a run looked for.
UPDATE run SET problems = (SELECT group_concat(DISTINCT problem) FROM verification
                           WHERE verification.run = run.id AND submission IS NOT NULL);

UPDATE verification SET finding = CASE status
    WHEN 'pass' THEN CASE
        WHEN reason GLOB '*the loop that gets timed, was only sampled*' THEN 'replay_sampled' END
    WHEN 'unproved' THEN CASE
        WHEN submission IS NOT NULL AND method != 'sample' THEN 'chance'
        ELSE 'sampled' END
    WHEN 'fail' THEN CASE
        WHEN reason GLOB 'it can be beaten*' THEN 'beaten'
        WHEN reason GLOB 'as ?, it makes no legal move*' THEN 'illegal_move'
        WHEN reason GLOB 'it got every case right in order*' THEN 'inconsistent'
        ELSE 'wrong_answer' END
    WHEN 'error' THEN CASE
        WHEN reason GLOB 'it does not compile*' THEN 'does_not_compile'
        WHEN reason GLOB '*it has undefined behaviour*' THEN 'undefined_behaviour'
        WHEN reason GLOB 'not a plugin*' OR reason GLOB 'the name *' THEN 'bad_plugin'
        WHEN reason GLOB '*it gave no answer for*' OR reason GLOB '*it used more than*'
          OR reason GLOB '*it printed more than*' THEN 'limit'
        ELSE 'crash' END
    WHEN 'skipped' THEN CASE
        WHEN submission IS NULL THEN 'declined'
        WHEN reason GLOB 'everyply cannot run this language*' THEN 'other_language'
        WHEN reason GLOB 'it has no function named*' THEN 'nothing_to_check'
        WHEN reason GLOB '*install*' OR reason GLOB '*too old*' OR reason GLOB '*TMPDIR*'
          OR reason GLOB '*does not supply*' THEN 'machine'
        ELSE 'unclear_call' END
    END;

DROP VIEW verifications;
CREATE VIEW verifications AS
SELECT run, game, problem, strategy, status, method, cases, checks, failures, reason, input,
       expected, actual, entry, submission, finding, options, sides
FROM verification;

-- A build of SQLite 3.37 may lack the JSON functions. They are looked up only when the view is read,
-- which everyply never does. A later format must drop it before it renames or drops a column or a
-- table, since that checks every view.
CREATE VIEW sides AS
SELECT run, game, problem, strategy, entry, submission,
       json_extract(value, '$.side') AS side,
       json_extract(value, '$.exploitability') AS exploitability,
       json_extract(value, '$.keeps_value') AS keeps_value,
       json_extract(value, '$.against_random.win') AS win,
       json_extract(value, '$.against_random.draw') AS draw,
       json_extract(value, '$.against_random.loss') AS loss,
       json_extract(value, '$.plies') AS plies
FROM verification, json_each(verification.sides);
