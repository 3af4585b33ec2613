"""One tab: its snapshot, and the elements that the snapshot names."""

import asyncio
import re
from contextlib import suppress

from playwright.async_api import Error, FileChooser, Locator, Page, Response

from cowork_servers._browser.spans import Spans
from cowork_servers._browser.text import clipped
from cowork_servers._kit import ToolError, choose

_REF = re.compile(r"(f\d{1,6})?e\d{1,9}")
_LOOKS, _PAUSE_SECONDS = 6, 0.25
_FILL_FRAME = 'frame => frame.loading === "lazy" ? frame.loading = "eager" : frame.srcdoc = ""'
_OPTIONS = """list => list instanceof HTMLSelectElement ? {
    many: list.multiple,
    labels: [...list.options].map(option => option.label),
    values: [...list.options].map(option => option.value),
} : null"""


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.chooser: FileChooser | None = None
        """The file dialog that the page has opened and that waits for files."""
        self.title = ""
        self._spans: Spans | None = None
        self._status = 200
        page.on("filechooser", lambda chooser: setattr(self, "chooser", chooser))
        page.on("response", self._note)

    @property
    def url(self) -> str:
        return clipped(self.page.url)

    async def go(self, url: str) -> None:
        try:
            await self.page.goto(url)
        except Error as error:
            # Playwright has no other sign of this. The file is saved like any download.
            if "Download is starting" in error.message:
                return
            # Chromium's error page comes a moment later, and would cut the next address short.
            with suppress(Error):
                await self.page.wait_for_url("chrome-error://**", timeout=1000)
            raise

    async def step(self, by: int) -> None:
        """Back or forward in the tab's history."""
        devtools = await self.page.context.new_cdp_session(self.page)
        history = await devtools.send("Page.getNavigationHistory")
        await devtools.detach()
        if not 0 <= history["currentIndex"] + by < len(history["entries"]):
            raise ToolError(f"This tab has no {'earlier' if by < 0 else 'later'} page.")
        await (self.page.go_back if by < 0 else self.page.go_forward)(wait_until="commit")

    async def shows(self, text: str) -> bool:
        places = (frame.get_by_text(text).filter(visible=True) for frame in self.page.frames)
        return any([await _exists(place) for place in places])

    async def choose(self, field: Locator, values: list[str]) -> None:
        """Playwright would wait for a missing option, and drop those that are too many."""
        options = await field.evaluate(_OPTIONS)
        if options is None:
            raise ToolError("That is no drop-down list. Click it, and then the option.")
        if len(values) > 1 and not options["many"]:
            raise ToolError("This list takes one option.")
        labels, codes = [*map(clipped, options["labels"])], options["values"]
        places = [
            codes.index(value)
            if value in codes and value not in labels
            else labels.index(choose("option", value, labels))
            for value in values
        ]
        await field.select_option(index=places)

    async def read_title(self) -> None:
        self.title = clipped(await self.page.title())

    async def spans(self) -> Spans:
        """The latest snapshot."""
        return self._spans or await self._snapshot()

    async def describe(self) -> list[str]:
        spans = await self._snapshot()
        await self.read_title()
        lines = [f"URL: {self.url}", f"Title: {self.title}"]
        if self._status >= 400:
            lines.append(f"HTTP status: {self._status}")
        if self.chooser:
            lines.append("A file chooser is open. Give it files with browser_file_upload.")
        return [*lines, spans.show(0)]

    async def find(self, element: str, ref: str) -> Locator:
        """A page may still be drawing the element, above all in a replay, which does not pause."""
        if _REF.fullmatch(ref := ref.strip()):
            locator = self.page.locator(f"aria-ref={ref}")
            for look in range(_LOOKS):
                if await _exists(locator):
                    return locator
                if look and not _is_yet_to_come(ref, await self.spans()):
                    break
                await asyncio.sleep(_PAUSE_SECONDS if look else 0)
                await self._snapshot()
        raise ToolError(
            f"The page has no {element[:100]!r} with the ref {ref[:50]!r}. Call browser_snapshot, "
            "and give what follows `ref=`, such as e12."
        )

    async def find_if_named(self, element: str | None, ref: str | None) -> Locator | None:
        if element and not ref:
            raise ToolError("Give the element's ref too.")
        return await self.find(element or "element", ref) if ref else None

    async def _snapshot(self) -> Spans:
        # Playwright would wait for ever on a frame that has no document.
        for frame in (frame for frame in self.page.frames if not frame.url):
            with suppress(Error):
                await (await frame.frame_element()).evaluate(_FILL_FRAME)
        self._spans = Spans(await self.page.aria_snapshot(mode="ai", timeout=0))
        return self._spans

    def _note(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.frame is self.page.main_frame:
            self._status, self.chooser, self._spans = response.status, None, None


def _is_yet_to_come(ref: str, spans: Spans) -> bool:
    """A document numbers its elements as they appear, after a prefix of its own."""
    prefix, _, number = ref.partition("e")
    given = re.findall(rf"\[ref={prefix}e(\d{{1,9}})\]", "".join(spans.lines))
    return bool(given) and int(number) > max(map(int, given))


async def _exists(locator: Locator) -> bool:
    try:
        return await locator.count() > 0
    except Error:
        # The frame that the ref names is gone.
        return False
