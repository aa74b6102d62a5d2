-- A change that `keeps_undo_fresh` does not put the Undo buttons posted before it out of date.
ALTER TABLE log ADD COLUMN keeps_undo_fresh INTEGER NOT NULL DEFAULT 0;

-- A change is `by_gm` if the GM made it, or if it gave the table a new GM. It `played_others` if a
-- fight then played on by itself. `later` counts the changes after it whose own rows were dropped
-- to save room, and which are therefore undone together with it.
ALTER TABLE history ADD COLUMN by_gm INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD COLUMN played_others INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD COLUMN later INTEGER NOT NULL DEFAULT 0;
CREATE INDEX history_by_gm ON history (table_id, id) WHERE by_gm;

UPDATE history SET by_gm = 1 WHERE id IN (
    SELECT (
        SELECT max(id) FROM history WHERE table_id = tables.id
        AND user_id = json_extract(CAST(tables.document AS TEXT), '$.gm')
    )
    FROM tables WHERE json_valid(CAST(document AS TEXT))
);

-- The history keeps the newest 50 changes. It also keeps the GM's last 5, and the change after each
-- of those, whose row holds the table as the GM left it. So no number of other people's changes can
-- take away the GM's way back.
DROP TRIGGER history_is_bounded;
CREATE TRIGGER history_is_bounded AFTER INSERT ON history BEGIN
    DELETE FROM history
    WHERE id = (
        SELECT id FROM history WHERE table_id = NEW.table_id ORDER BY id DESC LIMIT 1 OFFSET 50
    )
    AND NOT by_gm
    AND 1 IS NOT (
        SELECT by_gm FROM history AS earlier
        WHERE table_id = NEW.table_id AND earlier.id < history.id ORDER BY id DESC LIMIT 1
    );

    UPDATE history SET later = later + 1 WHERE changes() AND id = (
        SELECT id FROM history WHERE table_id = NEW.table_id ORDER BY id DESC LIMIT 1 OFFSET 50
    );

    DELETE FROM history WHERE table_id = NEW.table_id
    AND id < (
        SELECT id FROM history WHERE table_id = NEW.table_id AND by_gm
        ORDER BY id DESC LIMIT 1 OFFSET 4
    )
    AND id <= (
        SELECT id FROM history WHERE table_id = NEW.table_id ORDER BY id DESC LIMIT 1 OFFSET 50
    );
END;

-- A change is one INSERT into this view, so that one statement writes all of it or none of it.
-- `stales` lists the fights whose buttons it puts out of date. `was` is the document before the
-- change. An undo has no `was`, and `undoes` is the oldest row of the history that it takes back.
DROP VIEW commits;
CREATE VIEW commits (
    id, table_id, user_id, at, summary, dice, gm_only, hidden, named, document, was, stales, used,
    undoes, by_gm, played_others, keeps_undo_fresh
) AS SELECT 0, 0, 0, 0, '', '', 0, 0, '', '', '', '', '', 0, 0, 0, 0 WHERE 0;

CREATE TRIGGER commits_are_written INSTEAD OF INSERT ON commits BEGIN
    INSERT INTO log (
        id, table_id, user_id, at, summary, dice, gm_only, hidden, named, about, keeps_undo_fresh
    )
    VALUES (
        NEW.id, NEW.table_id, NEW.user_id, NEW.at, NEW.summary, NEW.dice, NEW.gm_only, NEW.hidden,
        NEW.named, '[]', NEW.keeps_undo_fresh
    );

    INSERT INTO history (
        table_id, user_id, summary, hidden, named, about, document, by_gm, played_others
    )
    SELECT NEW.table_id, NEW.user_id, NEW.summary, NEW.hidden, NEW.named, '[]', NEW.was, NEW.by_gm,
        NEW.played_others
    WHERE NEW.was IS NOT NULL;

    DELETE FROM history
    WHERE NEW.undoes IS NOT NULL AND table_id = NEW.table_id AND id >= NEW.undoes;

    INSERT INTO tables (id, change_id, used_at, document, stamps)
    SELECT NEW.table_id, NEW.id, NEW.at, NEW.document, json_group_object(value, NEW.id)
    FROM json_each(NEW.stales) WHERE true
    ON CONFLICT (id) DO UPDATE SET
        change_id = excluded.change_id,
        used_at = excluded.used_at,
        document = excluded.document,
        stamps = json_patch(iif(json_valid(stamps), stamps, '{}'), excluded.stamps);

    INSERT OR REPLACE INTO last_used
    SELECT NEW.table_id, NEW.user_id, NEW.used WHERE NEW.used IS NOT NULL;
END;
