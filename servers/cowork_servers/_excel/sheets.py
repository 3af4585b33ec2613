"""Tools that create workbooks and manage their sheets."""

import re

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel import package
from cowork_servers._excel.book import Book, require_xlsx
from cowork_servers._excel.dependents import rewrite_workbook
from cowork_servers._excel.internals import retitle
from cowork_servers._excel.product import excel
from cowork_servers._excel.tables import forget_table
from cowork_servers._excel.text import is_taken, storable
from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._kit.office import repeatable

LONGEST_TITLE = 31
_FORBIDDEN = re.compile(r"[\[\]:*?/\\\t\n\r]|^'|'$|^\s*$")


@excel.tool(Effect.ADDS)
def create_workbook(context: Context, filepath: str) -> str:
    """Create a new .xlsx file with one empty sheet, "Sheet1". Never overwrites a file."""
    require_xlsx(name := context.workspace.name(filepath))
    if context.workspace.exists(filepath):
        raise ToolError(f"{name} already exists. Edit it, or choose another name.")
    workbook = Workbook()
    workbook.worksheets[0].title = "Sheet1"
    workbook.properties.creator = context.actor
    workbook.properties.created = None  # Not the host's time.
    context.workspace.write(name, repeatable(package.dump(name, workbook, context.now)))
    return f"Created {name} with the sheet Sheet1."


@excel.tool(Effect.ADDS)
def create_worksheet(context: Context, filepath: str, sheet_name: str) -> str:
    """Add an empty sheet at the end of a workbook."""
    book = Book(context, filepath)
    return book.save(f"Created the sheet {add_sheet(book, sheet_name).title}.")


@excel.tool(Effect.CHANGES)
def rename_worksheet(context: Context, filepath: str, old_name: str, new_name: str) -> str:
    """Rename a sheet. Formulas and charts that refer to it follow."""
    book = Book(context, filepath)
    old = book.title(old_name)
    require_new_title(new_name, [title for title in book.workbook.sheetnames if title != old])
    retitle(book.workbook[old], new_name)
    rewrite_workbook(book.workbook, lambda _, each: each.with_sheet_renamed(old, new_name))
    return book.save(f"Renamed {old} to {new_name}.")


@excel.tool(Effect.CHANGES)
def delete_worksheet(context: Context, filepath: str, sheet_name: str) -> str:
    """Delete a sheet. References to it become #REF!."""
    book = Book(context, filepath)
    workbook, title = book.workbook, book.title(sheet_name)
    sheet, active = workbook[title], workbook.active
    visible = [s for s in workbook.worksheets if s is not sheet and s.sheet_state == "visible"]
    if not visible:
        raise ToolError(f"{title} is the only visible sheet. Create another before deleting it.")
    workbook.remove(sheet)
    workbook.active = next((each for each in visible if each is active), visible[0])
    for table in sheet.tables.values() if isinstance(sheet, Worksheet) else ():
        forget_table(workbook, table)
    rewrite_workbook(workbook, lambda _, each: None if each.is_on(title) else each)
    return book.save(f"Deleted the sheet {title}.")


def add_sheet(book: Book, title: str) -> Worksheet:
    require_new_title(title, book.workbook.sheetnames)
    sheet: Worksheet = book.workbook.create_sheet(title)
    return sheet


def require_new_title(title: str, taken: list[str]) -> None:
    if _FORBIDDEN.search(storable(title, "A sheet's name", LONGEST_TITLE)):
        raise ToolError(
            "A sheet's name cannot be blank, hold a line break or any of [ ] : * ? / \\, "
            "or start or end with an apostrophe."
        )
    if is_taken(title, taken):
        raise ToolError(f"There is already a sheet {title!r}. Use it, or choose another name.")
