from decimal import Decimal

import psycopg
import pytest

from cowork_db import ChangeLog, Pool, net_changes, restricted_login


@pytest.fixture(scope="module", params=["embedded", "url"])
def pool(request):
    url = request.param == "url" and request.getfixturevalue("own_server").url
    with Pool(url or "embedded") as pool:
        yield pool


@pytest.fixture
def database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


def net(database, statements):
    log = ChangeLog(database)
    database.query(statements)
    return [(c.kind, c.table, c.before, c.after) for c in net_changes(log.read())]


def test_clones_are_apart_and_alike(pool, blueprint, database):
    database.query("DROP SCHEMA shop CASCADE")
    with pool.clone(blueprint) as other:
        [row] = other.query("""
            SELECT lower(name), name ILIKE 'сТУЛ' AS alike, cowork.now()::text, 'Z' < 'a' AS ordered
            FROM shop.stock WHERE id = 1
        """)
        with psycopg.connect(other.url) as outsider:
            assert outsider.execute("SHOW TimeZone").fetchone() == ("Asia/Tokyo",)
    assert list(row.values()) == ["стул", True, "2026-03-10 09:00:00+09", True]


def test_the_net_effect(database):
    chair = {"id": 1, "name": "Стул", "price": Decimal("10.50")}
    assert net(
        database,
        """
        UPDATE shop.stock SET price = 1 WHERE id = 1;
        UPDATE shop.stock SET price = 2 WHERE id = 1;
        INSERT INTO shop.stock VALUES (3, 'Lamp', 5);
        DELETE FROM shop.stock WHERE id = 3;
        TRUNCATE shop.tags;
        INSERT INTO shop.tags VALUES ('a'), ('b');
        """,
    ) == [
        ("update", "shop.stock", chair, chair | {"price": 2}),
        ("insert", "shop.tags", None, {"tag": "b"}),
        ("delete", "shop.tags", {"tag": "a"}, None),
    ]


def test_changes_to_tables(database):
    database.query("CREATE TABLE shop.prepared (n int)")
    changes = net(
        database,
        """
        INSERT INTO shop.prepared VALUES (1);
        DROP TABLE shop.tags;
        ALTER TABLE shop.stock DROP price;
        CREATE TABLE shop.new AS SELECT 7 AS n;
        CREATE TABLE shop.undone (n int); DROP TABLE shop.undone;
        """,
    )
    assert sorted((kind, table) for kind, table, *_ in changes) == [
        ("alter", "shop.stock"),
        ("create", "shop.new"),
        ("drop", "shop.tags"),
        ("insert", "shop.new"),
        ("insert", "shop.prepared"),
    ]


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("ALTER TABLE shop.stock RENAME name TO title", "alter"),
        ("ALTER TABLE shop.stock DROP price", "alter"),
        ("ALTER TABLE shop.stock DROP CONSTRAINT stock_pkey", "alter"),
        ("ALTER SCHEMA shop RENAME TO store", "alter"),
        ("DROP TABLE shop.tags", "drop"),
    ],
)
def test_the_least_change_to_a_table_is_noticed(database, statement, kind):
    assert {change[0] for change in net(database, statement)} == {kind}


def test_a_table_that_lost_its_trigger_is_watched_again(database):
    for trigger in "cowork_rows", "cowork_truncate":
        database.query(f"DROP TRIGGER {trigger} ON shop.tags")
    assert net(database, "INSERT INTO shop.tags VALUES ('z')") == [
        ("insert", "shop.tags", None, {"tag": "z"})
    ]


def test_a_restricted_role_sees_one_schema_and_cannot_dodge_the_log(database):
    log = ChangeLog(database)
    role = restricted_login(database, "shop", "colleague")
    for statement in [
        "TABLE private.notes",
        "TABLE cowork.changes",
        "ALTER TABLE shop.stock DISABLE TRIGGER cowork_rows",
        "SET session_replication_role = replica",
        "DROP TABLE shop.stock",
        "CREATE TABLE public.mine ()",
    ]:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            role.execute(statement)
    role.execute("SET cowork.actor = 'somebody else'; RESET ROLE; DELETE FROM shop.stock")
    role.execute("CREATE TABLE shop.mine AS SELECT 1 AS n")
    assert [c.actor for c in log.read() if c.table == "shop.stock"] == ["colleague"] * 2
    assert log.read()[-1].after == {"n": 1}
