"""The database of upstream tasks, and our servers on it."""

import gzip
import json
from datetime import UTC, datetime

import anyio
import pytest
from mcp import Client

import cowork_servers
from cowork_db import ChangeLog, Pool
from cowork_servers._kit import Context, Workspace
from pytest_cowork._errors import SetupError
from pytest_cowork._upstream.world import dumps_of, upstream_blueprint

RECIPES = "local_servers/cook/src/data/all_recipes.json"
DUMP = """
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA email;
CREATE TABLE email.folders (id serial PRIMARY KEY, name text);
CREATE TABLE email.messages (id serial PRIMARY KEY, theirs text);
CREATE TABLE email.sent_log (message_id integer REFERENCES email.messages);
INSERT INTO email.folders (name) VALUES ('Archive');
INSERT INTO email.messages DEFAULT VALUES;
INSERT INTO email.sent_log VALUES (1);
CREATE SCHEMA sf_data;
CREATE TABLE sf_data."FARM__PUBLIC__GOATS" ("NAME" text);
ALTER TABLE sf_data."FARM__PUBLIC__GOATS" OWNER TO eigent;
COPY sf_data."FARM__PUBLIC__GOATS" FROM stdin;
Daisy
\\.
"""


def write(checkout, files):
    for name, content in files.items():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode()
        (checkout / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)


def call(database, folder, server, tool, /, **arguments):
    async def session():
        context = Context(Workspace(folder), database)
        async with context.closing, Client(cowork_servers.load(server).serve(context)) as client:
            return await client.call_tool(tool, arguments)

    result = anyio.run(session)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


def test_the_files_run_in_the_order_of_the_postgres_image(tmp_path):
    later = ["init_z.sql", "zzz_a.sql.gz", "Zzz_b.sql", "zzz_c_after.sql", "zzz_c_ext.sql"]
    write(tmp_path / "db", dict.fromkeys([*later, "init_rail.sql", "notes.md", ".a.sql"], ""))
    assert dumps_of(tmp_path, None) == []
    write(tmp_path / "db", {"init.sql": ""})
    assert [path.name for path in dumps_of(tmp_path, None)] == ["init_rail.sql", "init.sql", *later]
    write(tmp_path / "db", {"init.sql.gz": ""})
    assert [path.name for path in dumps_of(tmp_path, None)][1:] == ["init.sql.gz", *later]
    assert dumps_of(tmp_path, tmp_path / "mine.sql") == [tmp_path / "mine.sql"]


def test_the_template_is_named_after_the_contents_of_its_files(tmp_path):
    keys = [upstream_blueprint(tmp_path, None).key]
    for name, text in ("db/init.sql", "-"), ("db/z.sql", "-"), ("db/z.sql", "+"), (RECIPES, "[]"):
        write(tmp_path / "one", {name: text})
        keys.append(upstream_blueprint(tmp_path / "one", None).key)
    assert len(set(keys)) == 5
    assert upstream_blueprint((tmp_path / "one").rename(tmp_path / "two"), None).key == keys[-1]


def test_without_a_dump(tmp_path):
    recipe = {"id": "r1", "name": "Каша", "category": "завтрак", "images": ["pot.jpg"]}
    write(tmp_path, {RECIPES: json.dumps([recipe])})
    with Pool() as pool, pool.clone(upstream_blueprint(tmp_path, None)) as database:
        assert database.query("SELECT name FROM cowork.relations WHERE NOT is_table") == []
        database.query("""
            INSERT INTO yf.stock_info VALUES ('ACME', '{}');
            INSERT INTO train.trains DEFAULT VALUES;
            INSERT INTO wc.products (price) VALUES (0.125);
            INSERT INTO hr1c_data."HR__PUBLIC__EMPLOYEES" VALUES (1, 'Ann');
            DELETE FROM email.folders; DELETE FROM email.account_config;
        """)
        assert database.query("TABLE moex.stock_info") == database.query("TABLE rzd.trains") == []
        assert database.query("SELECT price::text FROM wc.products") == [{"price": "0.125"}]
        assert "Ann" in call(
            database, tmp_path, "hr1c", "read_query", query="SELECT * FROM HR.PUBLIC.EMPLOYEES"
        )
        assert "pot.jpg" in call(
            database, tmp_path, "kulinar", "mcp_kulinar_getRecipeById", query="каша"
        )

        # The agent's mail is newer than the task's, in a mailbox that the task has cleared.
        start = datetime.now(UTC)
        call(database, tmp_path, "emails", "get_emails")
        database.query("INSERT INTO email.messages (subject) VALUES ('noise')")
        call(database, tmp_path, "emails", "send_email", to="a@b.example", subject="mine", body="b")
        noise, mine = database.query("SELECT subject, date FROM email.messages ORDER BY id")
        assert start < noise["date"] < mine["date"] < datetime.now(UTC)
        assert database.query("SHOW timezone") == [{"TimeZone": "UTC"}]


def test_a_dump_keeps_its_tables_and_gains_those_that_it_lacks(tmp_path):
    later = """UPDATE sf_data."FARM__PUBLIC__GOATS" SET "NAME" = 'Зорька';"""
    write(tmp_path, {"db/init.sql.gz": DUMP, "db/zzz_names.sql": later})
    with Pool() as pool, pool.clone(upstream_blueprint(tmp_path, None)) as database:
        assert database.query("TABLE email.folders") == [{"id": 1, "name": "Archive"}]
        assert database.query("TABLE email.messages") == [{"id": 1, "theirs": None}]
        assert len(database.query("SELECT 1 FROM cowork.relations WHERE schema = 'sf_data'")) == 1
        assert "Зорька" in call(
            database, tmp_path, "snowflake", "read_query", query="SELECT * FROM FARM.PUBLIC.GOATS"
        )
        log = ChangeLog(database)
        database.query("DELETE FROM email.messages")
        call(database, tmp_path, "emails", "save_draft", subject="s", body="b")
        call(database, tmp_path, "google_sheet", "create_spreadsheet", title="Goats")
        assert {change.table for change in log.read()} == {
            *("email.messages", "email.sent_log", "email.drafts"),
            *("gsheet.spreadsheets", "gsheet.sheets"),
        }


def test_a_bad_file_stops_the_run(tmp_path):
    write(tmp_path, {"db/init.sql.gz": "SELECT 1;", "db/zzz.sql": "SELECT 1;\nUPDATE t SET a = 1;"})
    with Pool() as pool, pytest.raises(SetupError, match=r'zzz\.sql, line 2: relation "t"'):
        pool.clone(upstream_blueprint(tmp_path, None)).__enter__()
    (tmp_path / "db/init.sql.gz").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(SetupError, match=r"init\.sql\.gz is only a Git LFS pointer.*git lfs pull"):
        upstream_blueprint(tmp_path, None)
