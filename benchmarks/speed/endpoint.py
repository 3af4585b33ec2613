"""A scripted model on loopback, in the chat-completions format, that takes its time over a turn."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE_SECONDS = 280
"""How long a reply may be held for the other workers, lest one that died hang the benchmark."""
CHUNKS = 20
"""Of text in each reply, a word to a chunk."""
# A call that reads the database or the workspace, for each server that has one without arguments.
LOOKS = (
    "emails__get_emails",
    "google_calendar__list_events",
    "filesystem__list_allowed_directories",
    "teamly__list_spaces",
    "google_sheet__list_spreadsheets",
)


class Endpoint(ThreadingHTTPServer):
    """Calls a tool in each of an episode's turns but the last.

    `pace` is told whether this is the last, and returns when the reply may be sent.
    """

    request_queue_size = 128

    def __init__(self, turns: int, pace: Callable[[bool], object]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.turns, self.pace = turns, pace
        self.variables = {
            "MODEL_PROVIDER": "openai_compatible",
            "MODEL_API_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "MODEL_API_KEY": "unused",
        }

    def __enter__(self) -> "Endpoint":
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        turn = sum(message["role"] == "assistant" for message in request["messages"])
        offered = {tool["function"]["name"] for tool in request["tools"]}
        looks = [name for name in LOOKS if name in offered]
        tool = looks[turn % len(looks)] if turn + 1 < self.server.turns else None
        body = "".join(f"data: {event}\n\n" for event in _events(turn, tool)).encode()
        self.server.pace(tool is None)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _events(turn: int, tool: str | None) -> Iterator[str]:
    head = {"id": f"{turn}", "object": "chat.completion.chunk", "model": "scripted"}

    def chunk(delta: dict, finish: str | None = None, **more: object) -> str:
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        return json.dumps({**head, "created": int(time.time()), "choices": choices, **more})

    yield from [chunk({"role": "assistant", "content": "word "})] * CHUNKS
    if tool:
        call = {"id": f"call_{turn}", "function": {"name": tool, "arguments": "{}"}}
        yield chunk({"tool_calls": [{"index": 0, "type": "function", **call}]})
    usage = {"prompt_tokens": 1000, "completion_tokens": CHUNKS, "total_tokens": 1000 + CHUNKS}
    yield chunk({}, "tool_calls" if tool else "stop", usage=usage)
    yield "[DONE]"
