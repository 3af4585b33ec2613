"""Agents' files in a report: stored under names that no browser runs, and previewed as text."""

import hashlib
import itertools
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import docx
import openpyxl
from docx.table import Table
from openpyxl.utils import get_column_letter

from cowork_servers._kit import ToolError
from cowork_servers._kit.office import opening
from pytest_cowork._report.allowance import MAX_TEXT, block, line, within
from pytest_cowork._report.markup import Content, Html, fold, remark, table, tag
from pytest_cowork._report.output import save
from pytest_cowork._report.saved import STREAMS, SavedEpisode, Unreadable

MAX_PREVIEWS = 50
MAX_SHEETS, MAX_ROWS, MAX_COLUMNS = 5, 40, 20

_PICTURES = frozenset({".gif", ".jpeg", ".jpg", ".png", ".webp"})
_INERT = _PICTURES | {".csv", ".docx", ".pdf", ".pptx", ".txt", ".xlsx", ".zip"}


class Attachments:
    """`files/<hash>/<name>`, so that what many episodes share is stored once."""

    def __init__(self, report: Path, root: str) -> None:
        """`root` leads from an episode's page to the report's folder."""
        self._report, self._root = report, root

    def store(self, name: str, data: bytes) -> str:
        """Returns the file's address. A browser goes by the suffix, so no other one is kept."""
        name = re.sub(r"[^\w.-]+", "_", PurePosixPath(name).name)[-60:].lstrip(".") or "file"
        if _suffix(name) not in _INERT:
            name += ".bin" if _as_text(data) is None else ".txt"
        place = f"files/{hashlib.sha256(data).hexdigest()[:20]}/{name}"
        if not (self._report / place).exists():
            save(self._report / place, data)
        return self._root + quote(place)

    def listing(self, episode: SavedEpisode) -> Content:
        names = list(episode.files())
        previewed = {*names[:MAX_PREVIEWS], *STREAMS}
        files, rest = within(names, lambda n: self._entry(episode, n, n in previewed), "files")
        return tag("ul", files, class_="files") if files else remark("No files."), rest

    def _entry(self, episode: SavedEpisode, name: str, previewed: bool) -> Html:
        title = tag("code", line(name))
        try:
            data = episode.read(name)
        except Unreadable as error:
            return tag("li", title, remark(str(error)))
        address = self.store(name, data)
        size = tag("span", f"{len(data):,} bytes", class_="remark")
        preview = _preview(name, data, address) if previewed else None
        link = tag("a", title, href=address, download="")
        return tag("li", link, " ", size, fold("Preview", preview) if preview else None)


def _preview(name: str, data: bytes, address: str) -> Content:
    suffix = _suffix(name)
    if suffix in _PICTURES:
        return tag("img", src=address, alt=line(name), loading="lazy")
    if reader := {".xlsx": _sheets, ".docx": _paragraphs}.get(suffix):
        try:
            return list(reader(data))
        except ToolError:
            return remark("The file is damaged, or too large to preview.")
    text = _as_text(data)
    return block(text) if text else None


def _sheets(data: bytes) -> Iterator[Content]:
    with opening("", data, "workbook") as file, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True)
        with closing(book):
            for sheet in book.worksheets[:MAX_SHEETS]:
                # The size that a sheet states may be wrong.
                sheet.reset_dimensions()
                rows = itertools.islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
                yield _sheet(line(sheet.title), [list(row[: MAX_COLUMNS + 1]) for row in rows])
            if len(book.worksheets) > MAX_SHEETS:
                yield remark(f"Only the first {MAX_SHEETS} sheets are shown.")


def _sheet(title: str, rows: list[list[object]]) -> Content:
    width = max(map(len, rows), default=0)
    if not width:
        return tag("h4", title), remark("Empty.")
    columns = range(min(width, MAX_COLUMNS))
    body = (
        tag("tr", tag("th", number, scope="row"), (_cell(cells, at) for at in columns))
        for number, cells in enumerate(rows[:MAX_ROWS], 1)
    )
    cut = len(rows) > MAX_ROWS or width > MAX_COLUMNS
    return (
        tag("h4", title),
        table(title, ["", *(get_column_letter(at + 1) for at in columns)], body, "grid"),
        remark(f"Only {MAX_ROWS} rows and {MAX_COLUMNS} columns are shown.") if cut else None,
    )


def _cell(cells: list[object], at: int) -> Html:
    return tag("td", line(str(cells[at]), 80) if at < len(cells) and cells[at] is not None else "")


def _paragraphs(data: bytes) -> Iterator[Content]:
    text = ""
    with opening("", data, "document") as file:
        for part in docx.Document(file).iter_inner_content():
            if isinstance(part, Table):
                # By element: python-docx repeats a cell for each column that it claims to span.
                for row in part._tbl.tr_lst:
                    text += " | ".join(p.text for cell in row.tc_lst for p in cell.p_lst) + "\n"
            else:
                text += f"{part.text}\n"
            if len(text) > MAX_TEXT:
                break
    yield block(text, "prose")


def _as_text(data: bytes) -> str | None:
    try:
        return None if b"\0" in data else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
