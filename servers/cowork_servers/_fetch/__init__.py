"""The `fetch` server: a page of the task's site as it is sent, with no script run."""

import json
from typing import Any

from cowork_servers._fetch.download import download
from cowork_servers._fetch.rendering import render
from cowork_servers._kit import Context, Effect, Product, ToolError

fetch = Product("fetch")

_Headers = dict[str, Any] | None


@fetch.tool(Effect.READS)
def fetch_html(context: Context, url: str, headers: _Headers = None) -> str:
    """Get a web page's source, or a text file. `headers` are sent with the request."""
    return download(context, url, headers).text


@fetch.tool(Effect.READS)
def fetch_markdown(context: Context, url: str, headers: _Headers = None) -> str:
    """Get a web page as Markdown, with its links and tables. Scripts are not run."""
    page = download(context, url, headers)
    return render(page.text, page.url, markdown=True) if page.is_html else page.text


@fetch.tool(Effect.READS)
def fetch_txt(context: Context, url: str, headers: _Headers = None) -> str:
    """Get a web page as plain text, without its links. Scripts are not run."""
    page = download(context, url, headers)
    return render(page.text, page.url, markdown=False) if page.is_html else page.text


@fetch.tool(Effect.READS)
def fetch_json(context: Context, url: str, headers: _Headers = None) -> str:
    """Get a JSON document from the web."""
    page = download(context, url, headers)
    try:
        data = json.loads(page.text)
    except (ValueError, RecursionError) as error:
        raise ToolError(f"{page.url} is not JSON ({error}). Read it with fetch_txt.") from None
    # Half of a surrogate pair stays escaped, as it came.
    return json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace").decode()
