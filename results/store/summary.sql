-- The first run after the id ?1: its games, and how its verifications went.
SELECT id,
       (SELECT group_concat(game, ' ')
        FROM (SELECT game
              FROM (SELECT 1 AS part, id, game FROM verification WHERE run = next.id
                    UNION ALL
                    SELECT 2, id, game FROM analysis WHERE run = next.id)
              GROUP BY game
              ORDER BY min(part), min(id))),
       (SELECT count(*) FROM verification WHERE run = next.id AND status = 'unproved'),
       (SELECT count(*) FROM verification WHERE run = next.id AND status = 'pass'),
       (SELECT count(*) FROM verification WHERE run = next.id AND status IN ('fail', 'error'))
FROM run AS next
WHERE id > ?1
ORDER BY id
LIMIT 1;
