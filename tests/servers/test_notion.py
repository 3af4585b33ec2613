import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
TOP = {"workspace": True}


def rich(text):
    return [{"text": {"content": text}}]


def block(text, kind="paragraph", **more):
    return {kind: {"rich_text": rich(text), **more}}


def task(name, cost, stage, due, tags, done=False):
    return {
        "Name": {"title": rich(name)},
        "Cost": {"number": cost},
        "Stage": {"status": stage and {"name": stage}},
        "Due": {"date": due and {"start": due}},
        "Tags": {"multi_select": [{"name": tag} for tag in tags]},
        "Done": {"checkbox": done},
        "Owner": {"people": [{"id": "ann"}] if done else []},
    }


DEFINITIONS = {name: {next(iter(value)): {}} for name, value in task("", 0, "", "", "").items()}
DEFINITIONS["Stage"] = {"status": {"options": [{"name": "open"}, {"name": "closed"}]}}
TASKS = {
    "a": task("Ёлка", 10, "closed", "2026-03-04", "xy", done=True),
    "b": task("Desk", 2.5, "open", "2026-03-10T22:30:00Z", "y"),
    "c": task("Desk lamp", None, None, None, ""),
    "gone": task("Gone", 1, "open", None, ""),
}
ROWS = f"""
    INSERT INTO notion.users VALUES ('ann', 'Ann', 'person', '{{"email": "ann@x.example"}}'),
        ('bob', 'Bob', 'person', NULL);
    INSERT INTO notion.pages (id, properties, last_edited_time)
        VALUES ('home', '{json.dumps({"title": rich("Home desk")})}', '2026-01-01');
    INSERT INTO notion.databases (id, parent, title, properties) VALUES
        ('db', '{{"page_id": "home"}}', '{json.dumps(rich("Tasks"))}', '{json.dumps(DEFINITIONS)}');
    INSERT INTO notion.pages (id, parent, properties, archived)
        SELECT key, '{{"database_id": "db"}}', value, key = 'gone'
        FROM jsonb_each('{json.dumps(TASKS)}');
    INSERT INTO notion.blocks (id, parent_id, type, block_data, position) VALUES
        ('one', 'home', 'paragraph', '{json.dumps({"rich_text": rich("One")})}', 0),
        ('two', 'home', 'to_do', '{json.dumps(block("Two", "to_do"))}', 1);
"""


@pytest.fixture(scope="module")
def blueprint():
    return Blueprint(ROWS, NOW, lambda db: db.execute(schema_sql("notion") + ROWS))


@pytest.fixture(scope="module")
def unused_database(pool, blueprint):
    with pool.clone(blueprint) as database:
        yield database


class Notion:
    def __init__(self, session):
        self._session, self.refuses = session, session.refuses

    def __call__(self, tool, /, **arguments):
        return json.loads(self._session.text(tool, **arguments))

    def ids(self, tool, /, **arguments):
        return " ".join(each["id"] for each in self(tool, **arguments)["results"])

    def query(self, **arguments):
        return self.ids("API-post-database-query", database_id="db", **arguments)

    def read(self, key):
        bodies = (b[b["type"]] for b in self("API-get-block-children", block_id=key)["results"])
        return [b["rich_text"][0]["text"]["content"] if "rich_text" in b else b for b in bodies]


@pytest.fixture
def reader(connect):
    return Notion(connect("notion"))


@pytest.fixture
def notion(connect, database):
    return Notion(connect("notion", database))


def where(name, kind, **condition):
    return {"property": name, kind: condition}


def test_filters(reader):
    cheap, tagged = (
        where("Cost", "number", less_than=10),
        where("Tags", "multi_select", contains="x"),
    )
    for condition, expected in [
        (where("Name", "title", equals="елка"), "a"),
        (where("title", "rich_text", starts_with="desk"), "b c"),
        (where("name", "title", ends_with="LAMP"), "c"),
        (where("Name", "title", does_not_contain="desk"), "a"),
        (where("Cost", "number", greater_than_or_equal_to=2.5, less_than=3), "b"),
        (where("Cost", "number", does_not_equal=10), "b c"),
        (where("Cost", "number", is_empty=True), "c"),
        (where("Stage", "status", equals="open"), "b"),
        (where("Tags", "multi_select", is_not_empty=True), "a b"),
        (where("Done", "checkbox", equals=False), "b c"),
        (where("Owner", "people", contains="ann"), "a"),
        (where("Due", "date", equals="2026-03-11"), "b"),
        (where("Due", "date", before="2026-03-11T01:30"), "a"),
        (where("Due", "date", on_or_before="2026-03-11T01:30"), "a b"),
        (where("Due", "date", past_week={}), "a"),
        (where("Due", "date", this_week={}), "b"),
        ({"timestamp": "created_time", "created_time": {"after": "2026-03-10"}}, ""),
        ({"or": [cheap, tagged]}, "a b"),
        ({"and": [{"or": [cheap, tagged]}, where("Done", "checkbox", equals=True)]}, "a"),
    ]:
        assert reader.query(filter=condition) == expected, condition


def test_a_filter_that_means_nothing_is_refused(reader):
    for condition, remedy in [
        (where("Price", "number", equals=1), "Choose from: Name, Cost"),
        (where("Cost", "number", contains=1), "greater_than"),
        (where("Cost", "number", equals="1"), "bare number"),
        (where("Due", "date", after="soon"), "ISO 8601"),
        ({"Cost": 1}, '"property"'),
    ]:
        assert remedy in reader.refuses(
            "API-post-database-query", database_id="db", filter=condition
        )


def test_sorting_and_paging(reader):
    def by(*sorts):
        return reader.query(sorts=[{"property": p, "direction": f"{d}scending"} for p, d in sorts])

    assert [by(("Cost", "a")), by(("Cost", "de")), by(("Stage", "a"))] == [
        "b a c",
        "a b c",
        "b a c",
    ]
    assert by(("Done", "a"), ("Name", "de")) == "c b a"
    first = reader(
        "API-post-database-query", database_id="db", page_size=2, filter_properties=["Cost"]
    )
    assert (first["has_more"], first["remaining"]) == (True, 1)
    assert [*first["results"][0]["properties"]] == ["Cost"]
    assert reader.query(start_cursor=first["next_cursor"]) == "c"
    assert reader.query(archived=True) == reader.query(in_trash=True) == "gone"


def test_search(reader):
    assert reader.ids("API-post-search", query="DESK") == "b c home"
    assert (
        reader.ids("API-post-search", query="desk", sort={"direction": "ascending"}) == "home b c"
    )
    assert reader.ids("API-post-search", query="lamp desk") == "c"
    assert reader.ids("API-post-search", filter={"property": "object", "value": "database"}) == "db"
    assert reader.ids("API-post-search", page_size=1, start_cursor="b") == "b"
    assert reader.ids("API-post-search", query="gone") == ""


def test_reading(reader):
    assert reader.read("home") == ["One", "Two", {"title": "Tasks"}]
    assert (
        reader.ids("API-get-block-children", block_id="home", start_cursor="two", page_size=1)
        == "two"
    )
    assert reader("API-retrieve-a-block", block_id="one")["parent"]["page_id"] == "home"
    shown = reader("API-retrieve-a-page", page_id="a", filter_properties="Cost, Owner")[
        "properties"
    ]
    assert (shown["Cost"]["number"], shown["Owner"]["people"]) == (
        10,
        [{"id": "ann", "name": "Ann"}],
    )
    item = reader("API-retrieve-a-page-property", page_id="a", property_id=shown["Cost"]["id"])
    assert (item["object"], item["number"]) == ("property_item", 10)
    title = reader("API-retrieve-a-page-property", page_id="home", property_id="title")
    assert [each["title"] for each in title["results"]] == rich("Home desk")
    tags = reader("API-retrieve-a-database", database_id="db")["properties"]["Tags"]
    assert tags["multi_select"]["options"] == [{"name": "x"}, {"name": "y"}]
    assert "id of a database" in reader.refuses("API-retrieve-a-page", page_id="db")
    assert "Take ids from" in reader.refuses("API-retrieve-a-block", block_id="nothing")


def test_users(reader):
    assert reader.ids("API-get-users") == "ann bob"
    assert reader.ids("API-get-users", start_cursor="bob", page_size=1) == "bob"
    assert reader("API-get-user", user_id="ann")["person"] == {"email": "ann@x.example"}
    own = reader("API-get-self")
    assert (own["type"], reader("API-get-user", user_id=own["id"])) == ("bot", own)


def test_a_page_is_stored_as_it_was_sent(notion, database):
    heading = json.dumps({"object": "block", "type": "heading_2"} | block("Head", "heading_2"))
    sent = {"parent": {"page_id": "home"}, "properties": {"title": rich("New")}}
    children = ["Plain", heading, block("Outer", "toggle", children=[block("Inner")])]
    key = notion(
        "API-post-page", **sent, children=children, icon="📘", cover="https://x.example/a"
    )["id"]
    notion("API-patch-block-children", block_id=key.replace("-", ""), children=[block("Last")])
    [row] = database.query("SELECT * FROM notion.pages WHERE id = %s", [key])
    assert sent.items() <= row.items()
    assert (row["icon"]["emoji"], row["cover"]["type"], row["created_time"]) == (
        "📘",
        "external",
        NOW,
    )
    rows = database.query(
        "SELECT * FROM notion.blocks WHERE parent_id = %s ORDER BY position", [key]
    )
    assert [(r["position"], r["parent_type"], r["has_children"]) for r in rows] == [
        (0, "page_id", False),
        (1, "page_id", False),
        (2, "page_id", True),
        (3, "block_id", False),
    ]
    assert rows[1]["block_data"] == block("Head", "heading_2")
    assert (notion.read(key), notion.read(rows[2]["id"])) == (
        ["Plain", "Head", "Outer", "Last"],
        ["Inner"],
    )


def test_changing_blocks(notion):
    notion(
        "API-patch-block-children", block_id="home", after="one", children=[block("A"), block("B")]
    )
    notion("API-update-a-block", block_id="one", type=block("First"))
    ticked = notion("API-update-a-block", block_id="two", type={"to_do": {"checked": True}})
    assert ticked["to_do"] == {"rich_text": rich("Two"), "checked": True}
    assert notion.read("home")[:4] == ["First", "A", "B", "Two"]
    assert notion("API-retrieve-a-page", page_id="home")["last_edited_time"] == NOW.isoformat()
    assert "keeps its type" in notion.refuses("API-update-a-block", block_id="two", type=block("x"))
    notion("API-delete-a-block", block_id="one")
    notion("API-update-a-block", block_id="two")
    assert notion.read("home")[:-1] == ["A", "B"]
    assert "in the trash" in notion.refuses("API-update-a-block", block_id="one", type=block("x"))
    notion("API-update-a-block", block_id="one", archived=False)
    assert notion.read("home")[0] == "First"


def test_a_table_keeps_its_shape(notion):
    def row(*cells):
        return {"table_row": {"cells": [*map(rich, cells)]}}

    table = {"table": {"table_width": 2, "children": [row("a", "b")]}}
    key = notion.ids("API-patch-block-children", block_id="home", children=[table])
    notion("API-patch-block-children", block_id=key, children=[row("c", "d")])
    assert notion.read(key) == [row("a", "b")["table_row"], row("c", "d")["table_row"]]
    for parent, wrong, remedy in [
        (key, row("e"), "2 rich texts"),
        (key, block("e"), "table_row blocks"),
        ("home", {"paragraph": {}}, "rich_text"),
        ("home", {"banner": {}}, "Types: paragraph"),
    ]:
        assert remedy in notion.refuses(
            "API-patch-block-children", block_id=parent, children=[wrong]
        )
    many = [block("x")] * 1001
    assert "1,000 blocks" in notion.refuses(
        "API-patch-block-children", block_id="home", children=many
    )


def test_rows(notion, database):
    values = {"title": rich("Chair"), "stage": {"status": {"name": "OPEN"}}, "Cost": {"number": 3}}
    key = notion("API-post-page", parent={"page_id": "db"}, properties=values)["id"]
    changes = {"Cost": None, "Owner": {"people": [{"id": "bob"}]}, "Due": "2026-04-01"}
    notion("API-patch-page", page_id=key, properties=changes, icon={"emoji": "🪑"})
    [row] = database.query("SELECT parent, properties, icon FROM notion.pages WHERE id = %s", [key])
    assert (row["parent"], row["icon"]) == ({"database_id": "db"}, {"emoji": "🪑"})
    assert row["properties"] == {
        "Name": {"title": rich("Chair")},
        "Stage": {"status": {"name": "open"}},
        "Cost": {"number": None},
        "Owner": {"people": [{"id": "bob"}]},
        "Due": {"date": {"start": "2026-04-01"}},
    }
    for wrong, remedy in [
        ({"Cost": {"number": "3"}}, '{"number": 12.5}'),
        ({"Stage": {"status": {"name": "late"}}}, "Choose from: open, closed"),
        ({"Stage": {"select": {"name": "open"}}}, '{"status": {"name"'),
        ({"Due": {"date": {"start": "2026-04-02", "end": "2026-04-01"}}}, '"start"'),
        ({"Owner": {"people": [{"id": "eve"}]}}, "API-get-users"),
        ({"Colour": "red"}, "no property 'Colour'"),
    ]:
        assert remedy in notion.refuses("API-patch-page", page_id=key, properties=wrong)


def test_the_trash(notion):
    notion("API-patch-page", page_id="a", in_trash=True)
    notion("API-patch-page", page_id="gone", archived=False)
    assert notion.query() == "b c gone"
    assert "in the trash" in notion.refuses("API-patch-page", page_id="a", properties={"Cost": 1})
    notion("API-delete-a-block", block_id="home")
    assert notion.ids("API-post-search") == ""
    assert "home is in the trash" in notion.refuses(
        "API-post-page", parent={"database_id": "db"}, properties={}
    )


def test_defining_databases(notion):
    definitions = {"Item": {"title": {}}, "Size": {"select": {"options": [{"name": "S"}]}}}
    made = notion("API-create-a-database", parent=TOP, title=rich("Stock"), properties=definitions)
    assert notion.ids("API-post-search", query="stock") == made["id"]
    assert made["properties"]["Size"]["select"] == definitions["Size"]["select"]
    assert "one title" in notion.refuses("API-create-a-database", parent=TOP, properties={})
    changes = {
        "Cost": {"name": "Price"},
        "Due": None,
        "Link": {"url": {}},
        "Tags": {"rich_text": {}},
    }
    texts = {"title": rich("Jobs"), "description": rich("All")}
    assert (
        texts.items()
        <= notion("API-update-a-database", database_id="db", properties=changes, **texts).items()
    )
    values = notion("API-retrieve-a-page", page_id="a")["properties"]
    assert [*values] == ["Name", "Done", "Link", "Owner", "Price", "Stage", "Tags"]
    assert (values["Price"]["number"], values["Tags"]["rich_text"][0]["text"]["content"]) == (
        10,
        "x, y",
    )
    lossy = {"Price": {"date": {}}}
    assert "cannot become" in notion.refuses(
        "API-update-a-database", database_id="db", properties=lossy
    )


@pytest.mark.parametrize("ours", [True, False])
def test_comments_with_and_without_our_own_column(notion, database, ours):
    if not ours:
        database.query(
            "ALTER TABLE notion.comments DROP created_by, ADD resolved boolean DEFAULT false"
        )
    for text in ("First", "Second"):
        notion("API-create-a-comment", parent={"page_id": "home"}, rich_text=rich(text))
    page = notion("API-retrieve-a-comment", block_id="home", page_size=1)
    [first] = page["results"]
    assert (first["rich_text"], "created_by" in first, "resolved" in first) == (
        rich("First"),
        ours,
        not ours,
    )
    rest = notion("API-retrieve-a-comment", block_id="home", start_cursor=page["next_cursor"])
    assert [each["rich_text"] for each in rest["results"]] == [rich("Second")]
    assert notion.ids("API-retrieve-a-comment", block_id="a") == ""
