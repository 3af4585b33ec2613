from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from cowork_db import Blueprint, schema_sql

NOW = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))
FOLDERS = "INSERT INTO gsheet.folders VALUES ('top', 'Top', NULL), ('inner', 'Inner', 'top')"
BOLD = {"textFormat": {"bold": True}}


def fill(connection):
    connection.execute(schema_sql("gsheet") + FOLDERS)


SPREADSHEETS = Blueprint("spreadsheets", NOW, fill)


class Spreadsheet:
    """A new one. Its attributes are the tools, with its id filled in."""

    def __init__(self, session, title="Book", **more):
        made = session.create_spreadsheet(title=title, **more)
        self.session, self.id = session, made["spreadsheetId"]
        self.first = made["sheets"][0]["sheetId"]

    def __getattr__(self, tool):
        return partial(getattr(self.session, tool), spreadsheet_id=self.id)

    def refuses(self, tool, **arguments):
        return self.session.refuses(tool, spreadsheet_id=self.id, **arguments)

    def write(self, data, range="A1", sheet="Sheet1"):
        return self.update_cells(sheet=sheet, range=range, data=data)

    def read(self, range=None, sheet="Sheet1"):
        return self.get_sheet_data(sheet=sheet, range=range)["values"]

    def formulas(self, sheet="Sheet1"):
        return self.get_sheet_formulas(sheet=sheet)["values"]

    def details(self):
        return self.get_sheet_data(sheet="Sheet1", include_grid_data=True)["cells"]

    def request(self, **one):
        return self.batch_update(requests=[one])["replies"][0]

    def titles(self):
        return [sheet["title"] for sheet in self.list_sheets()]

    def range(self, **indexes):
        return {"sheetId": self.first, **indexes}


@pytest.fixture(scope="module")
def stored(pool):
    with pool.clone(SPREADSHEETS) as database:
        yield database


@pytest.fixture
def session(connect, stored):
    return connect("google_sheet", stored)


@pytest.fixture
def book(session):
    return Spreadsheet(session)


def rows(database, columns, table, book):
    query = f"SELECT {columns} FROM gsheet.{table} WHERE spreadsheet_id = %s ORDER BY 1, 2"
    return [tuple(row.values()) for row in database.query(query, [book.id])]


def test_cells_are_stored_as_typed_and_counted_from_zero(book, stored):
    book.write([["old"]], "B2")
    written = book.write([[1.0, True], [None, "=B2+1"]], "Sheet1!B2:B2")
    assert (written["updatedRange"], written["updatedCells"]) == ("Sheet1!B2:C3", 4)
    assert rows(stored, "row_index, col_index, value, formatted_value, formula", "cells", book) == [
        (1, 1, "1.0", "1.0", None),
        (1, 2, "True", "True", None),
        (2, 1, "", "", None),
        (2, 2, "=B2+1", "=B2+1", "=B2+1"),
    ]
    size = "title, index, row_count, column_count"
    assert rows(stored, size, "sheets", book) == [("Sheet1", 0, 1000, 26)]


def test_reads_keep_leading_blanks_and_give_numbers_as_numbers(book):
    line = ["12", 2.5, "007", "+79001234567", "1" * 20, "'5", "'=x", "TRUE", "12%", "2026-03-01"]
    book.write([line, ["", "Ёж", ""]], "B2")
    read = [12, 2.5, "007", "+79001234567", "1" * 20, "5", "=x", True, "12%", "2026-03-01"]
    assert book.read() == [[], ["", *read], ["", "", "Ёж"]]
    assert book.read("c2:C") == book.read("C:C")[1:] == [[2.5], ["Ёж"]]
    assert book.read("3:9") == [["", "", "Ёж"]]
    assert book.read("X1:Z9") == []


def test_formulas_are_calculated_when_read(book):
    book.create_sheet(title="Anna's data")
    book.write([[0.1], [0.2], ["1,000"], ["50%"], ["2026-03-01"]], sheet="anna's DATA")
    data = "'Anna''s data'"
    formulas = [f"=SUM({data}!A1:A2)", f"={data}!A3*{data}!A4", f"=TODAY()-{data}!A5", "=NOW()"]
    book.write([formulas, [f"=ARRAYFORMULA({data}!A1:A2*10)", f"=COUNT({data}!A2:A)"]])
    assert book.read() == [[0.3, 500, 9, "2026-03-10T09:00:00"], [1, 4], [2]]
    assert book.formulas()[0] == formulas
    book.write([[1]], sheet="Anna's data")
    assert book.read("A1") == [[1.2]]


def test_a_failing_formula_is_reported_and_spoils_no_other(book):
    written = book.write([["=1/0", "=B1", "=Gone!A1", "=1+1", "#N/A"]])
    assert written["errors"] == ["Sheet1!A1: #DIV/0!", "Sheet1!B1: #REF!", "Sheet1!C1: #REF!"]
    assert book.read("D1") == [[2]]


@pytest.mark.parametrize(
    ("range", "value", "said"),
    [
        ("A1", "=SUM(1;2", "apostrophe"),
        ("A1", '=QUERY(A:B,"select A")', "QUERY"),
        ("A1", "=[other]Sheet1!A1", "cannot be calculated"),
        ("A1", [1], "A cell holds"),
        ("A1", "x" * 50_001, "50,000"),
        ("Other!A1", 1, "not on the sheet"),
        ("A0", 1, "not a cell"),
        ("A900000", 1, "100,000 rows"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_refused_write_stores_nothing(book, range, value, said):
    assert said in book.refuses("update_cells", sheet="Sheet1", range=range, data=[[1, value]])
    assert book.read() == []


def test_several_ranges_are_written_and_read(book):
    done = book.batch_update_cells(sheet="Sheet1", ranges={"A1": [[1, 2]], "AA1001": [[3]]})
    assert done["totalUpdatedCells"] == 3
    assert book.list_sheets()[0]["gridProperties"] == {"rowCount": 1001, "columnCount": 27}
    asked = [{"sheet": "Sheet1", "range": "B1:B9"}, {"sheet": "None"}]
    queries = [each | {"spreadsheet_id": book.id} for each in asked]
    found, failed = book.session.get_multiple_sheet_data(queries=queries)
    assert found["values"] == [[2]]
    assert "Choose from: Sheet1" in failed["error"]
    assert "no sheet" in book.session.refuses("get_multiple_sheet_data", queries=queries[1:])


def test_inserted_rows_and_columns_move_cells_and_references(book):
    book.create_sheet(title="Total")
    book.write([[1], [2], [3, "=A3*2"]])
    book.write([["=SUM(Sheet1!A1:A3)", "=SUM(Sheet1!A2:A)", "=A1"]], sheet="Total")
    book.add_rows(sheet="Sheet1", count=2, start_row=1)
    book.add_rows(sheet="Sheet1", count=1)
    book.add_columns(sheet="Sheet1", count=1)
    size = book.add_columns(sheet="Sheet1", count=1, start_column=2)["gridProperties"]
    assert size == {"rowCount": 1003, "columnCount": 28}
    assert book.formulas() == [[], ["", 1], [], [], ["", 2], ["", 3, "", "=B6*2"]]
    assert book.formulas("Total") == [["=SUM(Sheet1!B2:B6)", "=SUM(Sheet1!B5:B)", "=A1"]]
    assert "1 or more" in book.refuses("add_rows", sheet="Sheet1", count=0)


def test_sheets_are_copied_and_renamed(book, session):
    book.write([[2, "=Sheet1!A1*2"]])
    other = Spreadsheet(session)
    source = {"src_spreadsheet": book.id, "src_sheet": "Sheet1"}
    session.copy_sheet(**source, dst_spreadsheet=other.id, dst_sheet="Copy")
    other.write([["=Copy!B1"]])
    session.rename_sheet(spreadsheet=other.id, sheet="Copy", new_name="Итог: март")
    assert other.titles() == ["Sheet1", "Итог: март"]
    assert (other.read(), other.read(sheet="Итог: март")) == ([[4]], [[2, 4]])
    assert "already" in other.refuses("create_sheet", title="SHEET1")


def test_finding_cells(book):
    book.create_sheet(title="Data")
    book.write([["Ёлка", "=60*2"], ["елка"]])
    book.write([["ЕЛКА"]], sheet="Data")

    def find(query="елк", **options):
        found = book.find_in_spreadsheet(query=query, **options)
        return [f"{each['sheet']} {each['cell']}" for each in found["matches"]], found["remaining"]

    assert find() == (["Sheet1 A1", "Sheet1 A2", "Data A1"], 0)
    assert find(max_results=1) == (["Sheet1 A1"], 2)
    assert find(sheet="Data") == (["Data A1"], 0)
    assert find(case_sensitive=True) == (["Sheet1 A2"], 0)
    assert find("120") == (["Sheet1 B1"], 0)


def test_listing_and_searching(session, book):
    filed = Spreadsheet(session, "Отчёт", folder_id="inner")
    book.write([["см. отчет"]])
    listed = session.list_spreadsheets(folder_id="inner")["spreadsheets"]
    assert [(each["id"], each["createdTime"]) for each in listed] == [(filed.id, NOW.isoformat())]
    assert {book.id, filed.id} <= {s["id"] for s in session.list_spreadsheets()["spreadsheets"]}
    found = session.search_spreadsheets(query="ОТЧЕТ")["spreadsheets"]
    assert [(s["id"], s["foundIn"]) for s in found] == [(filed.id, "title"), (book.id, "cells")]
    assert session.search_spreadsheets(query="отчет", max_results=1)["remaining"] == 1
    assert session.list_folders()["total"] == 2
    assert [f["name"] for f in session.list_folders(parent_folder_id="top")["folders"]] == ["Inner"]
    assert "inner, top" in session.refuses("create_spreadsheet", title="x", folder_id="none")


def test_sharing_and_the_summary(book, stored):
    ann, bob = {"email_address": "ann@x.example"}, {"email_address": "bob@x.example"}
    book.share_spreadsheet(recipients=[ann, bob], send_notification=False)
    book.share_spreadsheet(recipients=[{"email_address": "ANN@x.example", "role": "reader"}])
    assert "reader" in book.refuses("share_spreadsheet", recipients=[bob | {"role": "owner"}])
    assert "address" in book.refuses("share_spreadsheet", recipients=[{"email_address": "bob"}])
    assert rows(stored, "email_address, role, type, notified", "permissions", book) == [
        ("ann@x.example", "reader", "user", True),
        ("bob@x.example", "writer", "user", False),
    ]
    book.write([["N"], [1], [2]])
    asked = {"spreadsheet_ids": [book.id], "rows_to_fetch": 2}
    [summary] = book.session.get_multiple_spreadsheet_summary(**asked)
    assert summary["sharedWith"] == {"ann@x.example": "reader", "bob@x.example": "writer"}
    [sheet] = summary["sheets"]
    assert (sheet["headers"], sheet["firstRows"], sheet["remaining"]) == (["N"], [[1]], 1)


def test_requests_about_sheets(book, session):
    book.write([[1], [2], [3]])
    added = book.request(addSheet={"properties": {"index": 0, "tabColor": {"red": 1}}})
    assert added["addSheet"]["properties"]["tabColor"] == {"red": 1}
    book.request(duplicateSheet={"sourceSheetId": book.first, "insertSheetIndex": 1})
    assert book.titles() == ["Sheet2", "Copy of Sheet1", "Sheet1"]
    grid = {"rowCount": 2, "frozenRowCount": 1, "columnCount": 1}
    properties = book.range(title="Cut", index=0, gridProperties=grid)
    fields = "title,gridProperties(rowCount,frozenRowCount)"
    book.request(updateSheetProperties={"properties": properties, "fields": fields})
    book.request(appendDimension=book.range(dimension="COLUMNS", length=4))
    book.request(deleteSheet={"sheetId": added["addSheet"]["properties"]["sheetId"]})
    last = book.range(title="Cut", index=1, gridProperties=grid | {"columnCount": 30})
    assert book.list_sheets()[1:] == [last]
    assert (book.read(sheet="Cut"), len(book.read(sheet="Copy of Sheet1"))) == ([[1], [2]], 3)
    book.request(updateSpreadsheetProperties={"properties": {"title": "Zeta"}, "fields": "title"})
    assert session.search_spreadsheets(query="Zeta")["spreadsheets"][0]["id"] == book.id


def test_requests_about_rows(book):
    book.write([[1, "=SUM(A1:A3)", "=A2"], [2], [3]])
    band = book.range(dimension="ROWS", startIndex=1, endIndex=2)
    book.request(deleteDimension={"range": band})
    assert book.formulas() == [[1, "=SUM(A1:A2)", "=#REF!"], [3]]
    corner = book.range(endRowIndex=1, endColumnIndex=1)
    bold = {"cell": {"userEnteredFormat": BOLD}, "fields": "userEnteredFormat"}
    book.request(repeatCell={"range": corner, **bold})
    book.request(insertDimension={"range": band, "inheritFromBefore": True})
    assert book.read() == [[1, 4, "#REF!"], [], [3]]
    assert book.details()["A2"]["userEnteredFormat"] == BOLD


def test_requests_that_write_and_format_cells(book):
    def line(*values):
        return {"values": [{"userEnteredValue": value} for value in values]}

    values = {"fields": "userEnteredValue"}
    book.request(
        updateCells={"start": book.range(), "rows": [line({"numberValue": 0.5})], **values}
    )
    more = line({"numberValue": 2}, {}, {"stringValue": "=1"}, {"boolValue": False})
    book.request(appendCells=book.range(rows=[more], **values))
    column = book.range(endRowIndex=2, startColumnIndex=1, endColumnIndex=2)
    cell = {"userEnteredValue": {"formulaValue": "=A1/4"}, "userEnteredFormat": BOLD}
    book.request(repeatCell={"range": column, "cell": cell, "fields": "*"})
    percent = {"numberFormat": {"type": "PERCENT", "pattern": "0.0%"}}
    only = {"cell": {"userEnteredFormat": percent}, "fields": "userEnteredFormat.numberFormat"}
    book.request(repeatCell={"range": column, **only})
    assert book.read() == [[0.5, 0.125], [2, 0.5, "=1", False]]
    shown = {"formattedValue": "50.0%", "formula": "=A2/4", "userEnteredFormat": BOLD | percent}
    assert book.details()["B2"] == shown
    book.request(updateCells={"range": book.range(startRowIndex=1), **values})
    assert book.read() == [[0.5, 0.125]]


def test_a_date_format_makes_a_number_a_date(book):
    book.write([["=EOMONTH(TODAY(),0)", 46082]])
    look = {"userEnteredFormat": {"numberFormat": {"type": "DATE", "pattern": "dd.mm.yyyy"}}}
    book.request(
        repeatCell={"range": book.range(endRowIndex=1), "cell": look, "fields": "userEnteredFormat"}
    )
    assert book.read() == [["2026-03-31", "2026-03-01"]]
    assert book.details()["A1"]["formattedValue"] == "31.03.2026"


def test_sorting_and_replacing(book):
    book.write([["Name", "N"], ["b", 9, "=B2*2"], ["", 1], ["A", 10, "=B4*2"], ["B", 10, "bob"]])
    specs = [{"dimensionIndex": 0}, {"dimensionIndex": 1, "sortOrder": "DESCENDING"}]
    book.request(sortRange={"range": book.range(startRowIndex=1), "sortSpecs": specs})
    assert book.read("A2:C") == [["A", 10, 20], ["B", 10, "bob"], ["b", 9, 18], ["", 1]]

    def replace(find, replacement, **options):
        asked = {"find": find, "replacement": replacement, **options}
        return book.request(findReplace=asked)["findReplace"]["occurrencesChanged"]

    assert replace("B", "c", sheetId=book.first, matchCase=True) == 1
    assert replace("B", "d", allSheets=True, matchEntireCell=True) == 1
    assert replace("*2", "*3", range=book.range(endRowIndex=2), includeFormulas=True) == 1
    assert book.read("A2:C4") == [["A", 10, 30], ["c", 10, "bob"], ["d", 9, 18]]


def test_the_apostrophe_that_forces_text_is_not_found(book):
    book.write([["'12", "'=it's", "'x"]])
    for find, replacement, whole in [("12", "13", True), ("'", "`", False), ("x", "", False)]:
        asked = {"find": find, "replacement": replacement, "matchEntireCell": whole}
        reply = book.request(findReplace={**asked, "allSheets": True})
        assert reply["findReplace"]["occurrencesChanged"] == 1
    assert book.read() == [["13", "=it`s"]]


def test_a_number_format_leaves_forced_text_alone(book):
    book.write([["'2026", 2026]])
    cell = {"userEnteredFormat": {"numberFormat": {"type": "NUMBER"}}}
    row = book.range(endRowIndex=1, endColumnIndex=2)
    book.request(repeatCell={"range": row, "cell": cell, "fields": "userEnteredFormat"})
    assert [each["formattedValue"] for each in book.details().values()] == ["2026", "2,026.00"]


def test_one_bad_request_undoes_the_batch(book):
    for bad, said in [
        ({"addChart": {}}, "Choose from: addSheet"),
        ({"deleteSheet": {"sheetId": 0}}, f"{book.first} (Sheet1)"),
        ({"addSheet": {"properties": {"hidden": True}}}, "addSheet.properties.hidden"),
        ({"repeatCell": {"range": book.range(), "fields": "note"}}, "userEnteredValue"),
        ({"deleteDimension": {"range": book.range(dimension="ROWS")}}, "0 rows"),
    ]:
        refusal = book.refuses("batch_update", requests=[{"addSheet": {}}, bad])
        assert refusal.startswith("requests[1]")
        assert said in refusal
    assert "needs one" in book.refuses("batch_update", requests=[{"deleteSheet": book.range()}])
    assert book.titles() == ["Sheet1"]


def test_without_the_columns_that_only_we_have(pool, connect):
    with pool.clone(SPREADSHEETS) as database:
        database.query("""ALTER TABLE gsheet.sheets DROP looks;
                          ALTER TABLE gsheet.permissions DROP notified""")
        book = Spreadsheet(connect("google_sheet", database))
        book.write([[1, "=A1+1"]])
        book.add_rows(sheet="Sheet1", count=1)
        for role in ("reader", "writer"):
            book.share_spreadsheet(recipients=[{"email_address": "a@x.example", "role": role}])
        assert book.read() == [[], [1, 2]]
        assert rows(database, "role, type", "permissions", book) == [("writer", "user")]
        frozen = {"addSheet": {"properties": {"gridProperties": {"frozenRowCount": 1}}}}
        assert "cannot store frozen" in book.refuses("batch_update", requests=[frozen])
