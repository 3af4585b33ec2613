"""Snowflake's SQL, and the HR system that shows a part of the warehouse."""

import pytest

from cowork_db import Blueprint, ChangeLog, schema_sql

ROWS = """
    CREATE TABLE sf_data."SHOP__PUBLIC__ORDERS" (
        "ID" int PRIMARY KEY, "BUYER" text, "AMOUNT" numeric(10, 2), "DAY" date, "PAID_AT" timestamp
    );
    INSERT INTO sf_data."SHOP__PUBLIC__ORDERS" VALUES
        (1, 'ann', 10.50, '2026-01-31', '2026-01-31 23:30'), (2, 'ann', 20, '2026-02-01', NULL),
        (3, 'Вера', 69.50, '2026-03-08', '2026-03-08 15:04:05'), (4, NULL, NULL, NULL, NULL);
    INSERT INTO sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS" VALUES ('IT', 'Kazan', 7, 100);
"""


@pytest.fixture(scope="module")
def company(blueprint):
    def fill(connection):
        connection.execute(schema_sql("warehouse") + schema_sql("sf_data") + ROWS)

    return Blueprint(ROWS, blueprint.now, fill)


@pytest.fixture(scope="module")
def shared(pool, company):
    with pool.clone(company) as database:
        yield database


@pytest.fixture
def database(pool, company):
    with pool.clone(company) as database:
        yield database


def rows(session, query):
    return [list(row.values()) for row in session.read_query(query=query)["rows"]]


VALUES = {
    "IFF(1 > 2, 'a', 'b'), NVL(NULL, 2), NVL2(NULL, 1, 2), ZEROIFNULL(NULL), NULLIFZERO(0)": [
        *("b", 2, 2, 0, None)
    ],
    "DECODE(2, 1, 'a', 2, 'b'), DECODE(NULL, NULL, 'none', 'x'), DECODE(3, 1, 'a')": [
        *("b", "none", None)
    ],
    "GREATEST(1, NULL), LEAST(3, 2), GREATEST_IGNORE_NULLS(1, NULL)": [None, 2, 1],
    "7 / 2, DIV0(1, 0), DIV0(1, 4), DIV0(1, NULL), DIV0NULL(1, NULL)": [3.5, 0, 0.25, None, 0],
    "2.5::INT, CAST(1.256 AS NUMBER(5, 2)), 1.5::NUMBER, 1.25::NUMERIC": [3, 1.26, 2, 1.25],
    "TO_NUMBER('1.55', 9, 1), TRY_TO_NUMBER('x'), TRY_CAST('2.6' AS INT)": [1.6, None, 3],
    "(1 < 2)::VARCHAR, EQUAL_NULL(NULL, NULL), 1 NOT IN (2, NULL)": ["true", True, None],
    "LENGTH('Вера'), UPPER('Вера'), SUBSTR('Вера', 0, 2), SUBSTRING('Вера', -3, 2)": [
        *(4, "ВЕРА", "Ве", "ер")
    ],
    "LEFT('Вера', 1), POSITION('р', 'Вера'), POSITION('р' IN 'Вера'), CHARINDEX('a', 'aba', 2)": [
        *("В", 3, 3, 3)
    ],
    "SPLIT('a,b', ',')[0], ARRAY_SIZE(SPLIT('a,b', ',')), REPLACE('aba', 'a'), $$it's$$": [
        *("a", 2, "b", "it's")
    ],
    "TRIM('xax', 'x'), CONTAINS('ab', 'b'), ARRAY_CONTAINS(2, [1, 2])": ["a", True, True],
    "'ab' RLIKE 'a', REGEXP_LIKE('AB', 'a.', 'i'), 'a_' LIKE 'a!_' ESCAPE '!'": [False, True, True],
    "'Ab' ILIKE ANY ('x%', 'a%'), 'ab' LIKE ALL ('a%', 'x%'), 'a' NOT LIKE 'b'": [
        *(True, False, True)
    ],
    r"REGEXP_SUBSTR('a1 b22', '\\d+', 1, 2), REGEXP_SUBSTR('a1', 'a(.)', 1, 1, 'e')": ["22", "1"],
    "REGEXP_REPLACE('a1b2', '[0-9]'), REGEXP_COUNT('a1b2', '[0-9]')": ["ab", 2],
    "CURRENT_DATE, CURRENT_DATE() - 1, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP()": [
        *("2026-03-10", "2026-03-09", "2026-03-10 09:00:00", "2026-03-10 09:00:00")
    ],
    "DATEADD(month, -1, CURRENT_DATE), DATEADD(m, 5, CURRENT_DATE), DATEADD('yrs', 1, GETDATE())": [
        *("2026-02-10", "2026-03-10 00:05:00", "2027-03-10 09:00:00")
    ],
    "DATEDIFF(year, '2025-12-31', '2026-01-01'), DATEDIFF('day', '2026-03-01', CURRENT_DATE)": [
        *(1, 9)
    ],
    "DATE_TRUNC(week, CURRENT_DATE), DATE_TRUNC('MONTH', CURRENT_TIMESTAMP)": [
        *("2026-03-09", "2026-03-01 00:00:00")
    ],
    "DAYOFWEEK('2026-03-08'), DATE_PART(dayofweekiso, '2026-03-08'), WEEK('2026-01-01')": [0, 7, 1],
    "EXTRACT(dayofyear FROM CURRENT_DATE), DAYNAME(CURRENT_DATE), MONTHNAME(CURRENT_DATE)": [
        *(69, "Tue", "Mar")
    ],
    "LAST_DAY(CURRENT_DATE, year), ADD_MONTHS('2026-02-28'::DATE, 1), DATEFROMPARTS(2026, 3, 0)": [
        *("2026-12-31", "2026-03-31", "2026-02-28")
    ],
    "MONTHS_BETWEEN('2026-03-15', '2026-01-31'), CURRENT_DATE + INTERVAL '1 day'": [
        *(1.483871, "2026-03-11")
    ],
    "TO_CHAR(CURRENT_TIMESTAMP, 'dd mon yyyy, MMMM HH:MI Q'), TO_VARCHAR(12)": [
        *("10 Mar 2026, March 09:00 Q", "12")
    ],
    """TO_CHAR(CURRENT_DATE, 'DD "day of" MON'), TO_CHAR(CURRENT_DATE, 'YYYY"-W"MM')""": [
        *("10 day of Mar", "2026-W03")
    ],
    "TO_DATE('31.01.2026', 'DD.MM.YYYY'), '2026-01-31'::TIMESTAMP_NTZ": [
        *("2026-01-31", "2026-01-31 00:00:00")
    ],
}
QUERIES = {
    "SELECT COUNT(*), COUNT_IF(amount > 15), MEDIAN(amount), MODE(buyer) FROM shop.orders": [
        [4, 2, 20, "ann"]
    ],
    "SELECT SUM(amount), LISTAGG(buyer) FROM shop.orders WHERE id > 9": [[None, ""]],
    """SELECT LISTAGG(DISTINCT buyer, '; ') WITHIN GROUP (ORDER BY buyer DESC),
              ARRAY_AGG(id) WITHIN GROUP (ORDER BY amount DESC), APPROX_COUNT_DISTINCT(buyer),
              PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY id), APPROX_PERCENTILE(id, 0.5)
       FROM shop.orders""": [["Вера; ann", [4, 3, 2, 1], 2, 1.75, 2.5]],
    "SELECT TOP 2 id FROM shop.orders ORDER BY amount DESC": [[4], [3]],
    "SELECT id FROM shop.orders ORDER BY amount DESC NULLS LAST LIMIT 1 OFFSET 1": [[2]],
    "SELECT id * 10 AS id, id + 1 AS next FROM shop.orders WHERE id = 2 AND next = 3": [[20, 3]],
    "SELECT -id AS id FROM shop.orders ORDER BY ID LIMIT 1": [[-4]],
    """SELECT buyer, SUM(amount) AS amount FROM shop.orders GROUP BY ALL
       HAVING SUM(amount) < 50""": [["ann", 30.5]],
    "SELECT id FROM shop.orders WHERE 'x' NOT IN (SELECT buyer FROM shop.orders)": [],
    """SELECT * EXCLUDE (amount, day, paid_at) FROM shop.orders WHERE buyer = 'ann'
       QUALIFY ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY day DESC) = 1""": [[2, "ann"]],
    """SELECT LAST_VALUE(buyer) OVER (ORDER BY id), RATIO_TO_REPORT(amount) OVER (),
              LAST_VALUE(buyer) IGNORE NULLS OVER (ORDER BY id)
       FROM shop.orders ORDER BY id LIMIT 1""": [[None, 0.105, "Вера"]],
    "SELECT 1 AS n UNION ALL SELECT 3 UNION ALL SELECT 2 ORDER BY n DESC LIMIT 2": [[3], [2]],
    "WITH t AS (SELECT id FROM shop.orders MINUS SELECT 1) SELECT COUNT(*) FROM t a, t b": [[9]],
    "SHOW TERSE TABLES LIKE 'ord%' IN SCHEMA shop.public": [["SHOP", "PUBLIC", "ORDERS"]],
    "SELECT data_type FROM shop.information_schema.columns WHERE column_name = 'DAY'": [["DATE"]],
}


def test_snowflake_answers_as_snowflake_does(connect, shared, subtests):
    snowflake = connect("snowflake", shared)
    for values, expected in VALUES.items():
        with subtests.test(values):
            assert rows(snowflake, f"SELECT {values}") == [expected]
    for query, expected in QUERIES.items():
        with subtests.test(query):
            assert rows(snowflake, query) == expected
    assert snowflake.read_query(query="SELECT 1 > 0, '1'::INT")["rows"] == [
        {"1 > 0": True, "CAST('1' AS INT)": 1}
    ]
    assert rows(snowflake, "SELECT 1 > 0")[0][0] is True


def test_snowflake_refuses_what_it_cannot_answer(connect, shared):
    snowflake = connect("snowflake", shared)
    for query, message in {
        "SELECT 1 / 0": "division by zero",
        "SELECT id FROM shop.orders a JOIN shop.orders b ON a.id = b.id": "ambiguous",
        "SELECT DATEADD(eon, 1, CURRENT_DATE)": "no unit of time",
        "SELECT LAG() OVER (ORDER BY id) FROM shop.orders": "1 to 3 argument(s)",
        "SELECT ZEROIFNUL(1)": "zeroifnull",
        "SELECT TRY_CAST('x' AS DATE)": "does not support",
        "SELECT buyer:name FROM shop.orders": "does not support",
        "SELECT * FROM shop.orders PIVOT (SUM(amount) FOR buyer IN ('ann'))": "does not support",
        "SELECT LAG(buyer) IGNORE NULLS OVER (ORDER BY id) FROM shop.orders": "does not support",
        "SELECT * FROM warehouse.insights": "no table",
        "USE DATABASE shop": "no USE",
    }.items():
        assert message in snowflake.refuses("read_query", query=query), query


def test_each_server_describes_its_own_dialect(connect, shared):
    snowflake = connect("snowflake", shared)
    described = {tool.name: tool.description for tool in snowflake.tools()}
    assert "export_query_to_csv" not in described
    assert "Snowflake SQL" in described["read_query"]
    assert "ClickHouse" not in "".join(described.values())
    assert [each[1] for each in rows(snowflake, "DESC TABLE shop.public.orders")] == [
        *("NUMBER(38,0) NOT NULL", "VARCHAR", "NUMBER(10,2)", "DATE", "TIMESTAMP_NTZ")
    ]


def test_twins_share_the_tables_that_either_creates(connect, database):
    snowflake, clickhouse = connect("snowflake", database), connect("clickhouse", database)
    assert rows(snowflake, "SELECT 1") == rows(clickhouse, "SELECT 1")
    snowflake.create_table(
        query="""CREATE TRANSIENT TABLE shop.public.notes (
            id NUMBER PRIMARY KEY, note VARCHAR(9), made TIMESTAMP_NTZ DEFAULT CURRENT_TIMESTAMP()
        ) CLUSTER BY (id) COMMENT = 'Notes'"""
    )
    clickhouse.write_query(query="INSERT INTO notes (id, note) VALUES (1, 'a'), (2, 'b')")
    snowflake.write_query(query="UPDATE notes SET note = IFF(id = 1, 'x', note)")
    snowflake.write_query(query="DELETE FROM notes WHERE note = 'b'")
    clickhouse.create_table(query="CREATE TABLE shop.public.copy AS SELECT * FROM notes")
    assert rows(snowflake, "SELECT * FROM shop.public.copy") == [[1, "x", "2026-03-10 09:00:00"]]


def test_the_hr_system_shows_only_hr(connect, shared):
    hr = connect("hr1c", shared)
    assert hr.list_databases() == ["HR"]
    assert len(hr.list_tables(database="HR", schema="PUBLIC")) == 7
    described = hr.describe_table(table_name="HR.PUBLIC.DEPARTMENTS")
    assert described["comment"].startswith("Departments")
    assert described["columns"][2]["comment"] == "EMPLOYEE_ID of its head."
    assert rows(hr, "SELECT * FROM hr.public.departments") == [["IT", "Kazan", 7, 100]]
    for table in ("shop.public.orders", 'sf_data."HR_ANALYTICS__PUBLIC__DEPARTMENTS"'):
        assert "no table" in hr.refuses("read_query", query=f"SELECT * FROM {table}")


def test_the_hr_system_writes_the_warehouses_rows(connect, database):
    hr, clickhouse = connect("hr1c", database), connect("clickhouse", database)
    log = ChangeLog(database)
    hr.write_query(query="UPDATE departments SET manager_id = 15 / 2")
    assert rows(clickhouse, "SELECT manager_id FROM departments") == [[8]]
    hr.write_query(query="TRUNCATE TABLE departments")
    table = "sf_data.HR_ANALYTICS__PUBLIC__DEPARTMENTS"
    assert [(c.kind, c.table) for c in log.read()] == [("update", table), ("delete", table)]

    hr.create_table(query="CREATE TABLE hr.public.mine (id INT)")
    assert "no table" in clickhouse.refuses("describe_table", table_name="mine")
    clickhouse.drop_databases(databases=["HR_ANALYTICS"])
    assert hr.list_tables(database="HR", schema="PUBLIC") == [{"name": "HR.PUBLIC.MINE"}]
