-- What the dumps of test_dumps.py are made from.
CREATE EXTENSION "uuid-ossp";
CREATE EXTENSION pgcrypto;
CREATE EXTENSION pg_trgm;
CREATE EXTENSION pg_buffercache;
CREATE SCHEMA shop AUTHORIZATION grocer;
CREATE COLLATION shop.russian (provider = icu, locale = 'ru');
CREATE TYPE shop.size AS ENUM ('small', 'large');
CREATE TABLE shop."Odd; ""name" (
    id serial PRIMARY KEY,
    token uuid DEFAULT public.uuid_generate_v4(),
    name text COLLATE "ru-RU-x-icu" DEFAULT 'it''s; OWNER TO nobody',
    note text COLLATE shop.russian,
    size shop.size,
    picture bytea,
    facts jsonb,
    twice int GENERATED ALWAYS AS (id * 2) STORED
);
ALTER TABLE shop."Odd; ""name" OWNER TO grocer;
CREATE INDEX ON shop."Odd; ""name" USING gin (name public.gin_trgm_ops);
CREATE TABLE shop.log (
    id int GENERATED ALWAYS AS IDENTITY,
    item int REFERENCES shop."Odd; ""name",
    at timestamptz DEFAULT '2026-03-10 09:00+03'
);
CREATE FUNCTION shop.note() RETURNS trigger LANGUAGE plpgsql AS $body$
BEGIN
    PERFORM $$;
GRANT nothing;
\connect nowhere
$$;
    INSERT INTO shop.log (item) VALUES (NEW.id);
    RETURN NULL;
END $body$;
CREATE TRIGGER noted AFTER INSERT ON shop."Odd; ""name" FOR EACH ROW EXECUTE FUNCTION shop.note();
CREATE FUNCTION shop.sign(n int) RETURNS text
BEGIN ATOMIC
    SELECT 1;
    SELECT CASE WHEN n < 0 THEN '-' ELSE '+' END;
END;
CREATE RULE twice AS ON DELETE TO shop.log DO ALSO (NOTIFY a; NOTIFY b);
INSERT INTO shop."Odd; ""name" (name, note, size, picture, facts) VALUES
    ('Стул', E'two\nlines;\n\\.\n-- no comment\n\ttab \\', 'small', '\x00ff', '{"a": "%s $1"}'),
    ('\.', NULL, NULL, NULL, NULL),
    (DEFAULT, repeat('long ', 60000), 'large', NULL, '[]');
CREATE TABLE shop.many AS SELECT n, md5(n::text) FROM generate_series(1, 5000) n;
CREATE TABLE shop.nothing ();
CREATE MATERIALIZED VIEW shop.total AS SELECT sum(n) FROM shop.many;
COMMENT ON TABLE shop.many IS 'Numbers; /* all of them';
GRANT SELECT ON shop.many TO grocer;
ALTER DEFAULT PRIVILEGES FOR ROLE grocer GRANT SELECT ON TABLES TO PUBLIC;
ALTER TABLE shop.many ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY few ON shop.many TO grocer USING (n < 3);
SELECT lo_from_bytea(424242, 'a large object');
ALTER LARGE OBJECT 424242 OWNER TO grocer;
ALTER DATABASE grocery SET timezone = 'Asia/Tokyo';
