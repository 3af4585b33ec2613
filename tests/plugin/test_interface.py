"""The docs list the public interface, so nothing joins it or leaves it unnoticed."""

import inspect
import re
from pathlib import Path

import pytest

import pytest_cowork
from pytest_cowork import _cli, _fixtures, _hookspecs, _settings

DOCS = Path(__file__).parents[2] / "docs"
TABLE = ["key", "order_by", "columns", "free"]


def rows(page, heading):
    """The table rows below a heading, each as the code spans of its cells."""
    section = (
        (DOCS / page).read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    )
    lines = (line for line in section.splitlines() if line.startswith("| ") and "`" in line)
    return [[re.findall("`(.+?)`", cell) for cell in line.split(" | ")] for line in lines]


def first_column(page, heading):
    return [span for row in rows(page, heading) for span in row[0]]


def members(kind):
    """What the class defines, and what its methods assign."""
    assigned = re.findall(r"\bself\.([a-z]\w*)", inspect.getsource(kind))
    names = {*dir(kind), *getattr(kind, "__annotations__", ()), *assigned} - {*dir(Exception)}
    return {name for name in names if not name.startswith("_")}


def test_the_exported_names():
    assert sorted(first_column("api.md", "Names in `pytest_cowork`")) == sorted(
        pytest_cowork.__all__
    )


def test_their_members():
    listed = {name: set(own) for [name], own in rows("api.md", "Members")}
    found = {name: members(getattr(pytest_cowork, name)) for name in pytest_cowork.__all__}
    assert {name: own for name, own in found.items() if own} == listed


def test_the_fixtures_and_hooks():
    (_, fixtures), (_, hooks) = rows("api.md", "In pytest")
    assert {name for name in vars(_fixtures) if name.startswith("cowork_")} == set(fixtures)
    assert {name for name in vars(_hookspecs) if name.startswith("pytest_")} == set(hooks)


def test_the_options_and_commands():
    flags = {span.partition("=")[0] for span in first_column("running.md", "Options")}
    assert flags == {option.flag for option in _settings._OPTIONS}
    commands = {span.split()[0] for span in first_column("running.md", "The `cowork` command")}
    assert commands == set(_cli._COMMANDS)


@pytest.mark.parametrize(
    ("page", "heading", "owner"),
    [
        ("grading.md", "Checks", None),
        ("tasks.md", "The scene", "Scene"),
        ("tasks.md", "The solution", "Desk"),
        ("agents.md", "A Python function", "Episode"),
    ],
)
def test_arguments_are_documented_by_their_names(page, heading, owner):
    home = getattr(pytest_cowork, owner) if owner else pytest_cowork
    calls = [re.fullmatch(r"(\w+)\((.*)\)", span) for span in first_column(page, heading)]
    documented = {call[1]: re.findall(r"\w+", call[2]) for call in calls if call}
    assert documented
    for name, words in documented.items():
        written = [each for word in words for each in (TABLE if word == "TABLE" else [word])]
        parameters = inspect.signature(getattr(home, name)).parameters.values()
        real = [each.name for each in parameters if each.kind != each.VAR_KEYWORD]
        # What a `**` takes is up to the function.
        named = written[: len(real) - bool(owner)] if len(real) < len(parameters) else written
        assert (name, named) == (name, real[bool(owner) :])
