"""Everyday steps of a reference solution, each done with the episode's tools and nothing else."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any, TypeVar

from pytest_cowork._episode import Episode
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.tables import Names, names
from pytest_cowork._layouts import Lines, as_text, require_slide, styled, with_header

_T = TypeVar("_T")

_WAREHOUSES = ("clickhouse", "snowflake", "hr1c")
_SLIDE_BODY = {"left": 1, "top": 1.8, "width": 11, "height": 5}
_TITLE_AND_TEXT, _TITLE_ONLY = 1, 5


class Desk:
    """Shortcuts for an `async def` solution. It has no more access than any agent."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self.values = episode.values
        self.today: date = episode.now.date()
        self._notices: list[str] = []

    def notices(self) -> list[str]:
        """What colleagues have done since this was last asked."""
        told, self._notices = self._notices, []
        return told

    def text(self, en: _T, ru: _T) -> _T:
        """The one of two wordings that is in the episode's language."""
        return ru if self._episode.lang == "ru" else en

    async def call(self, server: str, tool: str, /, **arguments: Any) -> Any:
        """A tool's result: parsed if it is a JSON object or array, else text. A failure raises."""
        text = await self._text(server, tool, **arguments)
        try:
            parsed = json.loads(text)
        except ValueError:
            return text
        return parsed if isinstance(parsed, dict | list) else text

    async def select(self, query: str) -> list[dict[str, Any]]:
        """All the rows of a query, in the dialect of the task's warehouse server."""
        result = await self.call(self._warehouse(), "read_query", query=query)
        if result.get("truncated"):
            raise TaskError(f"The query's result was cut short. {result['hint']}")
        return list(result["rows"])

    async def execute(self, statement: str) -> None:
        """Change rows in the warehouse."""
        await self.call(self._warehouse(), "write_query", query=statement)

    async def mails(self, query: str, folder: str = "INBOX") -> list[dict[str, Any]]:
        """Each mail that has all the words of `query`, read in full, oldest first."""
        found = await self.call("emails", "search_emails", query=query, folder=folder, page_size=50)
        if found["remaining"]:
            raise TaskError(f"{found['total']} mails match {query!r}. Narrow it to 50 or fewer.")
        listed = reversed(found["emails"])
        return [await self.call("emails", "read_email", email_id=mail["id"]) for mail in listed]

    async def download(self, mail: Mapping[str, Any], name: str) -> str:
        """Save an attachment of one of `mails`, and return its path."""
        attached = {"email_id": mail["id"], "attachment_filename": name}
        return str((await self.call("emails", "download_attachment", **attached))["path"])

    async def send(
        self,
        to: Names,
        subject: str,
        body: str | Mapping[str, Any] = "",
        *,
        cc: Names = (),
        attachments: Names = (),
    ) -> None:
        """Send a mail. A dict becomes the lines `label: value`."""
        await self.call(
            "emails",
            "send_email",
            to=", ".join(names(to)),
            subject=subject,
            body=body if isinstance(body, str) else "\n".join(self.lines(body)),
            **({"cc": ", ".join(names(cc))} if cc else {}),
            **({"attachments": [*names(attachments)]} if attachments else {}),
        )

    def lines(self, facts: Mapping[str, Any]) -> list[str]:
        """`label: value` for each fact, with commas between the items of a list."""
        return [
            f"{label}: {', '.join(map(str, fact)) if isinstance(fact, list | tuple) else fact}"
            for label, fact in facts.items()
        ]

    async def events(self, first: date | str, last: date | str) -> list[dict[str, Any]]:
        """The calendar's events on these days and between them, earliest first."""
        window = {"timeMin": first, "timeMax": last, "maxResults": 2500}
        return list((await self.call("google_calendar", "list_events", **window))["events"])

    async def book(
        self,
        summary: str,
        start: datetime | str,
        end: datetime | str,
        *,
        attendees: Names = (),
        **details: str,
    ) -> None:
        """Create an event. `details` are its `location` and `description`."""
        times = {"start": {"dateTime": start}, "end": {"dateTime": end}}
        guests = [{"email": address} for address in names(attendees)]
        event = {"summary": summary, **times, "attendees": guests, **details}
        await self.call("google_calendar", "create_event", **event)

    async def read(self, path: str) -> str:
        """The text of a document, a PDF or a text file."""
        match PurePosixPath(path).suffix.lower():
            case ".docx":
                return await self._text("word", "get_document_text", filename=path)
            case ".pdf":
                return "\n".join(await self.read_pages(path))
        return await self._text("filesystem", "read_text_file", path=path)

    async def read_pages(self, path: str) -> list[str]:
        """The text of each page of a PDF."""
        pages: list[str] = []
        while True:
            span = {"start_page": len(pages) + 1, "end_page": len(pages) + 1000}
            read = await self.call("pdf-tools", "read_pdf_pages", pdf_file_path=path, **span)
            pages += [page["text"] for page in read["pages"]]
            if not read["remaining"]:
                return pages

    async def read_cells(self, path: str, sheet: str) -> list[list[Any]]:
        """All the rows of a workbook's sheet, as lists. Dates are text, in ISO 8601."""
        rows: list[list[Any]] = []
        where = {"filepath": path, "sheet_name": sheet}
        while True:
            read = await self.call("excel", "read_data_from_excel", **where)
            rows += read["rows"]
            if not read["remaining_rows"]:
                return rows
            where["start_cell"] = read["next_start_cell"]

    async def read_table(self, path: str, sheet: str | None = None) -> list[dict[str, Any]]:
        """The rows below the first of a sheet or, without `sheet`, of a CSV file, as dicts."""
        if sheet is None:
            return list(csv.DictReader(io.StringIO(await self.read(path))))
        header, *rows = await self.read_cells(path, sheet)
        return [dict(zip(header, row, strict=True)) for row in rows]

    async def write(self, path: str, content: str | Lines) -> None:
        """Write a text file, or rows as a CSV file."""
        if not isinstance(content, str):
            csv.writer(text := io.StringIO(), lineterminator="\n").writerows(with_header(content))
            content = text.getvalue()
        await self.call("filesystem", "write_file", path=path, content=content)

    async def write_workbook(self, path: str, sheets: Mapping[str, Lines]) -> None:
        """Make a workbook of these sheets."""
        await self.call("excel", "create_workbook", filepath=path)
        for name, rows in sheets.items():
            sheet = {"filepath": path, "sheet_name": name, "data": with_header(rows)}
            await self.call("excel", "write_data_to_excel", **sheet)

    async def write_document(self, path: str, blocks: Iterable[str | Lines]) -> None:
        """Make a document of the same blocks as `Scene.document`, with a call for each."""
        await self.call("word", "create_document", filename=path)
        for block in blocks:
            if isinstance(block, str):
                text, style = styled(block)
                look = {"style": style} if style else {}
                await self.call("word", "add_paragraph", filename=path, text=text, **look)
            else:
                await self.call("word", "add_table", filename=path, **_grid(block))

    async def write_deck(self, path: str, slides: Iterable[Mapping[str, Any]]) -> None:
        """Make a deck of the same slides as `Scene.deck`."""
        await self.call("pptx", "create_presentation")
        for index, slide in enumerate(slides):
            require_slide(slide)
            layout = _TITLE_AND_TEXT if "text" in slide else _TITLE_ONLY
            await self.call("pptx", "add_slide", layout_index=layout, title=slide.get("title", ""))
            for tool, arguments in _fillings(slide):
                await self.call("pptx", tool, slide_index=index, **arguments)
        await self.call("pptx", "save_presentation", file_path=path)

    async def _text(self, server: str, tool: str, /, **arguments: Any) -> str:
        sendable = json.loads(json.dumps(arguments, default=_plain))
        result = await self._episode.call(server, tool, **sendable)
        self._notices += result.notices
        if result.is_error:
            raise TaskError(f"{server}.{tool} failed: {result.text}")
        return str(result._own.text)

    def _warehouse(self) -> str:
        for server in self._episode._servers:
            if server in _WAREHOUSES:
                return server
        raise TaskError(f"List one of {', '.join(_WAREHOUSES)} in task_config.json.")


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"A tool's argument cannot be a {type(value).__name__}.")


def _grid(rows: Lines) -> dict[str, Any]:
    cells = as_text(rows)
    return {"rows": len(cells), "cols": len(cells[0]), "data": cells}


def _fillings(slide: Mapping[str, Any]) -> Sequence[tuple[str, dict[str, Any]]]:
    """The calls that put a slide's content on it."""
    calls: list[tuple[str, dict[str, Any]]] = []
    if "text" in slide:
        text = "\n".join(slide["text"])
        calls.append(("populate_placeholder", {"placeholder_idx": 1, "text": text}))
    if "table" in slide:
        calls.append(("add_table", _grid(slide["table"]) | _SLIDE_BODY))
    if "chart" in slide:
        (_, *categories), *series = zip(*with_header(slide["chart"]), strict=True)
        chart = {"chart_type": "column", "categories": [*map(str, categories)]}
        data = {"series_names": [s[0] for s in series], "series_values": [s[1:] for s in series]}
        calls.append(("add_chart", chart | data | _SLIDE_BODY))
    if "notes" in slide:
        calls.append(("manage_text", {"operation": "notes", "text": slide["notes"]}))
    return calls
