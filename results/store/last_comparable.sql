-- The newest run that has an earlier one to be compared with, and the newest such earlier run.
--
-- Timed runs need a row in common that results/compare can give a verdict on. That is not the
-- floor, which has no rank, and it is a user's if the later run timed any. A run that timed nothing
-- goes with a run of the same command that verified one of the same strategies on the same problem.
--
-- A run that has a failure or users' code is never passed over: if need be, it goes with the one
-- before.
SELECT earlier.id, later.id,
    CASE WHEN EXISTS (SELECT * FROM timing WHERE run = later.id)
    THEN CASE WHEN earlier.cpu IS later.cpu AND NOT earlier.quick AND NOT later.quick
        THEN EXISTS (
            SELECT * FROM timing AS a JOIN timing AS b USING (game, strategy, workload, timer)
            WHERE a.run = earlier.id AND b.run = later.id AND a.max IS b.max AND a.rank IS NOT NULL
              AND is_built_in(strategy) =
                  (SELECT min(is_built_in(strategy)) FROM timing WHERE run = later.id))
        ELSE false END
    ELSE earlier.command = later.command AND EXISTS (
        SELECT * FROM verification AS a JOIN verification AS b USING (game, problem, strategy)
        WHERE a.run = earlier.id AND b.run = later.id AND coalesce(a.entry = b.entry, true))
    END AS is_comparable
FROM run AS later CROSS JOIN run AS earlier ON earlier.id < later.id
WHERE is_comparable
   OR EXISTS (SELECT * FROM verification
              WHERE run = later.id AND (status IN ('fail', 'error') OR NOT is_built_in(strategy)))
ORDER BY later.id DESC, is_comparable DESC, earlier.id DESC
LIMIT 1
