import errno
from datetime import date
from decimal import Decimal

import pytest

import cowork_servers
from cowork_servers._kit import Context, Count, Effect, Product, Shape

product = Product("sample", database=True)


class Point(Shape):
    x: int


@product.tool(Effect.READS)
def echo(
    context: Context,
    title: str,
    schema: list[Point] | None = None,
    limit: Count = 5,
    extra: dict | None = None,
):
    """Say it back."""
    return [title, [point.x for point in schema or ()], limit, Decimal("1.50"), date(2026, 1, 2)]


@product.tool(Effect.CHANGES)
def fail(context: Context, how: str):
    """Write, then fail."""
    context.db.execute("INSERT INTO email.folders (name) VALUES ('New')")
    if how == "twice":
        context.db.execute("INSERT INTO email.folders (name) VALUES ('New')")
    raise {"disk": OSError(errno.ENOSPC, "Full"), "bug": KeyError("bug")}[how]


def test_the_listing_comes_from_the_signature(connect):
    first, second = connect(product).tools()
    point = {"type": "object", "properties": {"x": {"type": "integer"}}, "required": ["x"]}
    assert first.description == "Say it back."
    assert first.input_schema["required"] == ["title"]
    assert first.input_schema["properties"] == {
        "title": {"type": "string"},
        "schema": {"type": "array", "items": point | {"additionalProperties": False}},
        "limit": {"type": "number", "default": 5},
        "extra": {"type": "object", "additionalProperties": True},
    }
    assert (first.annotations.read_only_hint, second.annotations.destructive_hint) == (True, True)


def test_arguments_as_models_send_them(connect):
    text = connect(product).text("echo", title=7, schema='[{"x": "3"}]', limit=None)
    assert text == '["7", [3], 5, 1.5, "2026-01-02"]'


def test_a_bad_call_says_how_to_fix_it(connect):
    sample = connect(product)
    deep = {}
    for _ in range(40):
        deep = {"a": deep}
    assert "Choose from: echo, fail" in sample.refuses("ecko")
    assert "title: Field required" in sample.refuses("echo")
    assert "titel: Extra inputs" in sample.refuses("echo", title="", titel="")
    assert "schema.0.x: Input should be" in sample.refuses("echo", title="", schema=[{"x": "y"}])
    assert "U+0000 cannot be stored" in sample.refuses("echo", title="\0")
    assert "32 levels" in sample.refuses("echo", title="", extra=deep)


def test_a_failed_call_writes_nothing_and_its_type_says_whose_fault_it_is(connect, database):
    assert "cannot be stored" in connect(product, database).refuses("fail", how="twice")
    for how, error, blamed in [("disk", OSError, "outages"), ("bug", KeyError, "crashes")]:
        sample = connect(product, database)
        with pytest.raises(error):
            sample.call("fail", how=how)
        assert getattr(sample._context, blamed)
    assert database.query("SELECT id FROM email.folders WHERE name = 'New'") == []


def test_a_servers_sources_include_what_it_imports_and_no_other_server():
    names = {path.name for path in cowork_servers.sources(["google_sheet", "a user's own"])}
    assert {"_sheets", "_excel", "_kit"} <= names
    assert "_word" not in names
