"""The tool that takes the requests of Google's `spreadsheets.batchUpdate`."""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, not_found
from cowork_servers._sheets import cell_requests, sheet_requests
from cowork_servers._sheets.book import Book
from cowork_servers._sheets.product import google_sheet

MAX_REQUESTS = 500

_REQUESTS: dict[str, type[sheet_requests.Request]] = {
    "addSheet": sheet_requests.AddSheet,
    "deleteSheet": sheet_requests.DeleteSheet,
    "duplicateSheet": sheet_requests.DuplicateSheet,
    "updateSheetProperties": sheet_requests.UpdateSheetProperties,
    "updateSpreadsheetProperties": sheet_requests.UpdateSpreadsheetProperties,
    "insertDimension": sheet_requests.InsertDimension,
    "deleteDimension": sheet_requests.DeleteDimension,
    "appendDimension": sheet_requests.AppendDimension,
    "updateCells": cell_requests.UpdateCells,
    "appendCells": cell_requests.AppendCells,
    "repeatCell": cell_requests.RepeatCell,
    "sortRange": cell_requests.SortRange,
    "findReplace": cell_requests.FindReplace,
}


@google_sheet.tool(Effect.CHANGES)
def batch_update(
    context: Context,
    spreadsheet_id: str,
    requests: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MAX_REQUESTS)],
) -> dict[str, Any]:
    """Apply requests of the Google Sheets API in order: all of them, or none if one fails.

    These exist: addSheet, deleteSheet, duplicateSheet, updateSheetProperties,
    updateSpreadsheetProperties, insertDimension, deleteDimension, appendDimension, updateCells,
    appendCells, repeatCell, sortRange and findReplace. Take each sheetId from list_sheets.
    Indexes count from 0, and end indexes are exclusive. For example:
    {"deleteDimension": {"range": {"sheetId": 7, "dimension": "ROWS", "startIndex": 1,
    "endIndex": 3}}}
    """
    book, replies = Book(context, spreadsheet_id), []
    for number, request in enumerate(requests):
        try:
            replies.append(_apply(book, request))
        except ToolError as error:
            raise ToolError(f"requests[{number}]: {error} Nothing was changed.") from None
    return book.save({"replies": replies})


def _apply(book: Book, request: Row) -> Row:
    if len(request) != 1:
        raise ToolError('A request has one key, its kind: {"addSheet": {...}}.')
    [(kind, body)] = request.items()
    if kind not in _REQUESTS:
        raise not_found("request", kind, _REQUESTS)
    try:
        reply = _REQUESTS[kind].model_validate(body).apply(book)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, [kind, *e['loc']]))}: {e['msg']}" for e in error.errors()[:5]
        )
        raise ToolError(f"{'; '.join(faults)}.") from None
    return {kind: reply} if reply else {}
