"""An outside MCP server on stdio, whose one tool writes note.txt. It starts in milliseconds."""

import json
import os
import sys
import time
from pathlib import Path

SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}


def stamp(text: str) -> dict[str, object]:
    time.sleep(0.02)
    try:
        Path(os.environ["COWORK_WORKSPACE"], "note.txt").write_text(text, encoding="utf-8")
    except OSError as error:
        return {"content": [{"type": "text", "text": str(error)}], "isError": True}
    return {"content": [{"type": "text", "text": "Stamped."}]}


def answer(request: dict[str, object]) -> dict[str, object]:
    match request:
        case {"method": "initialize", "params": {"protocolVersion": version}}:
            about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
            return {"result": {"protocolVersion": version, **about}}
        case {"method": "tools/list"}:
            return {"result": {"tools": [{"name": "stamp", "inputSchema": SCHEMA}]}}
        case {"method": "tools/call", "params": {"arguments": {"text": str(text)}}}:
            return {"result": stamp(text)}
    return {"error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    for message in map(json.loads, sys.stdin):
        if "id" in message:
            print(
                json.dumps({"jsonrpc": "2.0", "id": message["id"], **answer(message)}), flush=True
            )
