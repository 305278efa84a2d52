-- Format 2, made from format 1. A view keeps its columns in their order, and gains new ones at its
-- end. Rows that were stored in format 1 have NULL in every new column.

ALTER TABLE verification ADD COLUMN entry TEXT;

DROP VIEW verifications;
CREATE VIEW verifications AS
SELECT run, game, problem, strategy, status, method, cases, checks, failures, reason, input,
       expected, actual, entry
FROM verification;
