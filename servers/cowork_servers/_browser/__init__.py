"""The `playwright_with_chunk` server: a Chromium of the episode's own, on the task's pages.

The tools can be listed without Playwright. Only `chromium`, `session` and `tab` import it, and
the first call loads them.
"""

from cowork_servers._browser import acting, navigating, reading  # noqa: F401
from cowork_servers._browser.product import browser as playwright_with_chunk
from cowork_servers._browser.program import lack

__all__ = ["lack", "playwright_with_chunk"]
