from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
ROWS = """
    INSERT INTO teamly.spaces (key, name) VALUES ('HR', 'People'), ('FIN', 'Finance');
    INSERT INTO teamly.pages (space_id, title, body, parent_id, updated_at) VALUES
        (1, 'Rules', 'Отпуск зачтён', NULL, '2026-01-01'),
        (2, 'Rules', repeat('x', 500) || ' 100% taxi', NULL, '2026-02-01'),
        (2, 'Taxi', NULL, 2, '2026-01-15');
    INSERT INTO teamly.labels (name) VALUES ('policy');
    INSERT INTO teamly.page_labels VALUES (2, 1);
"""


@pytest.fixture(scope="module")
def blueprint():
    return Blueprint(ROWS, NOW, lambda db: db.execute(schema_sql("teamly") + ROWS))


@pytest.fixture(scope="module")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


def ids(listing):
    return [page["id"] for page in listing["pages"]]


def test_listing(connect):
    teamly = connect("teamly")
    spaces = teamly.list_spaces()["spaces"]
    assert [(space["key"], space["pages"]) for space in spaces] == [("FIN", 2), ("HR", 1)]
    assert ids(teamly.list_pages()) == [2, 3, 1]
    assert ids(teamly.list_pages(space_key="hr")) == [1]
    second = teamly.list_pages(limit=1, page=2)
    assert (ids(second), second["remaining"]) == ([3], 1)
    assert "Choose from: HR, FIN" in teamly.refuses("list_pages", space_key="IT")


def test_searching(connect):
    teamly = connect("teamly")
    assert ids(teamly.search_pages(query="TAXI")) == [2, 3]
    assert ids(teamly.search_pages(query="taxi", limit=1, page=2)) == [3]
    assert ids(teamly.search_pages(query="rules", space_key="HR")) == [1]
    assert ids(teamly.search_pages(query="ЗАЧТЕН")) == [1]
    [found] = teamly.search_pages(query="%")["pages"]
    assert found["preview"].endswith("100% taxi")


def test_a_title_finds_a_page_only_if_it_is_clear_which(connect):
    teamly = connect("teamly")
    assert "1 in HR, 2 in FIN" in teamly.refuses("get_page", title="rules")
    page = teamly.get_page(title="rules", space_key="FIN")
    assert (page["labels"], page["children"]) == (["policy"], [{"id": 3, "title": "Taxi"}])
    assert teamly.get_page(page_id=3)["parent_title"] == "Rules"
    assert "no page '3'" in teamly.refuses("get_page", page_id=3, space_key="HR")
    assert "page_id or title" in teamly.refuses("get_page")


def test_creating(connect, database):
    teamly = connect("teamly", database)
    assert teamly.create_space(key="IT", name="Tech", description="d")["description"] == "d"
    assert "already" in teamly.refuses("create_space", key="it", name="Again")
    new = {"space_key": "fin", "title": "Hotels", "body": "'; --", "parent_title": "rules"}
    teamly.create_page(**new, author="Ann", labels=["Policy", "new", "NEW"])
    assert teamly.add_label(page_id=4, label="late")["labels"] == ["late", "new", "policy"]
    [row] = database.query("SELECT * FROM teamly.pages WHERE id = 4")
    assert [*row.values()] == [4, 2, "Hotels", "'; --", "Ann", 2, NOW, NOW]
    assert "Page 4 of this space" in teamly.refuses("create_page", **new)
    assert "no page 'Taxi'" in teamly.refuses(
        "create_page", **new | {"space_key": "IT", "parent_title": "Taxi"}
    )
    assert teamly.create_page(space_key="IT", title="Hotels", body="")["author"] == ""


def test_changing_and_deleting_pass_other_columns_through(connect, database):
    database.query("ALTER TABLE teamly.pages ADD views bigint DEFAULT 7")
    teamly = connect("teamly", database)
    teamly.update_page(title="Taxi", new_title="Cabs")
    teamly.update_page(page_id=3, body="New", labels=["a"])
    page = teamly.get_page(page_id=3)
    assert [page[name] for name in ("title", "body", "labels", "views")] == [
        "Cabs",
        "New",
        ["a"],
        7,
    ]
    assert page["updated_at"] == NOW.isoformat()
    assert teamly.update_page(page_id=3, labels=[])["labels"] == []
    assert "already" in teamly.refuses("update_page", page_id=3, new_title="RULES")
    assert "only finds" in teamly.refuses("update_page", page_id=3, title="Other")
    teamly.create_page(space_key="FIN", title="Night", body="", parent_title="Cabs")
    teamly.delete_page(page_id=3)
    assert teamly.get_page(title="Night")["parent_id"] == 2
    assert ids(teamly.list_pages(space_key="FIN")) == [4, 2]
