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
