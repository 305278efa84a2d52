-- The newest run that has an earlier one to be compared with, and the newest such earlier run.
-- Timed runs must be full ones, with a comparable row in common. A run that timed nothing goes
-- with a run of the same command that verified one of the same strategies on the same problem.
--
-- A run in which something failed is never passed over: if need be, it goes with the one before.
SELECT earlier.id, later.id,
    CASE WHEN EXISTS (SELECT * FROM timing WHERE run = later.id)
    THEN NOT later.quick AND NOT earlier.quick AND EXISTS (
        SELECT * FROM timing AS a JOIN timing AS b USING (game, strategy, workload)
        WHERE a.run = earlier.id AND b.run = later.id AND a.rank IS NOT NULL
          AND comparable(earlier.cpu, a.timer, a.max, later.cpu, b.timer, b.max))
    ELSE earlier.command = later.command AND EXISTS (
        SELECT * FROM verification AS a JOIN verification AS b USING (game, problem, strategy)
        WHERE a.run = earlier.id AND b.run = later.id AND coalesce(a.entry = b.entry, true))
    END AS comparable
FROM run AS later CROSS JOIN run AS earlier ON earlier.id < later.id
WHERE comparable
   OR EXISTS (SELECT * FROM verification WHERE run = later.id AND status IN ('fail', 'error'))
ORDER BY later.id DESC, comparable DESC, earlier.id DESC
LIMIT 1
