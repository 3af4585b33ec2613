"""An episode's browser: its tabs, and the waiting that every action needs."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import TypeVar

from playwright.async_api import Browser, BrowserContext, Dialog, Error, Page

from cowork_servers._browser import chromium
from cowork_servers._browser.tab import Tab
from cowork_servers._browser.text import clipped
from cowork_servers._browser.traffic import Traffic
from cowork_servers._kit import Context, ToolError
from cowork_servers._web import Network

_T = TypeVar("_T")

MOST_TABS = 20
HUNG_SECONDS = 45.0
_ACTION_SECONDS, _NAVIGATION_SECONDS = 10, 30
_QUIET_SECONDS, _SETTLE_SECONDS = 0.05, 5
_OBSTACLE = re.compile(r"element is not \w+|[^\n]*intercepts pointer events|did not find some \w+")


class Session:
    """One per episode: get it with `context.once(Session)`. Chromium starts when it is needed."""

    def __init__(self, context: Context) -> None:
        self._context, self._network = context, context.once(Network)
        self._running = AsyncExitStack()
        self._launch: asyncio.Task[Browser] | None = None
        self._browser: Browser | None = None
        self._pages: BrowserContext | None = None
        self._dialogs: list[Dialog] = []
        self._interrupted = asyncio.Event()
        self.traffic = Traffic()
        self.tabs: list[Tab] = []
        self.current: Tab | None = None

    async def browser(self) -> Browser:
        if self._launch is None:
            # A task of its own, so that a cancelled call leaves no half-started process behind.
            launching = self._running.enter_async_context(chromium.launch(self._network.site))
            self._launch = asyncio.create_task(launching)
            self._context.closing.push_async_callback(self._stop, self._launch)
        self._browser = await asyncio.shield(self._launch)
        return self._browser

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Playwright's errors are the caller's while Chromium lives."""
        try:
            yield
        except Error as error:
            if self._browser and self._browser.is_connected():
                raise ToolError(_explained(error)) from None
            self._context.outages.append(error)
            raise ToolError("The browser has failed, through no fault of yours.") from error

    async def new_tab(self) -> Tab:
        self._require_no_dialog()
        if len(self.tabs) >= MOST_TABS:
            raise ToolError(f"{MOST_TABS} tabs are open. Close one first.")
        page = await (self._pages or await self._open()).new_page()
        self.current = next(tab for tab in self.tabs if tab.page is page)
        return self.current

    def tab_at(self, index: int) -> Tab:
        if index >= len(self.tabs):
            raise ToolError(f"There is no tab {index}. {len(self.tabs)} are open, counted from 0.")
        return self.tabs[index]

    async def titled_tabs(self) -> list[Tab]:
        """A tab that cannot answer now keeps the title that it last had."""
        for tab in [] if self._dialogs else self.tabs:
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(tab.read_title(), _SETTLE_SECONDS)
        return self.tabs

    async def close(self) -> None:
        """Close every tab, and forget cookies and all else that pages have stored."""
        pages, self._pages = self._pages, None
        if pages:
            await pages.close()
        self.traffic, self.tabs, self.current, self._dialogs = Traffic(), [], None, []

    async def act(self, action: Callable[[Tab], Awaitable[object]]) -> str:
        await self.ask(action)
        return await self.describe()

    async def describe(self) -> str:
        """The current tab, once it has come to rest."""
        if self._dialogs:
            return self._dialog_notice()
        return await self.ask(self._description) if self.current else "No tab is open."

    async def ask(self, question: Callable[[Tab], Awaitable[_T]]) -> _T | str:
        """A dialog stops its page's script, and with it whatever was asked of the page."""
        self._require_no_dialog()
        tab = self.current or await self.new_tab()
        self._interrupted.clear()
        work = asyncio.ensure_future(question(tab))
        interruption = asyncio.create_task(self._interrupted.wait())
        try:
            either = {work, interruption}
            done, _ = await asyncio.wait(
                either, timeout=HUNG_SECONDS, return_when="FIRST_COMPLETED"
            )
        finally:
            work.cancel()
            interruption.cancel()
        if work in done:
            return work.result()
        if done:
            return self._dialog_notice()
        await tab.page.close()
        raise ToolError(f"The page gave no answer in {HUNG_SECONDS:g} seconds, so it was closed.")

    async def answer_dialog(self, accept: bool, text: str | None) -> None:
        if not self._dialogs:
            raise ToolError("No dialog is open.")
        dialog = self._dialogs.pop(0)
        answer = dialog.default_value if text is None else text
        await (dialog.accept(answer) if accept else dialog.dismiss())

    async def settle(self, tab: Tab) -> list[str]:
        """Wait until no request is under way and none follows. Returns word of any downloads."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                while not await self._is_quiet(tab):
                    pass
        self.traffic.stop_waiting()
        return await self.traffic.save_downloads(self._context.workspace)

    async def _is_quiet(self, tab: Tab) -> bool:
        before = (self.traffic.busy, self.traffic.requests.total)
        await asyncio.sleep(_QUIET_SECONDS)
        with suppress(Error):
            # Once the page has answered, all that it began earlier has been reported.
            loaded = await tab.page.evaluate("document.readyState") != "loading"
            return loaded and before == (False, self.traffic.requests.total)
        return tab.page.is_closed()

    async def _description(self, tab: Tab) -> str:
        lines = await self.settle(tab)
        if self.current is None:
            return "\n".join([*lines, "No tab is open."])
        if len(self.tabs) > 1:
            lines.append(f"Tab: {self.tabs.index(self.current)} of 0-{len(self.tabs) - 1}")
        return "\n".join([*lines, *await self.current.describe()])

    async def _open(self) -> BrowserContext:
        now = self._context.now
        pages = await (await self.browser()).new_context(
            locale="en-US", timezone_id=str(now.tzinfo), service_workers="block"
        )
        pages.set_default_timeout(_ACTION_SECONDS * 1000)
        pages.set_default_navigation_timeout(_NAVIGATION_SECONDS * 1000)
        pages.on("page", self._adopt)
        pages.on("page", self._close_surplus)
        pages.on("dialog", self._interrupt)
        self.traffic.watch(pages)
        await pages.clock.set_system_time(now)
        self._pages = pages
        return pages

    def _adopt(self, page: Page) -> None:
        if len(self.tabs) < MOST_TABS:
            self.tabs.append(tab := Tab(page))
            page.on("close", lambda _: self._drop(tab))
            page.on("crash", lambda _: self._drop(tab))

    async def _close_surplus(self, page: Page) -> None:
        if all(tab.page is not page for tab in self.tabs):
            with suppress(Error):
                await page.close()

    def _drop(self, tab: Tab) -> None:
        self.tabs = [each for each in self.tabs if each is not tab]
        self._dialogs = [each for each in self._dialogs if each.page is not tab.page]
        if self.current is tab:
            self.current = self.tabs[-1] if self.tabs else None

    def _interrupt(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)
        self._interrupted.set()

    def _require_no_dialog(self) -> None:
        if self._dialogs:
            raise ToolError(self._dialog_notice())

    def _dialog_notice(self) -> str:
        shown = "".join(f" ({each.type}): {clipped(each.message)!r}" for each in self._dialogs[:1])
        return f"A dialog is open{shown}. Answer it with browser_handle_dialog."

    async def _stop(self, launch: asyncio.Task[Browser]) -> None:
        await asyncio.wait([launch])
        await self._running.aclose()


def _explained(error: Error) -> str:
    """Without Playwright's log of attempts, except for what was in the way."""
    headline, _, log = error.message.partition("Call log:")
    said = re.sub(r"^\w+\.\w+: ", "", headline.partition("\n    at ")[0].strip())
    obstacles = [f"The last obstacle: {each.strip(' -')}." for each in _OBSTACLE.findall(log)]
    return " ".join(map(clipped, [said, *obstacles[-1:]]))
