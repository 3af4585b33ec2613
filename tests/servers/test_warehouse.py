"""The warehouse's tools: what they show, what they store, and what they keep out of reach."""

import csv
import json

import psycopg
import pytest

from cowork_db import ChangeLog, net_changes
from cowork_servers._warehouse import execution

TABLES = """
    CREATE TABLE sf_data."SHOP__PUBLIC__ORDERS" (
        "ID" int PRIMARY KEY, "AMOUNT" numeric(10, 2), "NOTE" text
    );
    COMMENT ON TABLE sf_data."SHOP__PUBLIC__ORDERS" IS 'One row per order';
    COMMENT ON COLUMN sf_data."SHOP__PUBLIC__ORDERS"."AMOUNT" IS 'In roubles';
    INSERT INTO sf_data."SHOP__PUBLIC__ORDERS" VALUES (1, 10.50, 'Привет, "мир"'), (2, -3, NULL);
    CREATE TABLE sf_data."SHOP__OLD__PEOPLE" ("NAME" text);
    CREATE TABLE sf_data."HR__PUBLIC__PEOPLE" ("NAME" text);
"""


@pytest.fixture
def warehouse(connect, database):
    database.query(TABLES)
    return connect("clickhouse", database)


@pytest.fixture
def log(warehouse, database):
    return ChangeLog(database)


@pytest.fixture
def rows(warehouse):
    return lambda query: [list(row.values()) for row in warehouse.read_query(query=query)["rows"]]


def test_listings(warehouse):
    assert len(warehouse.tools()) == 15
    assert warehouse.list_databases() == ["HR", "SHOP"]
    assert warehouse.list_schemas(database="shop") == ["OLD", "PUBLIC"]
    assert warehouse.list_tables(database="Shop", schema="public") == [
        {"name": "SHOP.PUBLIC.ORDERS", "comment": "One row per order"}
    ]
    assert warehouse.describe_table(table_name='"shop"."public"."orders"')["columns"] == [
        {"name": "ID", "type": "Int32"},
        {"name": "AMOUNT", "type": "Nullable(Decimal(10, 2))", "comment": "In roubles"},
        {"name": "NOTE", "type": "Nullable(String)"},
    ]
    assert "HR, SHOP" in warehouse.refuses("list_schemas", database="email")
    assert "OLD, PUBLIC" in warehouse.refuses("list_tables", database="SHOP", schema="x")
    assert "HR.PUBLIC.PEOPLE or SHOP.OLD.PEOPLE" in warehouse.refuses(
        "describe_table", table_name="people"
    )


def test_every_spelling_of_a_name(rows):
    for name in (
        *("shop.Public.ORDERS", '"SHOP"."PUBLIC"."ORDERS"', "`shop`.`public`.`orders`"),
        *("`SHOP.PUBLIC.ORDERS`", "shop.orders", "public.orders", "orders"),
        *("shop__public__orders", 'sf_data."SHOP__PUBLIC__ORDERS"'),
    ):
        assert rows(f'SELECT id, "Id", `ID`, orders.id FROM {name} WHERE id = 1') == [[1] * 4]


def test_the_warehouse_describes_itself_alone(rows):
    tables = [["HR", "PUBLIC", "PEOPLE"], ["SHOP", "OLD", "PEOPLE"], ["SHOP", "PUBLIC", "ORDERS"]]
    assert rows("SHOW TABLES") == tables
    assert rows("show tables from shop like 'peo%';") == [tables[1]]
    assert rows("SHOW DATABASES") == rows("SELECT * FROM system.databases") == [["HR"], ["SHOP"]]
    assert [row[:3] for row in rows("SELECT * FROM information_schema.tables")] == tables
    assert rows("SELECT schema_name FROM HR.INFORMATION_SCHEMA.SCHEMATA") == [["PUBLIC"]]
    assert rows("SELECT name, total_rows FROM system.tables WHERE total_rows") == [["ORDERS", 2]]
    assert rows("SELECT type FROM system.columns WHERE table = 'ORDERS' LIMIT 1") == [["Int32"]]
    assert rows("SELECT column_name FROM information_schema.columns WHERE is_nullable = 'NO'") == [
        ["ID"]
    ]
    assert rows("DESCRIBE TABLE orders")[1] == ["AMOUNT", "Nullable(Decimal(10, 2))", "In roubles"]


def test_the_shape_of_a_result(warehouse):
    query = "SELECT id, id, 5 AS id_2, amount, count() FROM orders GROUP BY id, amount ORDER BY 1"
    result = warehouse.read_query(query=f"{query} LIMIT 1")
    row = {"ID": 1, "ID_3": 1, "ID_2": 5, "AMOUNT": 10.5, "COUNT()": 1}
    assert result == {"columns": list(row), "rows": [row], "row_count": 1, "truncated": False}
    assert warehouse.read_query(query=f"{query} LIMIT 0") == result | {"rows": [], "row_count": 0}
    text = warehouse.text("read_query", query="SELECT nan, [inf], toDecimal64('1e5000', 0)")
    assert json.loads(text, parse_constant=pytest.fail)["row_count"] == 1


def test_results_stop_at_their_limits(warehouse):
    assert not warehouse.read_query(query="SELECT * FROM numbers(1000)")["truncated"]
    endless = warehouse.read_query(query="SELECT * FROM numbers(1000000000000)")
    assert (endless["row_count"], endless["truncated"]) == (1000, True)
    assert "export_query_to_csv" in endless["hint"]
    wide = warehouse.read_query(query="SELECT leftPad('', 30000) FROM numbers(100)")
    assert (wide["row_count"], wide["truncated"]) == (34, True)


def test_the_time_limit_cannot_be_lifted(warehouse, rows, log, monkeypatch):
    endless = "SELECT count(), 1, 'x' FROM numbers(1000000000000) SETTINGS max_execution_time = 0"
    with monkeypatch.context() as patch:
        patch.setattr(execution, "TIME_LIMIT_SECONDS", 0.05)
        assert "limit of 0.05 seconds" in warehouse.refuses("read_query", query=endless)
        assert "limit of" in warehouse.refuses("write_query", query=f"INSERT INTO orders {endless}")
    assert rows("SELECT count() FROM orders") == [[2]]
    assert log.read() == []


def test_a_lost_connection_is_an_outage(warehouse, rows, database):
    rows("SELECT 1")
    database.query(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND usename IN (SELECT role FROM cowork.logins)"
    )
    with pytest.raises(psycopg.OperationalError):
        warehouse.call("read_query", query="SELECT 1")


def test_a_full_disk_is_an_outage(database):
    connection = database.connect()
    with pytest.raises(psycopg.errors.DiskFull), execution.transaction(connection):
        connection.execute("DO $$ BEGIN RAISE disk_full; END $$")


OUT_OF_BOUNDS = [
    "SELECT * FROM email.messages",
    "SELECT * FROM cowork.changes",
    "SELECT * FROM warehouse.insights",
    "SELECT * FROM pg_catalog.pg_database",
    "SELECT * FROM pg_stat_activity",
    "SELECT * FROM information_schema.routines",
    "SELECT * FROM pg_ls_dir('.')",
    "SELECT set_config('statement_timeout', '0', false)",
    "SELECT pg_catalog.current_setting('port')",
    "SELECT query_to_xml('SELECT 1', true, true, '')",
    "SELECT lo_create(0)",
    "SELECT 'pg_class'::regclass",
    "SELECT CURRENT_USER",
    "SELECT * INTO copy FROM orders",
    "SELECT * FROM orders FOR UPDATE",
    "WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone",
    "INSERT INTO orders SELECT 9, 1, current_setting('port')",
    "DELETE FROM email.messages",
    "DELETE FROM orders; DELETE FROM orders",
    "SET statement_timeout = 0",
    "SHOW data_directory",
    "DO $$ BEGIN END $$",
    "COPY orders TO STDOUT",
    "GRANT ALL ON orders TO PUBLIC",
    "ALTER ROLE CURRENT_USER SET statement_timeout = 0",
    "ALTER TABLE orders DROP COLUMN NOTE",
    "DROP SCHEMA sf_data CASCADE",
    "TRUNCATE DATABASE orders",
    "CREATE FUNCTION f() RETURNS int AS 'SELECT 1' LANGUAGE sql",
    "CREATE VIEW shop.public.v AS SELECT 1",
    "CREATE TABLE shop.public.t (a String DEFAULT current_setting('port'))",
]


def test_only_the_warehouse_is_in_reach(warehouse, log):
    for query in OUT_OF_BOUNDS:
        for tool in ("read_query", "write_query", "create_table"):
            assert not warehouse.refuses(tool, query=query).startswith("SQL error")
    assert "write_query" in warehouse.refuses("read_query", query="DELETE FROM orders")
    assert "read_query" in warehouse.refuses("write_query", query="SELECT 1")
    assert log.read() == []


def test_export(warehouse, workspace):
    result = warehouse.export_query_to_csv(query="SELECT * FROM orders", file_path="out/a.csv")
    assert result == {"file_path": "out/a.csv", "columns": ["ID", "AMOUNT", "NOTE"], "row_count": 2}
    expected = 'ID,AMOUNT,NOTE\r\n1,10.50,"Привет, ""мир"""\r\n2,-3.00,\r\n'
    assert (workspace / "out/a.csv").read_bytes() == expected.encode()


def test_export_keeps_formulas_as_text(warehouse, workspace):
    query = "SELECT arrayJoin(['=1+1', '+A1', '-2+3', ' @x', '-5', 'a=b']) AS `=name`"
    warehouse.export_query_to_csv(query=query, file_path="a.csv")
    with (workspace / "a.csv").open(newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["'=NAME", "'=1+1", "'+A1", "'-2+3", "' @x", "-5", "a=b"]


def test_a_refused_export_leaves_the_file(warehouse, workspace):
    (workspace / "a.csv").write_text("old")
    for query, path, message in (
        ("SELECT * FROM numbers(200001)", "a.csv", "200,000 rows"),
        ("DELETE FROM orders", "a.csv", "Only SELECT"),
        ("SELECT 1", "../a.csv", "outside the workspace"),
    ):
        assert message in warehouse.refuses("export_query_to_csv", query=query, file_path=path)
    assert (workspace / "a.csv").read_text() == "old"


def test_append_insight(warehouse, database):
    warehouse.append_insight(insight="Sales rose")
    assert warehouse.append_insight(insight="Цены") == {"memo": ["Sales rose", "Цены"]}
    assert "empty" in warehouse.refuses("append_insight", insight=" ")
    assert len(database.query("SELECT id FROM warehouse.insights WHERE store = 'sf_data'")) == 2


def test_writes(warehouse, rows, log):
    for query, report in {
        "INSERT INTO orders (note, id) VALUES (toString(today()), 3), (NULL, '4')": "inserted: 2",
        "INSERT INTO shop.public.orders SELECT id + 10, 7 / 2, NULL FROM orders": "inserted: 4",
        "UPDATE orders SET amount = id / 2 WHERE id = 3": "updated: 1",
        "ALTER TABLE orders UPDATE note = 'x', amount = amount * 2 WHERE id = 11": "updated: 1",
        "UPDATE orders o SET id = n.number FROM numbers(5, 1) n WHERE o.id = 11": "updated: 1",
        "DELETE FROM orders WHERE id IN (1, 2, 4)": "deleted: 3",
        "ALTER TABLE orders DELETE WHERE id > 11": "deleted: 3",
    }.items():
        assert report in warehouse.write_query(query=query)
    assert rows("SELECT * FROM orders ORDER BY id") == [[3, 1.5, "2026-03-10"], [5, 7, "x"]]
    warehouse.write_query(query="TRUNCATE TABLE orders")
    assert [(c.kind, c.actor) for c in net_changes(log.read())] == [("delete", "agent")] * 2


def test_a_refused_write_changes_nothing(warehouse, log, monkeypatch):
    monkeypatch.setattr(execution, "MAX_WRITTEN_ROWS", 2)
    for query, message in {
        "INSERT INTO orders (id, note) VALUES (3, DEFAULT), (1, 'a')": "duplicate key",
        "INSERT INTO orders VALUES (3)": "needs 3 values",
        "INSERT INTO orders (id) SELECT * FROM numbers(5, 3)": "2 rows at most",
        "UPDATE orders SET price = 1": "ID, AMOUNT, NOTE",
        "DROP TABLE orders, missing": "no table",
    }.items():
        assert message in warehouse.refuses("write_query", query=query)
    assert log.read() == []


def test_create_table(warehouse, rows, database):
    query = """
        CREATE TABLE IF NOT EXISTS shop.public.notes (
            id UInt32 NOT NULL COMMENT 'it''s a key', kind LowCardinality(Nullable(String)),
            price Decimal(9, 2) CODEC(ZSTD), tags Array(String), made DateTime DEFAULT now()
        ) ENGINE = MergeTree() PARTITION BY toYYYYMM(made) ORDER BY (id) COMMENT 'Notes'
    """
    assert warehouse.create_table(query=query) == "Created SHOP.PUBLIC.NOTES."
    warehouse.write_query(query="INSERT INTO notes (id, price, tags) VALUES (1, 2.5, ['a'])")
    assert "already exists" in warehouse.create_table(query=query)
    assert rows("SELECT * FROM notes") == [[1, None, 2.5, ["a"], "2026-03-10 09:00:00"]]
    described = warehouse.describe_table(table_name="notes")
    assert described["comment"] == "Notes"
    assert described["columns"][0] == {"name": "ID", "type": "Int64", "comment": "it's a key"}
    assert database.query('SELECT "ID" FROM sf_data."SHOP__PUBLIC__NOTES"') == [{"ID": 1}]


def test_create_table_from_a_query_or_a_table(warehouse, rows):
    warehouse.create_table(
        query="CREATE TABLE hr.halves ENGINE = Memory AS SELECT id / 2 half, id > 1 FROM orders"
    )
    assert rows("SELECT * FROM hr.public.halves ORDER BY half") == [[0.5, 0], [1, 1]]
    warehouse.create_table(query="CREATE TABLE hr.public.blank AS orders")
    blank = warehouse.read_query(query="SELECT * FROM blank")
    assert (blank["columns"], blank["rows"]) == (["ID", "AMOUNT", "NOTE"], [])


def test_create_table_refusals(warehouse, log):
    for rest, message in {
        "shop.public.orders (a Int8)": "already exists",
        "t (a Int8)": "full name",
        "nowhere.public.t (a Int8)": "HR, SHOP",
        "shop.public.a__b (a Int8)": "single underscores",
        f"shop.public.{'t' * 50} (a Int8)": "Shorten",
        "shop.public.t (a Map(String, String))": "no type",
        "shop.public.t AS SELECT amount / 0 FROM orders": "division by zero",
    }.items():
        assert message in warehouse.refuses("create_table", query=f"CREATE TABLE {rest}")
    assert log.read() == []


def test_create_tables_makes_all_or_none(warehouse):
    home = {"database": "shop", "schema": "old"}
    tables = [
        "CREATE TABLE a (x Int8)",
        {"name": "b", "definition": "x Int8, y String"},
        {"name": "c", "definition": "(x Date) ENGINE = Log"},
        {"name": "d", "definition": "CREATE TABLE shop.old.d (x Int8)"},
    ]
    for bad, message in {
        "a (x Int8)": "already exists",
        "hr.public.e (x Int8)": "SHOP.OLD",
    }.items():
        refusal = warehouse.refuses(
            "create_tables", tables=[*tables, f"CREATE TABLE {bad}"], **home
        )
        assert message in refusal
    assert len(warehouse.list_tables(**home)) == 1
    warehouse.create_tables(tables=tables, **home)
    names = [table["name"].removeprefix("SHOP.OLD.") for table in warehouse.list_tables(**home)]
    assert names == ["A", "B", "C", "D", "PEOPLE"]


def test_empty_namespaces_are_real_and_leave_no_trace(warehouse, log):
    warehouse.create_databases(databases=["lab", "LAB"])
    assert warehouse.list_schemas(database="LAB") == []
    warehouse.create_schemas(database="lab", schemas=["raw", "clean"])
    warehouse.create_table(query="CREATE TABLE lab.raw.t (a Int8)")
    assert warehouse.list_schemas(database="LAB") == ["CLEAN", "RAW"]
    assert "already exists" in warehouse.refuses("create_databases", databases=["new", "shop"])
    assert "cannot name" in warehouse.refuses("create_schemas", database="lab", schemas=['a";--'])
    assert "describes itself" in warehouse.refuses("create_databases", databases=["system"])
    assert warehouse.list_databases() == ["HR", "LAB", "SHOP"]
    warehouse.drop_databases(databases=["lab"])
    assert net_changes(log.read()) == []


def test_dropping_leaves_what_held_it(warehouse, log):
    home = {"database": "shop", "schema": "public"}
    assert "ORDERS" in warehouse.refuses("drop_tables", tables=["orders", "people"], **home)
    warehouse.drop_tables(tables=["orders"], **home)
    assert warehouse.list_tables(**home) == []
    warehouse.write_query(query="DROP TABLE IF EXISTS old.people, missing")
    assert warehouse.list_schemas(database="shop") == ["OLD", "PUBLIC"]
    warehouse.drop_schemas(database="hr", schemas=["public"])
    assert warehouse.list_schemas(database="hr") == []
    assert [change.kind for change in log.read()].count("drop") == 3


def test_a_table_that_others_refer_to_is_dropped_only_with_them(warehouse, database):
    database.query(
        'CREATE TABLE sf_data."SHOP__PUBLIC__ITEMS"'
        ' (o int REFERENCES sf_data."SHOP__PUBLIC__ORDERS");'
        'CREATE VIEW sf_data."SHOP__PUBLIC__ALL" AS TABLE sf_data."SHOP__PUBLIC__ORDERS"'
    )
    assert "ITEMS" in warehouse.refuses("write_query", query="DROP TABLE orders")
    warehouse.drop_databases(databases=["shop"])
    assert warehouse.list_databases() == ["HR"]
