"""One GET and its redirects, over connections that the episode's site hands out."""

import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse
from string import punctuation
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

from cowork_servers._fetch.rendering import render
from cowork_servers._kit import Context, ToolError, to_json
from cowork_servers._web import Network

LARGEST_PAGE = 8 * 2**20
_MOST_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_SECONDS = 30
_META_CHARSET = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_HTML_TYPES = ("text/html", "application/xhtml+xml")


@dataclass(frozen=True)
class Page:
    url: str
    """Where it was found, after any redirects."""
    text: str
    is_html: bool


def download(context: Context, url: str, headers: Mapping[str, object] | None) -> Page:
    network, url = context.once(Network), url.strip()
    sent = {k: v if isinstance(v, str) else to_json(v) for k, v in (headers or {}).items()}
    for _ in range(_MOST_REDIRECTS + 1):
        response, content = _get(network, url, sent)
        if response.status not in _REDIRECTS or "Location" not in response.headers:
            return _page(url, response, content)
        try:
            url = urljoin(url, response.headers["Location"])
        except ValueError:
            raise ToolError(f"{url} redirects to something that is no address.") from None
    raise ToolError(f"{url} redirects more than {_MOST_REDIRECTS} times.")


def _get(network: Network, url: str, headers: Mapping[str, str]) -> tuple[HTTPResponse, bytes]:
    port, parts = network.require(url), urlsplit(url)
    target = quote(urlunsplit(("", "", parts.path or "/", parts.query, "")), punctuation)
    with closing(HTTPConnection("localhost", port)) as connection:
        # It would otherwise connect to the host's port when it has no socket.
        connection.auto_open = 0
        try:
            connection.sock = network.site.connect(port)
            connection.sock.settimeout(_SECONDS)
            connection.request("GET", target, headers=headers)
            with connection.getresponse() as response:
                return response, response.read(LARGEST_PAGE + 1)
        except ValueError as error:
            raise ToolError(f"The headers cannot be sent: {str(error)[:200]}") from None
        except (HTTPException, OSError) as error:
            raise ToolError(f"{url[:200]} gave no answer ({type(error).__name__}).") from None


def _page(url: str, response: HTTPResponse, content: bytes) -> Page:
    kind = response.headers.get_content_type()
    if len(content) > LARGEST_PAGE:
        raise ToolError(f"{url} has over {LARGEST_PAGE:,} bytes. Download it in another way.")
    page = Page(url, _decoded(content, response.headers.get_content_charset()), kind in _HTML_TYPES)
    if response.status >= 400:
        said = render(page.text, url, markdown=False) if page.is_html else page.text
        raise ToolError(f"{url[:200]} answers {response.status} {response.reason}. {said[:500]}")
    if "\0" in page.text or kind == "application/pdf":
        raise ToolError(f"{url} is not text but {kind}. Download it with a browser or with code.")
    return page


def _decoded(content: bytes, charset: str | None) -> str:
    if not charset and (declared := _META_CHARSET.search(content[:2048])):
        charset = declared[1].decode()
    try:
        return content.decode(charset or "utf-8", errors="replace").removeprefix("\ufeff")
    except LookupError:
        return content.decode(errors="replace")
