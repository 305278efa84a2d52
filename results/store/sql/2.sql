-- Format 2, made from format 1. A view keeps its columns in their order, and gains new ones at its
-- end. Rows that were stored in format 1 have NULL in every new column.

ALTER TABLE verification ADD COLUMN entry TEXT;

DROP VIEW verifications;
CREATE VIEW verifications AS
SELECT run, game, problem, strategy, status, method, cases, checks, failures, reason, input,
       expected, actual, entry
FROM verification;

ALTER TABLE timing ADD COLUMN ratio REAL;
ALTER TABLE timing ADD COLUMN ratio_low REAL;
ALTER TABLE timing ADD COLUMN ratio_high REAL;

DROP VIEW timings;
CREATE VIEW timings AS
SELECT run, game, strategy, workload, "order", max, timer, ns, ns_low, ns_high, ns_min, rank,
       ratio, ratio_low, ratio_high
FROM timing;

ALTER TABLE analysis ADD COLUMN ends_in INTEGER;
ALTER TABLE analysis ADD COLUMN longest_win TEXT;

-- How many positions each side wins in so many plies, from 0 up to the longest.
CREATE TABLE length (
    analysis    INTEGER NOT NULL REFERENCES analysis ON DELETE CASCADE,
    ends_in     INTEGER NOT NULL,
    positions_a INTEGER NOT NULL,
    positions_b INTEGER NOT NULL,
    PRIMARY KEY (analysis, ends_in)
) STRICT, WITHOUT ROWID;

DROP VIEW analyses;
CREATE VIEW analyses AS
SELECT run, game, value, positions, games, sequences, flawless_games, max,
       nullif(pairs_alice + pairs_bob, 0) AS pairs, ends_in, longest_win
FROM analysis;

CREATE VIEW lengths AS
SELECT run, game, length.ends_in, positions_a, positions_b
FROM analysis JOIN length ON length.analysis = analysis.id;
