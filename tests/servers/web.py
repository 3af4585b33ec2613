"""What the tests of a task's site, fetch and the browser share."""

import socket
import socketserver
import threading
from contextlib import ExitStack, contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client

import cowork_servers
from cowork_servers._browser import lack
from cowork_servers._kit import Context, Workspace

from .conftest import Session

needs_browser = pytest.mark.skipif(bool(lack()), reason=lack() or "")


@contextmanager
def episode(database, workspace):
    """Yields a function that connects to servers of one episode, and has its `context`."""
    context = Context(Workspace(workspace), database)
    with start_blocking_portal() as portal, ExitStack() as stack:
        stack.enter_context(portal.wrap_async_context_manager(context.closing))

        def connect(name):
            client = Client(cowork_servers.load(name).serve(context))
            session = stack.enter_context(portal.wrap_async_context_manager(client))
            return Session(portal, session, context)

        connect.context = context
        try:
            yield connect
        finally:
            # Or the sessions would wrap a failed assertion in exception groups.
            stack.close()


class Listener:
    """A server on the host's loopback that notes what it is sent, by TCP or UDP."""

    ANSWER = b"HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\nthe host's"

    def __init__(self):
        self.heard, self.answer = [], self.ANSWER
        self._tcp = socketserver.ThreadingTCPServer(("127.0.0.1", 0), self._hear)
        self._udp = socketserver.UDPServer(("127.0.0.1", 0), self._hear_datagram)
        self._tcp.daemon_threads = True
        self.port, self.udp_port = self._tcp.server_address[1], self._udp.server_address[1]
        self.url = f"http://localhost:{self.port}"

    def __enter__(self):
        for server in (self._tcp, self._udp):
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        return self

    def __exit__(self, *_):
        for server in (self._tcp, self._udp):
            server.shutdown()
            server.server_close()

    def _hear(self, connection, *_):
        self.heard.append(connection.recv(65536).decode("latin-1"))
        connection.sendall(self.answer)

    def _hear_datagram(self, *_):
        self.heard.append("UDP")

    # As a `Site`, it stands for a real program that answers at the episode's port 8080.

    def ports(self):
        return [8080]

    def connect(self, port):
        return socket.create_connection(("127.0.0.1", self.port))
