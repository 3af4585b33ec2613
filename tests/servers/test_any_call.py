"""No call that a tool's schema allows crashes its server or spoils the calls after it.

`any_call/SERVER.toml` makes the calls reach past the first refusal. `setup` lists calls to make
first, `canary` is a call that must succeed after every other, `values` has arguments that
exist, by parameter, `files` has texts to put in the workspace, `pages` has a site's pages, `last`
orders the tools that remove what others need, and `shared_with` names a twin whose file to use.
"""

import os
import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import cowork_servers
import cowork_world
from cowork_servers._web.pages import add_page

HERE = Path(__file__).parent
CALLS_PER_TOOL = int(os.environ.get("COWORK_TEST_CALLS", "8"))
ODD = {
    "string": [
        *("", " ", "0", "-1", "1e999", "NaN", "null", "9" * 30, "x" * 3000, "Ёж 😀", "\n\t"),
        *("'; --", '"', "%", "%s", "{}", "[", "\\", "(", "*", "\x0b", "../x", ".", "a/b", "=1/0"),
        *("2026-02-30", "0001-01-01", "9999-12-31T23:59:59-12:00", "A0", "ZZZZ99999999", "<b>&"),
    ],
    "integer": [0, 1, 2, 3, -1, 50, 10**6, 2**31, -(2**63), 10**30],
    "number": [0, 1, 2, 3, -1, 0.5, -0.01, 50, 2**31, 1e300, -1e300],
    "boolean": [False, True],
    "null": [None],
}
KINDS = {"string": str, "integer": int, "number": int | float, "boolean": bool}
KINDS |= {"array": list, "object": dict, "null": type(None)}


class Caller:
    """Arguments that a schema allows: each is an odd value with the chance `oddness`."""

    def __init__(self, random, values, oddness):
        self.random, self.values, self.oddness = random, values, oddness

    def draw(self, schema, name="", depth=0):
        random = self.random
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return self.draw(random.choice(choices), name, depth)
        if "enum" in schema:
            return random.choice(schema["enum"])
        kind = schema.get("type") or random.choice([*(KINDS if depth < 4 else ODD)])
        kind = kind if isinstance(kind, str) else random.choice(kind)
        known = [value for value in self.values.get(name, ()) if isinstance(value, KINDS[kind])]
        odd = random.random() < self.oddness
        if known and not odd:
            return random.choice(known)
        if kind == "array":
            count = random.randint(0 if odd else 1, 3)
            return [self.draw(schema.get("items", {}), name, depth + 1) for _ in range(count)]
        if kind == "object":
            return self.fields(schema, depth + 1)
        if odd or kind in ("boolean", "null"):
            return random.choice(ODD[kind])
        return schema.get("default", f"name{random.randint(1, 99)}" if kind == "string" else 1)

    def fields(self, schema, depth=0):
        random, required = self.random, schema.get("required", ())
        inner = schema.get("additionalProperties")
        loose = random.sample([*self.values, "", "id", "type"], 2)
        properties = schema.get("properties") or (
            {} if inner is False else dict.fromkeys(loose, inner if isinstance(inner, dict) else {})
        )
        return {
            name: self.draw(each, name, depth)
            for name, each in properties.items()
            if name in required or random.random() < (0.5 if name in self.values else self.oddness)
        }


def hints(server):
    found = tomllib.loads((HERE / "any_call" / f"{server}.toml").read_text(encoding="utf-8"))
    return hints(found.pop("shared_with")) | found if "shared_with" in found else found


@pytest.mark.parametrize(
    "server",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name == "desktop" else [])
        for name in cowork_servers.SERVER_NAMES
    ],
)
def test_no_valid_call_crashes_a_server_or_spoils_the_next(
    server, pool, connect, workspace, small_firm
):
    if remedy := cowork_servers.lack_of(server):
        pytest.skip(remedy)
    given = hints(server)
    for name, text in given.get("files", {}).items():
        (workspace / name).write_text(text, encoding="utf-8")
    random = Random(f"{server} {os.environ.get('COWORK_TEST_SEED', '')}")
    world = small_firm if server in cowork_servers.FIRM_SERVERS else cowork_world.blueprint("en")
    with pool.clone(world) as database:
        for url, content in given.get("pages", {}).items():
            add_page(database, url, content)
        session = connect(server, database)
        for tool, arguments in given.get("setup", ()):
            session.text(tool, **arguments)
        # What destroys comes last, so that the rest has something to work on.
        tools = sorted(session.tools(), key=lambda tool: tool.annotations.destructive_hint)
        last = {name: place for place, name in enumerate(given.get("last", ()))}
        tools.sort(key=lambda tool: last.get(tool.name, -1))
        reached = set()
        for tool in tools:
            for turn in range(CALLS_PER_TOOL):
                caller = Caller(random, given.get("values", {}), oddness=turn % 4 / 5)
                arguments = caller.fields(tool.input_schema)
                try:
                    if not session.call(tool.name, **arguments).is_error:
                        reached.add(tool.name)
                except Exception as error:
                    error.add_note(f"{tool.name}({arguments!r})"[:2000])
                    raise
            session.text(given["canary"][0], **given["canary"][1])
    missed = sorted({tool.name for tool in tools} - reached)
    assert len(missed) <= len(tools) / 3, f"Every call was refused: {missed}. Add values."


@pytest.mark.parametrize("server", cowork_servers.SERVER_NAMES)
def test_each_tool_is_called_by_a_test(server):
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.rglob("test_*.py"))
    called = {*re.findall(r"\.(\w+)\(", source), *re.findall(r'"([\w-]+)"', source)}
    assert [t.name for t in cowork_servers.load(server).tools() if t.name not in called] == []
