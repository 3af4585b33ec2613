"""All that an episode left behind, as the checks see it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, TypeVar

from cowork_db import Change, Row, net_changes
from cowork_servers._kit import ToolError
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.prose import Known
from pytest_cowork._grading.text import squash

_T = TypeVar("_T")

# Columns that tools change in passing, and that nobody would call a change.
_INCIDENTAL = {
    "email.messages": {"is_read"},
    "email.drafts": {"updated_at"},
    "gcal.events": {"updated"},
    "gsheet.spreadsheets": {"updated_at"},
    "gsheet.sheets": {"index", "row_count", "column_count", "looks"},
    "gsheet.cells": {"cell_format"},
    "gsheet.permissions": {"notified"},
    "gform.questions": {"position"},
    "gform.forms": {"revision_id", "updated_at"},
    "teamly.pages": {"updated_at"},
    "notion.pages": {"last_edited_time", "last_edited_by"},
    "notion.blocks": {"last_edited_time", "last_edited_by"},
    "notion.databases": {"last_edited_time"},
    "arxiv.papers": {"is_downloaded"},
    "wc.orders": {"date_modified"},
    "wc.product_variations": {"date_modified"},
    # These counts follow the orders, which are graded themselves, and no tool sets them.
    "wc.products": {"date_modified", "total_sales"},
    "wc.customers": {"date_modified", "orders_count", "total_spent"},
    "wc.coupons": {"date_modified", "usage_count"},
}
# Columns that differ when a row is deleted and then made again just as it was.
_REISSUED = {
    "gcal.events": {"id", "created", "creator", "html_link", "start_timezone", "end_timezone"},
    "gsheet.cells": {"id"},
}


@dataclass(frozen=True)
class Start:
    """How things stood before the agent began."""

    now: datetime
    prompt: str
    files: Mapping[str, bytes]
    owner: str
    """The address of the mailbox and the calendar that the agent works with."""
    folders: Mapping[int, str]
    """The mailbox's folders by id."""
    colleagues: frozenset[str] = frozenset()
    """The addresses of those who work alongside, and may be written to."""


class Evidence:
    """What a check that is a plain function is given."""

    def __init__(self, start: Start, known: Known, answer: Answer) -> None:
        self._start, self._known, self._files, self._log = start, known, answer.files, answer.log
        self._undone = answer.undone
        self._accepted: set[int] = set()
        self._accepted_files: dict[str, set[str | None]] = {}
        self._substitutes: dict[str, bytes] = {}
        self._file_checks: Sequence[Any] = ()
        self.reply = answer.reply or ""
        """The agent's final reply. Empty if it gave none."""
        self.changes: Sequence[Change] = material(net_changes(answer.log))
        """How the database differs from the start."""

    def read(self, path: str) -> bytes:
        """A file of the workspace, whatever the letter case of its name.

        If it is missing, too large or outside the workspace, the check fails with that reason.
        """
        return self._substitutes.get(path) or self._files.read(self._locate(path))

    def accept(self, *changed: Change | str) -> None:
        """Say that these changes, or the input files at these paths, are no collateral damage."""
        for each in changed:
            if isinstance(each, str):
                self._accept_file(each, None)
            else:
                self._accepted.add(id(each))

    def _accept_file(self, path: str, sheet: str | None) -> None:
        self._accepted_files.setdefault(file_identity(path), set()).add(sheet and squash(sheet))

    def _parse(self, path: str, parser: Callable[[str, bytes, datetime], _T]) -> _T:
        parsed: _T = _parsed(parser, path, self.read(path), self._start.now)
        return parsed

    def _locate(self, path: str) -> str:
        if self._files.exists(path):
            return path
        alike = [name for name in self._files.names() if file_identity(name) == file_identity(path)]
        if len(alike) > 1:
            raise ToolError(f"{path} could be any of {', '.join(alike)}.")
        return alike[0] if alike else path


@lru_cache(maxsize=8)
def _parsed(parser: Callable[..., Any], path: str, data: bytes, now: datetime) -> Any:
    """A file is parsed once, however many checks look at it, or answers share it."""
    return parser(path, data, now)


def file_identity(path: str) -> str:
    return squash(str(PurePosixPath(path)))


def altered(change: Change) -> list[str]:
    """The columns that an update changed, less the incidental ones."""
    before, after = change.before or {}, change.after or {}
    columns = (column for column in after if column not in _INCIDENTAL.get(change.table, ()))
    return [column for column in columns if before.get(column) != after[column]]


def material(changes: list[Change]) -> list[Change]:
    """Without what changed only in passing, or was deleted and made again as it was."""
    kept = [change for change in changes if change.kind != "update" or altered(change)]
    kept = [change for change in kept if not _is_blank_cell(change)]
    gone: dict[str, list[Change]] = defaultdict(list)
    for change in kept:
        if change.table in _REISSUED and change.kind == "delete":
            gone[_essence(change.table, change.before)].append(change)
    undone = set()
    for change in kept:
        remade = change.table in _REISSUED and change.kind == "insert"
        if remade and (old := gone[_essence(change.table, change.after)]):
            undone |= {id(change), id(old.pop())}
    return [change for change in kept if id(change) not in undone]


def _is_blank_cell(change: Change) -> bool:
    """An online cell keeps its row when it is cleared, and gets one when it is only formatted."""
    rows = filter(None, (change.before, change.after))
    return change.table == "gsheet.cells" and not any(r["value"] or r["formula"] for r in rows)


def _essence(table: str, row: Row | None) -> str:
    ignored = _REISSUED[table] | _INCIDENTAL[table]
    return repr([table, *sorted(item for item in (row or {}).items() if item[0] not in ignored)])
