-- Format 1. A later format is a new file, 2.sql, that turns this one into it; never edit this one.
--
-- The tables are private. The views are public: they keep their columns in every release.
-- Counts that can pass 2^63 are decimal text. Rows are kept in the order in which they are shown.

CREATE TABLE run (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    label             TEXT,
    command           TEXT NOT NULL,
    started           TEXT NOT NULL,
    seed              INTEGER NOT NULL,
    quick             INTEGER NOT NULL,
    cpu               TEXT,
    cpus              INTEGER,
    vectors           TEXT,
    system            TEXT,
    compiler          TEXT,
    flags             TEXT,
    version           TEXT,
    sqlite_version    TEXT,
    benchmark_version TEXT
) STRICT;
CREATE INDEX run_by_label ON run (label);

CREATE TABLE verification (
    id       INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    game     TEXT NOT NULL,
    problem  TEXT NOT NULL,
    strategy TEXT NOT NULL,
    status   TEXT NOT NULL,
    method   TEXT NOT NULL,
    cases    TEXT,
    checks   INTEGER NOT NULL,
    failures TEXT NOT NULL,
    reason   TEXT,
    input    TEXT,
    expected TEXT,
    actual   TEXT
) STRICT;
CREATE INDEX verification_by_run ON verification (run);

CREATE TABLE timing (
    id       INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    game     TEXT NOT NULL,
    strategy TEXT NOT NULL,
    workload TEXT NOT NULL,
    "order"  TEXT NOT NULL,
    max      INTEGER,
    timer    TEXT NOT NULL,
    ns       REAL NOT NULL,
    ns_low   REAL NOT NULL,
    ns_high  REAL NOT NULL,
    ns_min   REAL NOT NULL,
    rank     INTEGER
) STRICT;
CREATE INDEX timing_by_run ON timing (run);

CREATE TABLE sample (
    timing  INTEGER NOT NULL REFERENCES timing ON DELETE CASCADE,
    process INTEGER NOT NULL,
    minimum REAL NOT NULL,
    median  REAL NOT NULL,
    PRIMARY KEY (timing, process)
) STRICT, WITHOUT ROWID;

-- An analysis's value for each case, as core/records.h describes. Runs share equal maps.
CREATE TABLE map (
    id    INTEGER PRIMARY KEY,
    cells TEXT NOT NULL
) STRICT;

-- `positions`, `games` and `sequences` are sums over the plies, kept because SQL cannot add text.
CREATE TABLE analysis (
    id             INTEGER PRIMARY KEY,
    run            INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    game           TEXT NOT NULL,
    value          TEXT,
    openings       TEXT,
    flawless_games INTEGER,
    positions      INTEGER,
    games          TEXT,
    sequences      TEXT,
    max            INTEGER,
    pairs_alice    INTEGER NOT NULL,
    pairs_bob      INTEGER NOT NULL,
    map            INTEGER REFERENCES map
) STRICT;
CREATE INDEX analysis_by_run ON analysis (run);

CREATE TABLE ply (
    analysis          INTEGER NOT NULL REFERENCES analysis ON DELETE CASCADE,
    ply               INTEGER NOT NULL,
    positions_a       INTEGER NOT NULL,
    positions_b       INTEGER NOT NULL,
    positions_draw    INTEGER NOT NULL,
    unique_positions  INTEGER,
    sequences_a       TEXT NOT NULL,
    sequences_b       TEXT NOT NULL,
    sequences_draw    TEXT NOT NULL,
    sequences_pending TEXT NOT NULL,
    PRIMARY KEY (analysis, ply)
) STRICT, WITHOUT ROWID;

-- The two standard games in full.
CREATE TABLE sequence (
    moves  TEXT PRIMARY KEY,
    result TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE position (
    board  TEXT PRIMARY KEY,
    result TEXT NOT NULL,
    value  TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE coin_pair (
    x      INTEGER NOT NULL,
    y      INTEGER NOT NULL,
    winner TEXT NOT NULL,
    PRIMARY KEY (x, y)
) STRICT, WITHOUT ROWID;

CREATE VIEW runs AS
SELECT id, label, command, started, seed, quick, cpu, cpus, vectors, system, compiler, flags,
       version, sqlite_version, benchmark_version
FROM run;

CREATE VIEW verifications AS
SELECT run, game, problem, strategy, status, method, cases, checks, failures, reason, input,
       expected, actual
FROM verification;

CREATE VIEW timings AS
SELECT run, game, strategy, workload, "order", max, timer, ns, ns_low, ns_high, ns_min, rank
FROM timing;

CREATE VIEW samples AS
SELECT run, game, strategy, workload, "order", process, minimum, median
FROM timing JOIN sample ON sample.timing = timing.id;

CREATE VIEW analyses AS
SELECT run, game, value, positions, games, sequences, flawless_games, max,
       nullif(pairs_alice + pairs_bob, 0) AS pairs
FROM analysis;

CREATE VIEW plies AS
SELECT run, game, ply, positions_a, positions_b, positions_draw, unique_positions, sequences_a,
       sequences_b, sequences_draw, sequences_pending
FROM analysis JOIN ply ON ply.analysis = analysis.id;

CREATE VIEW sequences AS SELECT moves, length(moves) AS length, result FROM sequence;
CREATE VIEW positions AS SELECT board, result, value FROM position;
CREATE VIEW coin_pairs AS SELECT x, y, winner FROM coin_pair;
