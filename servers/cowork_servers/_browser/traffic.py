"""What the pages of one browser context ask for, print and download."""

from collections import Counter, deque
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from cowork_servers._browser.text import clipped
from cowork_servers._kit import MAX_FILE_BYTES, ToolError, Workspace

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext, ConsoleMessage, Download, Request, Response

KEPT = 200
_MOST_DOWNLOADS = 20
_FOLDER = "downloads"


class Log:
    """The latest entries, and how many there were."""

    def __init__(self) -> None:
        self._entries: deque[dict[str, Any]] = deque(maxlen=KEPT)
        self.total = 0

    def add(self, **entry: Any) -> dict[str, Any]:
        self.total += 1
        self._entries.append(entry)
        return entry

    def listing(self, name: str) -> dict[str, Any]:
        return {"total": self.total, name: [*self._entries]}


class Traffic:
    def __init__(self) -> None:
        self.requests, self.console = Log(), Log()
        self._open: dict[Request, dict[str, Any]] = {}
        self._downloads: list[Download] = []
        # Above zero where a response has announced a download that has yet to start.
        self._announced: Counter[str] = Counter()

    def watch(self, pages: "BrowserContext") -> None:
        pages.on("request", self._begin)
        pages.on("response", self._answer)
        pages.on("requestfinished", self._end)
        pages.on("requestfailed", self._end)
        pages.on("console", self._print)
        pages.on("weberror", lambda event: self._say("exception", event.error.message))
        pages.on("page", lambda page: page.on("download", self._download))

    @property
    def busy(self) -> bool:
        return bool(self._open or +self._announced)

    def stop_waiting(self) -> None:
        """What has not ended by now may never, and must not hold up each later call."""
        self._open.clear()
        self._announced.clear()

    async def save_downloads(self, workspace: Workspace) -> list[str]:
        """Only during a call, so that a new file counts as a tool's work. Says what was saved."""
        notes = []
        while self._downloads:
            download = self._downloads.pop(0)
            name = PurePosixPath(download.suggested_filename).name or "download"
            try:
                notes.append(f"Downloaded: {await _save(download, name, workspace)}")
            except ToolError as error:
                notes.append(f"The download of {name} failed. {error}")
        return notes

    def _begin(self, request: "Request") -> None:
        url = clipped(request.url)
        self._open[request] = self.requests.add(method=request.method, url=url)

    def _answer(self, response: "Response") -> None:
        self._open.get(response.request, {})["status"] = response.status
        attached = response.headers.get("content-disposition", "").startswith("attachment")
        if attached and response.request.is_navigation_request():
            self._announced[response.url] += 1

    def _end(self, request: "Request") -> None:
        if "status" not in (entry := self._open.pop(request, {})):
            entry["failure"] = request.failure

    def _print(self, message: "ConsoleMessage") -> None:
        # Chromium asks for an icon by itself, whenever it likes.
        if not message.location["url"].endswith("/favicon.ico"):
            self._say(message.type, message.text)

    def _say(self, kind: str, text: str) -> None:
        self.console.add(type=kind, text=clipped(text))

    def _download(self, download: "Download") -> None:
        self._announced[download.url] -= 1
        if len(self._downloads) < _MOST_DOWNLOADS:
            self._downloads.append(download)


async def _save(download: "Download", name: str, workspace: Workspace) -> str:
    if failure := await download.failure():
        raise ToolError(f"Chromium says: {failure}.")
    source = await download.path()
    if source.stat().st_size > MAX_FILE_BYTES:
        raise ToolError(f"A file may have {MAX_FILE_BYTES:,} bytes.")
    content, wanted = source.read_bytes(), PurePosixPath(_FOLDER, name)
    await download.delete()
    path, copy = str(wanted), 1
    while workspace.exists(path) and workspace.read(path) != content:
        copy += 1
        path = str(wanted.with_stem(f"{wanted.stem} ({copy})"))
    workspace.write(path, content)
    return path
