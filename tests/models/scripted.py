"""A model's endpoint on loopback that answers from a script, and keeps what it was sent."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from mcp.server import MCPServer

from . import wire

KEY = "sk-test-0123456789abcdef"
DIALECTS = {
    "compatible": ("openai_compatible", "mymodel", "/v1"),
    "aihubmix": ("aihubmix", "qwen3-max", "/v1"),
    "openai": ("openai", "gpt-4.1", "/v1"),
    "responses": ("openai", "gpt-5.4", "/v1"),
    "anthropic": ("anthropic", "claude-sonnet-4-6", ""),
    "gemini": ("gemini", "gemini-3.5-flash", ""),
    "deepseek": ("deepseek", "deepseek-v4-pro", ""),
    "openrouter": ("openrouter", "anthropic/claude-sonnet-4.6", "/api/v1"),
}
"""A provider, one of its models, and the path that the provider serves under."""
SDKS = ["compatible", "responses", "anthropic", "gemini"]
"""A dialect for each way that a request is made and its failures are read."""


def write(path="note.txt", content="42"):
    return wire.Call("filesystem__write_file", {"path": path, "content": content})


def serving(**tools):
    """An MCP server of a user's own, with those functions as its tools."""
    server = MCPServer("own")
    for name, function in tools.items():
        server.add_tool(function, name=name, structured_output=False)
    return server


@dataclass
class Status:
    """An answer that is not a stream."""

    code: int
    body: object = field(default_factory=lambda: {"error": {"message": "No."}})
    headers: dict = field(default_factory=dict)


def refusal(dialect, code, headers=None, message="No."):
    """An error's body as that provider writes it."""
    anthropic, gemini = {
        400: ("invalid_request_error", "INVALID_ARGUMENT"),
        401: ("authentication_error", "UNAUTHENTICATED"),
        404: ("not_found_error", "NOT_FOUND"),
        429: ("rate_limit_error", "RESOURCE_EXHAUSTED"),
        500: ("api_error", "INTERNAL"),
    }[code]
    bodies = {
        "anthropic": {"type": "error", "error": {"type": anthropic, "message": message}},
        "gemini": {"error": {"code": code, "status": gemini, "message": message}},
    }
    return Status(code, bodies.get(dialect, {"error": {"message": message}}), headers or {})


@dataclass
class Altered:
    """A reply whose events pass through `change`. A number among them is a pause in seconds."""

    reply: wire.Reply
    change: Callable[[list[str]], Iterable[str | float]]
    hang_up: bool = False


@dataclass
class Request:
    path: str
    headers: Message
    body: dict

    def results(self):
        """The tool results in a request of the chat format."""
        return [m["content"] for m in self.body["messages"] if m["role"] == "tool"]

    def tools(self):
        return {tool["function"]["name"]: tool["function"] for tool in self.body["tools"]}


class Scripted(ThreadingHTTPServer):
    """Each request takes the script's next answer, which may be a function of the request.

    The last answer repeats.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests = [], []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.stop_listening()

    def stop_listening(self):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        self.requests.append(request)
        answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return answer(request) if callable(answer) else answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(Request(self.path, self.headers, body))
        self.close_connection = True
        with contextlib.suppress(ConnectionError):
            if isinstance(answer, Status):
                self._send_status(answer)
            else:
                self._stream(answer if isinstance(answer, Altered) else Altered(answer, list), body)

    def _begin(self, code, headers):
        self.send_response(code)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()

    def _send_status(self, status):
        is_page = isinstance(status.body, str)
        data = (status.body if is_page else json.dumps(status.body)).encode()
        kind = "text/html" if is_page else "application/json"
        self._begin(
            status.code, {"Content-Type": kind, "Content-Length": len(data)} | status.headers
        )
        self.wfile.write(data)

    def _stream(self, answer, body):
        path = urlsplit(self.path).path
        model = body.get("model") or path.rpartition("/")[2].partition(":")[0]
        events = list(_format(path)(answer.reply, model, len(self.server.requests)))
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in answer.change(events):
            if isinstance(event, str):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
            elif self.server.closing.wait(event):
                return
        if not answer.hang_up:
            self.wfile.write(b"0\r\n\r\n")


def _format(path):
    if path.endswith(":streamGenerateContent"):
        return wire.gemini
    return {
        "/v1/chat/completions": wire.chat,
        "/v1/responses": wire.responses,
        "/v1/messages": wire.anthropic,
        "/chat/completions": wire.deepseek,
        "/api/v1/chat/completions": wire.openrouter,
    }[path]
