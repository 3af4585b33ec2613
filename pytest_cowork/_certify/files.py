"""Alterations of the files that a solution left, and of those that it was given."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath

from pytest_cowork._certify.alteration import Alteration, Edit, with_file, within
from pytest_cowork._certify.decks import deck_edits
from pytest_cowork._certify.documents import document_edits
from pytest_cowork._certify.grids import Cells, Rows
from pytest_cowork._certify.pdfs import page_edits, pdf_edits
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._certify.workbooks import workbook_edits
from pytest_cowork._grading.answer import Answer, InMemory
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.pdfs import PdfPages
from pytest_cowork._grading.products import SCRATCH_FILES
from pytest_cowork._grading.tables import Table


def file_alterations(answer: Answer, key: Key, downloads: set[bytes]) -> Iterator[Alteration]:
    """`downloads` are the attachments that were in the mailbox: a copy of one is no deliverable."""
    inputs = key.start.files
    for path in answer.files.names():
        data, original = answer.files.read(path), inputs.get(path)
        if original is None and data in downloads:
            continue
        checks = [check for check in key.checks if getattr(check, "_path", None) == path]
        if path in SCRATCH_FILES and not checks:
            continue
        edits = content_edits(path, data, original, checks, key.start.now)
        yield Alteration(path, "the file removed", with_file(answer, path, None))
        if data:
            yield Alteration(path, "the file emptied", with_file(answer, path, b""))
        if data in inputs.values():
            # An input, perhaps moved. Any one change to it must show.
            altered = next((edit for edit in edits if not edit.harmless), None)
            edits = iter([altered or Edit(path, "bytes added", data + b"\0")])
        elif original is not None:
            yield Alteration(path, "left as it was", with_file(answer, path, original))
        else:
            yield _renamed(answer, path)
        for edit in edits:
            edited = with_file(answer, path, edit.data)
            yield Alteration(edit.place, edit.what, edited, edit.harmless)
    for path in inputs.keys() - answer.files.names():
        yield Alteration(path, "the file not removed", with_file(answer, path, inputs[path]))
    yield Alteration("workspace", "a scratch file", with_file(answer, "scratch.tmp", b"1"), True)


def _renamed(answer: Answer, path: str) -> Alteration:
    files = InMemory.copy_of(answer.files)
    files[path.swapcase()] = files.pop(path)
    return Alteration(path, "named in other letter case", replace(answer, files=files), True)


def content_edits(
    path: str, data: bytes, original: bytes | None, checks: Sequence[object], now: datetime
) -> Iterator[Edit]:
    """`checks` are those of this file, and `original` is the input that it replaces, if any."""
    tables = [table for check in checks if (table := getattr(check, "_table", None))]
    suffix = PurePosixPath(path).suffix.lower()
    if suffix == ".xlsx":
        return workbook_edits(path, data, original, tables, now)
    if suffix == ".docx":
        return document_edits(path, data, original, tables)
    if suffix == ".pptx":
        return deck_edits(path, data, original, tables, now)
    if suffix == ".pdf":
        copied = original is not None or any(isinstance(check, PdfPages) for check in checks)
        return page_edits(path, data) if copied else pdf_edits(path, data, tables, now)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return iter([Edit(path, "the second half cut off", data[: len(data) // 2])])
    if suffix in (".csv", ".tsv"):
        return _csv_edits(path, text, tables)
    if suffix == ".json" and (objects := _objects(text)):
        return _json_edits(path, objects, tables)
    return _text_edits(path, text)


def _text_edits(path: str, text: str) -> Iterator[Edit]:
    yield from (Edit(f"{path}/text", *each) for each in damaged_texts(text))
    yield from (
        Edit(f"{path}/text", *each, True) for each in equivalent_texts(text, greeting=False)
    )
    yield Edit(path, "saved on Windows", _windows(text), True)


def _csv_edits(path: str, text: str, tables: Sequence[Table]) -> Iterator[Edit]:
    def written(rows: Rows, separator: str) -> str:
        csv.writer(out := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
        return out.getvalue()

    used = max(",;\t|", key=text.count)
    grid = Cells(list(csv.reader(io.StringIO(text), delimiter=used)), tables)
    for each in (*grid.damage(), *grid.equivalents()):
        place = within(path, each.column)
        yield Edit(place, each.what, written(each.rows, used), each.harmless)
    yield Edit(path, "another separator", written(grid.rows, ";" if used == "," else ","), True)
    yield Edit(path, "saved on Windows", _windows(text), True)


def _json_edits(
    path: str, objects: list[dict[str, object]], tables: Sequence[Table]
) -> Iterator[Edit]:
    header = list(dict.fromkeys(name for each in objects for name in each))
    grid = Cells([header, *([each.get(name) for name in header] for each in objects)], tables)
    for each in (*grid.damage(), *grid.equivalents(layout=False)):
        text = json.dumps([dict(zip(each.rows[0], row, strict=True)) for row in each.rows[1:]])
        yield Edit(within(path, each.column), each.what, text, each.harmless)


def _objects(text: str) -> list[dict[str, object]]:
    """The text as a table: an object or an array of them. Empty if it is anything else."""
    try:
        data = json.loads(text)
    except ValueError:
        return []
    items = data if isinstance(data, list) else [data]
    flat = all(
        isinstance(item, dict) and not any(isinstance(v, dict | list) for v in item.values())
        for item in items
    )
    return items if flat else []


def _windows(text: str) -> bytes:
    return "\r\n".join(text.splitlines()).encode("utf-8-sig")
