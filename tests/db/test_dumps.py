"""Dumps that the system's pg_dump makes, and files written by hand."""

import gzip
import os
import subprocess
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import psycopg
import pytest

from cowork_db import BadDump, Blueprint, Pool, clean, dump_digest, load_dumps

NOW = datetime(2026, 3, 10, tzinfo=ZoneInfo("UTC"))
PG_DUMP = min(Path("/usr/lib/postgresql").glob("1[5-9]/bin/pg_dump"), default=None)
CONTENTS = """SELECT
    (SELECT jsonb_agg(t ORDER BY id) FROM shop."Odd; ""name" t) AS items,
    (SELECT array_agg((id, item, extract(epoch FROM at))::text ORDER BY id) FROM shop.log) AS log,
    (SELECT md5(string_agg(md5, '' ORDER BY n)) FROM shop.many) AS many,
    (TABLE shop.total) AS total, shop.sign(-1), lo_get(424242),
    obj_description('shop.many'::regclass)
"""
STYLES = {
    "copy.sql.gz": ["--compress=1"],
    "inserts.sql": ["--column-inserts", "--use-set-session-authorization", "--clean"],
    "create.sql": ["--create", "--clean", "--encoding=WIN1251", "--quote-all-identifiers"],
    "schema.sql": ["--schema-only", "--disable-dollar-quoting"],
    "data.sql": ["--data-only", "--disable-triggers", "--rows-per-insert=100"],
    "custom.dump": ["--format=custom"],
    "folder": ["--format=directory"],
    "archive.tar": ["--format=tar"],
}


@pytest.fixture(scope="module")
def dumped(own_server, tmp_path_factory):
    """The folder of the dumps and what they hold. Their database and its owner are gone."""
    if PG_DUMP is None:
        pytest.skip("Install PostgreSQL 15 or later, for its pg_dump.")
    folder = tmp_path_factory.mktemp("dumps")
    own_server.run("CREATE ROLE grocer")
    own_server.run("CREATE DATABASE grocery OWNER grocer TEMPLATE template0 ENCODING 'UTF8'")
    url = own_server.admin_url.removesuffix("postgres") + "grocery"
    with psycopg.connect(url, autocommit=True) as source:
        source.execute(Path(__file__).with_name("dumped.sql").read_bytes())
        contents = source.execute(CONTENTS).fetchone()
    for name, options in STYLES.items():
        subprocess.run([PG_DUMP, *options, "--file", folder / name, url], check=True)
    own_server.run("DROP DATABASE grocery WITH (FORCE)")
    own_server.run("DROP ROLE grocer")
    return folder, contents


@pytest.fixture(scope="module")
def pool():
    with Pool() as pool:
        yield pool


@pytest.fixture
def load(pool, tmp_path):
    """Runs a text in an empty database, and returns the connection."""
    with pool.clone(Blueprint("nothing", NOW, lambda _: None)) as database:
        database.query("DROP SCHEMA cowork CASCADE")

        def load(text):
            (tmp_path / "a.sql").write_bytes(text if isinstance(text, bytes) else text.encode())
            load_dumps(connection := database.connect(), [tmp_path / "a.sql"])
            return connection

        yield load


def assert_restored(connection, contents):
    assert tuple(connection.execute(CONTENTS).fetchone().values()) == contents
    [new] = connection.execute('INSERT INTO shop."Odd; ""name" DEFAULT VALUES RETURNING *')
    assert (new["id"], new["token"].version, new["name"]) == (4, 4, "it's; OWNER TO nobody")
    assert connection.execute("SELECT FROM shop.log WHERE (id, item) = (4, 4)").rowcount == 1


@pytest.mark.parametrize("name", ["copy.sql.gz", "inserts.sql", "create.sql"])
def test_a_dump_loads_on_the_embedded_server(dumped, load, name):
    folder, contents = dumped
    assert_restored(load((folder / name).read_bytes()), contents)


@pytest.mark.parametrize(
    ("role", "names"),
    [("url", ["create.sql"]), ("url", ["schema.sql", "data.sql"]), ("admin_url", ["create.sql"])],
)
def test_a_dump_leaves_the_rest_of_a_server_alone(dumped, own_server, tmp_path, role, names):
    (folder, contents), url, loads = dumped, getattr(own_server, role), []
    (tmp_path / "later.sql").write_text(
        "CREATE ROLE stray; ALTER ROLE tester PASSWORD 'lost'; DROP DATABASE bystander;\n"
        "REFRESH MATERIALIZED VIEW shop.total;\n"
        "BEGIN; SET no_such_setting = 1; CREATE TABLE unqualified (); COMMIT; VACUUM unqualified"
    )
    paths = [*(folder / name for name in names), tmp_path / "later.sql"]
    blueprint = Blueprint(str(names), NOW, id, lambda c: loads.append(load_dumps(c, paths)))
    clean(url)
    own_server.run("CREATE DATABASE bystander OWNER tester")
    before = own_server.names()
    for _ in range(2):
        with Pool(url) as pool, pool.clone(blueprint) as database:
            assert_restored(database.connect(), contents)
            assert database.query("TABLE public.unqualified") == []
    assert (len(loads), len(clean(url)), own_server.names()) == (1, 1, before)
    own_server.run("DROP DATABASE bystander")
    psycopg.connect(own_server.url).close()


def test_what_is_no_plain_dump_is_refused_with_the_remedy(dumped, load, tmp_path):
    folder, _ = dumped
    for name in ("custom.dump", "folder", "archive.tar"):
        with pytest.raises(BadDump, match=f"pg_restore --file=dump.sql {folder / name}"):
            dump_digest(folder / name)
    with pytest.raises(BadDump, match=r"absent\.sql: No such file"):
        dump_digest(tmp_path / "absent.sql")
    for content, message in [
        (gzip.compress((folder / "custom.dump").read_bytes()), "pg_restore"),
        (b"\xfd7zXZ\0", "packed with xz"),
        ("SELECT 1;".encode("utf-16"), "line 1: this is not SQL text"),
        (gzip.compress(b"SELECT 1;\n" * 9)[:-6], "is damaged"),
        ((folder / "schema.sql").read_bytes().partition(b"CREATE SCHEMA")[0], "cut short"),
    ]:
        with pytest.raises(BadDump, match=message):
            load(content)


def test_a_file_written_by_hand(load):
    connection = load(
        "\ufeff\\set ON_ERROR_STOP on\r\n/* a /* nested; */ ' */ CREATE SCHEMA s AUTHORIZATION x;"
        "create table s.t (owner text, a$b$ int); -- it's\r\n"
        "alter table s.t rename owner to v;\n"
        "insert into s.t values (e'a\\';'), ('b\\'), ($é$;'$é$); copy s.t (v) from stdin csv;\r\n"
        '"c,d"\r\n\\.\r\n'
        "SET standard_conforming_strings = off;\nINSERT INTO s.t VALUES ('e\\';');\n"
        "INSERT INTO s.t VALUES ('no semicolon') -- at the end"
    )
    values = [row["v"] for row in connection.execute("TABLE s.t")]
    assert values == ["a';", "b\\", ";'", "c,d", "e';", "no semicolon"]


def test_a_failure_names_the_file_and_the_line(load):
    load("CREATE TABLE t (n int PRIMARY KEY);")
    for text, message in [
        ("-- ё\nSELECT 'ёёёёёёёёё',\n  wrong;", 'line 3: column "wrong"'),
        ("\nCOPY t FROM stdin;\n1\n2\nx\n\\.\n", "line 5: invalid input syntax"),
        ("COPY t FROM stdin;\n1\n2\n\\.\nDELETE FROM u;", 'line 5: relation "u"'),
        ("".join(f"INSERT INTO t VALUES ({n});\n" for n in (7, 8, 7, 9)), "line 3: duplicate key"),
        ("\nCOPY t FROM stdin;\n3\n", "line 2: the file ends inside this COPY"),
        ("COPY t FROM 'rows.csv';", "line 1: only COPY"),
        ("SELECT 1;\nSELECT $a$\n;\n", "line 2: the quote or comment"),
        ("\\i other.sql\n", r"line 1: psql's \\i is not supported"),
        ("SET timezone = 'Nowhere';", "line 1: invalid value"),
        ("CREATE TABLE v ();\nDROP TABLE w;", 'line 2: table "w"'),
        ("CREATE EXTENSION citext;\nCREATE TABLE c (a citext);", "line 2: .*citext.*docker"),
        ("\\c a\nCREATE TABLE a ();\n\\c b\nCREATE TABLE b ();", "line 4: a second database"),
        ("BEGIN;\nDELETE FROM t WHERE false;\n", "line 2: the file ends inside a transaction"),
    ]:
        with pytest.raises(BadDump, match=rf"(?s)a\.sql, {message}"):
            load(text)


def test_a_large_file_is_hashed_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path / "cache"))
    path = tmp_path / "large.sql"
    path.write_bytes(b"-" * 5_000_000)
    first, status = dump_digest(path), path.stat()
    with monkeypatch.context() as patch:
        patch.delattr("hashlib.file_digest")
        assert dump_digest(path) == first
    path.write_bytes(b" " * 5_000_000)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert dump_digest(path) != first
