"""Compare our tools and tables with a folder of the upstream benchmarks' interfaces.

It holds tools/<server>.json and schema.json. Whether a parameter may be null is not compared.
Those in firm-tools/<server>.json give no types, so only names and required sets are compared.
Servers may be named after the folder; all are compared otherwise.

A parameter that we add must be optional, and named in backticks on its server's page. A tool that
we lack must be in the table under "Left out" in docs/servers/README.md: server, tool and reason.
"""

import json
import re
import sys
from pathlib import Path

from cowork_db import Pool
from cowork_servers import load
from cowork_world import blueprint
from pytest_cowork._upstream.world import upstream_blueprint

COLUMNS = "SELECT table_schema, table_name, column_name FROM information_schema.columns"
PAGES = Path(__file__).parents[1] / "docs" / "servers"
MOST_LEFT_OUT = 10


def shape(schema):
    kinds = schema.get("type", [])
    return {
        "type": sorted({*([kinds] if isinstance(kinds, str) else kinds)} - {"null"}),
        "default": schema.get("default"),
        "enum": sorted(schema.get("enum", [])),
        "required": sorted(schema.get("required", [])),
        "items": shape(schema["items"]) if schema.get("items") else None,
        "choices": [shape(each) for each in schema.get("anyOf") or schema.get("oneOf") or []],
        "properties": {name: shape(each) for name, each in schema.get("properties", {}).items()},
    }


def documented(server):
    """The words in backticks on the pages that name the server in their first heading."""
    words = set()
    for page in PAGES.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        heading = next((line for line in text.splitlines() if line.startswith("#")), "")
        if server in re.findall(r"[\w-]+", heading):
            words.update(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", text))))
    return words


def left_out():
    """The server and tool of each row that gives a reason."""
    page = PAGES / "README.md"
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    section = "".join(re.findall(r"(?ms)^#+ Left out$(.*?)(?=^#|\Z)", text))
    rows = re.findall(r"(?m)^\|(.*?)\|(.*?)\|(.*)\|", section)[2:]
    return {(server.strip("` "), tool.strip("` ")) for server, tool, why in rows if why.strip()}


def parameter_differences(schema, tool, words):
    required = {*schema.get("required", [])}
    if required & tool["parameters"].keys() != {*tool["required"]}:
        yield f" must require {tool['required']}"
    for name, theirs in tool["parameters"].items():
        if theirs is None:
            if name not in schema["properties"]:
                yield f"({name}) is missing"
        elif shape(schema["properties"].get(name, {"type": "missing"})) != shape(theirs):
            yield f"({name}) must be {theirs}"
    for name in sorted(schema["properties"].keys() - tool["parameters"].keys()):
        if name in required:
            yield f"({name}) is added, so it must be optional"
        if name not in words:
            yield f"({name}) is added, so the server's page must name it in backticks"


def interfaces(folder):
    return {p.stem: p for kind in ("tools", "firm-tools") for p in folder.glob(f"{kind}/*.json")}


def tool_differences(folder, server, excused):
    ours = {tool.name: tool.input_schema for tool in load(server).tools()}
    listing = json.loads(interfaces(folder)[server].read_bytes())
    theirs = {tool["name"]: tool for tool in listing["tools"]}
    for tool in theirs.values():
        if isinstance(tool["parameters"], list):
            tool["parameters"] = dict.fromkeys(tool["parameters"])
    words = documented(server)
    for name, tool in theirs.items():
        if name in ours:
            for difference in parameter_differences(ours[name], tool, words):
                yield f"{server}.{name}{difference}"
        elif (server, name) not in excused:
            yield f"{server}.{name} is missing, and not listed as left out"
    for name in ours:
        if name not in theirs:
            yield f"{server}.{name} is not in the interface"
        elif (server, name) in excused:
            yield f"{server}.{name} is served, but listed as left out"


def table_differences(folder, recipe):
    with Pool() as pool, pool.clone(recipe) as database:
        ours = {tuple(row.values()) for row in database.query(COLUMNS)}
    present = {schema for schema, _, _ in ours}
    for schema, tables in json.loads((folder / "schema.json").read_bytes()).items():
        if schema not in present:
            yield f"The schema {schema} is missing"
            continue
        for table, description in tables.items():
            for column in description["columns"]:
                if (schema, table, column) not in ours:
                    yield f"{schema}.{table}.{column} is missing"


def differences(folder, servers, excused):
    if len(excused) > MOST_LEFT_OUT:
        yield f"{len(excused)} tools are left out. The limit is {MOST_LEFT_OUT}"
    for server in servers:
        yield from tool_differences(folder, server, excused)
    yield from (f"{each} in the world" for each in table_differences(folder, blueprint("en")))
    empty = upstream_blueprint(folder, None)
    yield from (f"{each} in the empty schema" for each in table_differences(folder, empty))


def main(folder, *named):
    folder, excused = Path(folder), left_out()
    servers = named or sorted(interfaces(folder))
    tools = sum(len(load(server).tools()) for server in servers)
    print(f"{len(servers)} servers, {tools} tools served, {len(excused)} left out.", flush=True)
    if found := [*differences(folder, servers, excused)]:
        sys.exit("\n".join(found))
    print("The tools and the tables match the interfaces.")


if __name__ == "__main__":
    main(*sys.argv[1:])
