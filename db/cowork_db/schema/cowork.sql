-- The harness's own bookkeeping. No tool can read this schema.
CREATE SCHEMA cowork;

CREATE TABLE cowork.clock (now timestamptz NOT NULL);

-- The world's present, for column defaults.
CREATE FUNCTION cowork.now() RETURNS timestamptz
    LANGUAGE sql STABLE SECURITY DEFINER
    RETURN (SELECT now FROM cowork.clock);

-- A hash of the rows that each product was seeded with.
CREATE TABLE cowork.products (name text NOT NULL, digest text NOT NULL);

-- Whom each restricted role acts for. Such a role could forge the cowork.actor setting.
CREATE TABLE cowork.logins (role name NOT NULL, actor text NOT NULL);

CREATE TABLE cowork.changes (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    actor text NOT NULL,
    relation oid NOT NULL,
    before jsonb,
    after jsonb
);

CREATE FUNCTION cowork.log_change() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    who text := coalesce(
        (SELECT actor FROM cowork.logins WHERE role = session_user),
        nullif(current_setting('cowork.actor', true), ''),
        'agent'
    );
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        EXECUTE format(
            'INSERT INTO cowork.changes (actor, relation, before) SELECT $1, $2, to_jsonb(t.*) FROM %s t',
            TG_RELID::regclass
        ) USING who, TG_RELID;
    ELSE
        INSERT INTO cowork.changes (actor, relation, before, after)
        VALUES (who, TG_RELID, to_jsonb(OLD), to_jsonb(NEW));
    END IF;
    RETURN NULL;
END $$;

REVOKE ALL ON FUNCTION cowork.log_change FROM PUBLIC;

-- Every table and view of the world.
CREATE VIEW cowork.relations AS
SELECT c.oid, n.nspname AS schema, c.relname AS name, c.relkind = 'r' AS is_table
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.oid >= 16384 AND c.relkind IN ('r', 'v', 'm') AND c.relpersistence <> 't'
  AND n.nspname <> 'cowork';

CREATE FUNCTION cowork.watch_tables() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    unwatched regclass;
BEGIN
    FOR unwatched IN
        SELECT oid FROM cowork.relations r
        WHERE is_table
          AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = r.oid AND tgname = 'cowork_rows')
    LOOP
        EXECUTE format(
            'CREATE TRIGGER cowork_rows AFTER INSERT OR UPDATE OR DELETE ON %1$s
                 FOR EACH ROW EXECUTE FUNCTION cowork.log_change();
             CREATE TRIGGER cowork_truncate BEFORE TRUNCATE ON %1$s
                 EXECUTE FUNCTION cowork.log_change()',
            unwatched
        );
    END LOOP;
END $$;
