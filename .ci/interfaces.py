"""Compare our tools and tables with a folder of the upstream benchmarks' interfaces.

It holds tools/<server>.json and schema.json. Whether a parameter may be null is not compared.
Servers may be named after the folder; all are compared otherwise.
"""

import json
import sys
from pathlib import Path

from cowork_db import Pool
from cowork_servers import SERVER_NAMES, load
from cowork_world import blueprint

COLUMNS = "SELECT table_schema, table_name, column_name FROM information_schema.columns"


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


def tool_differences(folder):
    for server in sys.argv[2:] or sorted(path.stem for path in folder.glob("tools/*.json")):
        ours = {tool.name: tool.input_schema for tool in load(server).tools()}
        for tool in json.loads((folder / "tools" / f"{server}.json").read_bytes())["tools"]:
            where = f"{server}.{tool['name']}"
            if (schema := ours.pop(tool["name"], None)) is None:
                yield f"{where} is missing"
                continue
            if {*schema.get("required", [])} != {*tool["required"]}:
                yield f"{where} must require {tool['required']}"
            for name, theirs in tool["parameters"].items():
                if shape(schema["properties"].get(name, {"type": "missing"})) != shape(theirs):
                    yield f"{where}({name}) must be {theirs}"
        yield from (f"{server}.{name} is not in the interface" for name in ours)


def table_differences(folder):
    with Pool() as pool, pool.clone(blueprint("en")) as database:
        ours = {tuple(row.values()) for row in database.query(COLUMNS)}
    schemas = json.loads((folder / "schema.json").read_bytes())
    for schema in {name for name, _, _ in ours} & schemas.keys():
        for table, description in schemas[schema].items():
            for column in description["columns"]:
                if (schema, table, column) not in ours:
                    yield f"{schema}.{table}.{column} is missing"


interfaces = Path(sys.argv[1])
if differences := [*tool_differences(interfaces), *table_differences(interfaces)]:
    sys.exit("\n".join(differences))
print(f"The tools of {len(SERVER_NAMES)} servers and the world's tables match the interfaces.")
