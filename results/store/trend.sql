-- Run ?1's strategies on the game ?2 and the workload ?3, in the latest ?4 runs up to it that timed
-- one of them in the same way, on the same CPU and with the same vector code. Oldest first.
WITH own AS MATERIALIZED (
    SELECT row_number() OVER (ORDER BY id) - 1 AS series, strategy, timer, max
    FROM timing
    WHERE run = ?1 AND game = ?2 AND workload = ?3 AND "order" = 'shuffled'
), alike AS NOT MATERIALIZED (
    SELECT run, series, ns
    FROM timing CROSS JOIN own USING (strategy, timer)
    WHERE game = ?2 AND workload = ?3 AND "order" = 'shuffled' AND timing.max IS own.max
), shown AS (
    SELECT earlier.id
    FROM run AS later CROSS JOIN run AS earlier
    WHERE later.id = ?1 AND earlier.id <= ?1
      AND earlier.cpu IS later.cpu AND earlier.vectors IS later.vectors
      AND EXISTS (SELECT * FROM alike WHERE run = earlier.id)
    ORDER BY earlier.id DESC
    LIMIT ?4
)
SELECT run, series, ns FROM alike WHERE run IN shown ORDER BY run;
