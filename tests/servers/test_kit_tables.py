from decimal import Decimal

import pytest

from cowork_servers._kit import (
    Context,
    Table,
    ToolError,
    Workspace,
    among,
    between,
    contains,
    equal,
    page_of,
)

PARTS = Table("public.parts", "part")


@pytest.fixture
def context(database, workspace):
    context = Context(Workspace(workspace), database)
    context.db.execute(
        """CREATE TABLE parts (id serial PRIMARY KEY, name text, price numeric, tags jsonb,
                               sizes text[], sold boolean DEFAULT false)"""
    )
    for name, price in [("Ёлка 100%", 5), ("Desk", Decimal("2.50")), ("desk", None), ("It's", 5)]:
        PARTS.insert(context, {"name": name, "price": price})
    return context


def ids(rows):
    return [row["id"] for row in rows]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ([equal("name", None), contains(["name"], ""), between("price", None, None)], [1, 2, 3, 4]),
        ([equal("name", " DESK")], [2, 3]),
        ([equal("sold", False), equal("id", "no number")], []),
        ([among("id", [4, "1"])], [1, 4]),
        ([among("id", [])], []),
        ([contains(["name"], "елка")], [1]),
        ([contains(["name"], "%")], [1]),
        ([contains(["name", "price"], "'"), between("price", 5, None)], [4]),
        ([between("price", 2.5, 4)], [2]),
    ],
)
def test_filters(context, filters, expected):
    assert ids(PARTS.select(context, *filters)) == expected


def test_pages_are_in_a_stable_order_with_nulls_last(context):
    rows = PARTS.select(context, order=["-price"])
    first, second = (page_of("parts", rows, page, 9, most=3) for page in (1, 2))
    assert (ids(first["parts"]), first["total"], first["remaining"]) == ([1, 4, 2], 4, 1)
    assert (ids(second["parts"]), second["remaining"]) == ([3], 0)
    assert page_of("parts", rows, 10**30, 3, most=3)["parts"] == []


def test_writes_follow_the_columns_that_the_table_has(context):
    new = {"name": 7, "tags": "a", "sizes": ["S", "M"], "sold": None}
    row = PARTS.insert(context, new, colour="ours alone")
    assert row == {"id": 5, **new, "name": "7", "price": None, "sold": False}
    assert PARTS.update(context, "5", {"name": None, "sold": True}, price=3) == row | {
        "name": None,
        "sold": True,
        "price": 3,
    }
    assert PARTS.delete(context, 5)["id"] == 5
    with pytest.raises(ToolError, match=r"no part '5'\. Choose from: 1, 2, 3, 4"):
        PARTS.get(context, 5)
    with pytest.raises(ToolError, match="no part field 'colour'"):
        PARTS.update(context, 1, {"colour": "red"})
    with pytest.raises(ToolError, match="at least one field"):
        PARTS.update(context, 1, {})
