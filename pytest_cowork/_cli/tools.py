"""List the built-in servers' tools."""

import argparse
import json

import cowork_servers
from pytest_cowork._errors import SetupError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("servers", nargs="*", metavar="SERVER", help="default: all but `local`")
    parser.add_argument("--json", action="store_true", help="print {server: [MCP tool objects]}")


def run(options: argparse.Namespace) -> int:
    known = (*cowork_servers.SERVER_NAMES, cowork_servers.LOCAL)
    for name in options.servers:
        if name not in known:
            raise SetupError(f"There is no server {name!r}. Choose from: {', '.join(known)}.")
    servers = {name: cowork_servers.load(name).tools() for name in options.servers or known[:-1]}
    if options.json:
        listing = {
            name: [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
            for name, tools in servers.items()
        }
        print(json.dumps(listing, ensure_ascii=False, indent=2))
        return 0
    for name, tools in servers.items():
        print(f"{name} ({len(tools)} tools)")
        for tool in tools:
            required = tool.input_schema.get("required", ())
            parameters = (p if p in required else f"[{p}]" for p in tool.input_schema["properties"])
            summary = " ".join((tool.description or "").partition("\n\n")[0].split())
            print(f"  {tool.name}({', '.join(parameters)})\n      {summary}")
    return 0
