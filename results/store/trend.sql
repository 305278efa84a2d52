-- Run ?1's strategies on the game ?2 and the workload ?3, in the latest ?4 runs up to it that have a
-- comparable timing of one of them. Oldest first. comparable() is the rule in results/compare.
-- Asking it first about the runs alone saves reading their rows.
WITH own AS MATERIALIZED (
    SELECT row_number() OVER (ORDER BY timing.id) - 1 AS series, strategy,
           cpu, vectors, quick, timer, max
    FROM timing JOIN run ON run.id = timing.run
    WHERE run = ?1 AND game = ?2 AND workload = ?3 AND "order" = 'shuffled'
), alike AS NOT MATERIALIZED (
    SELECT run, series, ns
    FROM timing CROSS JOIN own USING (strategy) CROSS JOIN run AS timed ON timed.id = timing.run
    WHERE game = ?2 AND workload = ?3 AND "order" = 'shuffled'
      AND comparable(timed.cpu, timed.vectors, timed.quick, timing.timer, timing.max,
                     own.cpu, own.vectors, own.quick, own.timer, own.max)
), shown AS (
    SELECT earlier.id
    FROM run AS later CROSS JOIN run AS earlier
    WHERE later.id = ?1 AND earlier.id <= ?1
      AND comparable(earlier.cpu, earlier.vectors, earlier.quick, NULL, NULL,
                     later.cpu, later.vectors, later.quick, NULL, NULL)
      AND EXISTS (SELECT * FROM alike WHERE run = earlier.id)
    ORDER BY earlier.id DESC
    LIMIT ?4
)
SELECT run, series, ns FROM alike WHERE run IN shown ORDER BY run;
