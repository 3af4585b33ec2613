"""Workbooks, sheets, values and formulas."""

import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
from openpyxl.worksheet.datavalidation import DataValidation

FILE = {"filepath": "book.xlsx"}
SHEET = {**FILE, "sheet_name": "Sheet1"}


@pytest.fixture
def excel(connect):
    session = connect("excel")
    session.create_workbook(**FILE)
    return session


@pytest.fixture
def path(workspace):
    return workspace / "book.xlsx"


def rows(excel, **where):
    return excel.read_data_from_excel(**SHEET | where)["rows"]


def test_create_workbook(excel, path):
    workbook = openpyxl.load_workbook(path)
    assert workbook.sheetnames == ["Sheet1"]
    assert workbook.properties.created == workbook.properties.modified == datetime(2026, 3, 10, 6)
    assert "already exists" in excel.refuses("create_workbook", **FILE)
    assert "Only .xlsx" in excel.refuses("create_workbook", filepath="book.csv")
    assert "outside the workspace" in excel.refuses("create_workbook", filepath="../book.xlsx")


def test_the_same_calls_give_the_same_bytes(excel, path, workspace):
    excel.create_workbook(filepath="twin.xlsx")
    for name in ("book.xlsx", "twin.xlsx"):
        excel.write_data_to_excel(filepath=name, sheet_name="A", data=[["=NOW()", "=RAND()"]])
    assert path.read_bytes() == (workspace / "twin.xlsx").read_bytes()
    with zipfile.ZipFile(path) as package:
        assert {member.date_time for member in package.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_values_keep_their_types(excel, path):
    values = ["007", 7, 1.5, True, "2026-03-01", "#N/A", " Привет\n", "'=A1", "'a"]
    excel.write_data_to_excel(**SHEET, data=[values], start_cell="b2")
    excel.create_worksheet(**FILE, sheet_name="Later")
    expected = [*values[:-2], "=A1", "'a"]
    cells = openpyxl.load_workbook(path)["Sheet1"][2][1:]
    assert [cell.value for cell in cells] == expected
    assert "".join(cell.data_type for cell in cells) == "snnbsssss"
    assert rows(excel, start_cell="B2") == [expected]


def test_null_clears_and_short_rows_leave_the_rest(excel):
    excel.write_data_to_excel(**SHEET, data=[[1, 2], [3, 4]])
    excel.write_data_to_excel(**SHEET, data=[[None, 5], [6]])
    assert rows(excel) == [[None, 5], [6, 4]]


def test_writing_creates_a_sheet_but_not_a_workbook(excel):
    assert "new sheet" in excel.write_data_to_excel(**FILE, sheet_name="Итоги", data=[[1]])
    excel.write_data_to_excel(**FILE, sheet_name="ИТОГИ", data=[[2]])
    assert excel.get_workbook_metadata(**FILE)["sheets"] == ["Sheet1", "Итоги"]
    assert rows(excel, sheet_name="итоги") == [[2]]
    missing = excel.refuses("write_data_to_excel", filepath="b.xlsx", sheet_name="A", data=[[1]])
    assert "Call create_workbook" in missing
    assert "book.xlsx" in missing


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"data": [[]]}, "nothing to write"),
        ({"data": [[1, [2]]]}, "B1 must be text"),
        ({"data": [[1, "a\x07"]]}, "U+0007"),
        ({"data": [["a" * 32_768]]}, "32,767"),
        ({"data": [[10**17 + 1]]}, "Write it as text"),
        ({"data": [[1], ["=== Total ==="]]}, "A2: The formula"),
        ({"data": [[1, 2]], "start_cell": "XFD1"}, "edge"),
        ({"data": [[1]], "start_cell": "A0"}, "not a cell"),
        ({"data": [[1]], "sheet_name": "a/b"}, "A sheet's name cannot"),
        ({"data": [[1]], "sheet_name": "a" * 32}, "31 characters"),
    ],
)
def test_a_refused_write_changes_nothing(excel, path, arguments, advice):
    before = path.read_bytes()
    assert advice in excel.refuses("write_data_to_excel", **SHEET | arguments)
    assert path.read_bytes() == before


def test_reading_pages_through_every_row(excel):
    data = [[10 * row + column for column in range(5)] for row in range(230)]
    excel.write_data_to_excel(**SHEET, data=data)
    first = excel.read_data_from_excel(**SHEET)
    assert (first["range"], first["remaining_rows"]) == ("A1:E100", 130)
    second = excel.read_data_from_excel(**SHEET, start_cell=first["next_start_cell"])
    third = excel.read_data_from_excel(**SHEET, start_cell=second["next_start_cell"])
    assert first["rows"] + second["rows"] + third["rows"] == data
    assert third.keys() == {"range", "remaining_rows", "rows"}
    assert rows(excel, end_cell="XFD1048576") == data
    assert rows(excel, preview_only=True) == data[:10]
    assert rows(excel, start_cell="B2:C2") == [[11, 12]]
    assert rows(excel, start_cell="A500") == []


def test_a_vast_read_stops_at_the_limit(excel):
    excel.write_data_to_excel(**SHEET, data=[[1]], start_cell="J1000000")
    result = excel.read_data_from_excel(**SHEET, end_cell="J1000000")
    assert (result["range"], result["next_start_cell"]) == ("A1:J2000", "A2001")


def test_dates_are_read_as_iso_text(excel, path):
    workbook = openpyxl.load_workbook(path)
    workbook.active.append([date(2026, 3, 1), datetime(2026, 3, 1, 8, 30), time(8, 30)])
    workbook.save(path)
    excel.write_data_to_excel(**SHEET, data=[["=TODAY()", "=NOW()"]], start_cell="D1")
    assert rows(excel) == [
        ["2026-03-01", "2026-03-01T08:30:00", "08:30:00", "2026-03-10", "2026-03-10T09:00:00"]
    ]
    assert openpyxl.load_workbook(path).active.column_dimensions["E"].width == 18


def test_a_date_format_never_destroys_a_number(excel):
    excel.write_data_to_excel(**SHEET, data=[[10**10, 0.123456789012]])
    for code in ("yyyy-mm-dd", "General"):
        excel.format_range(**SHEET, start_cell="A1:B1", number_format=code)
    assert rows(excel) == [[10**10, 0.123456789012]]


def test_formulas_are_saved_with_their_values(excel, path):
    excel.write_data_to_excel(**SHEET, data=[[2, 3, "=A1*B1"]])
    assert excel.apply_formula(**SHEET, cell="D1", formula="C1+1") == {"cell": "D1", "value": 7}
    assert list(openpyxl.load_workbook(path, data_only=True).active.values) == [(2, 3, 6, 7)]
    assert excel.read_data_from_excel(**SHEET)["formulas"] == {"C1": "=A1*B1", "D1": "=C1+1"}


@pytest.mark.parametrize(("formula", "value"), [(b"A1*2", 42), (b"B1*2", None)])
def test_a_stale_cached_value_is_never_shown(excel, path, formula, value):
    excel.write_data_to_excel(**SHEET, data=[[21, "=A1+1"]])
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    with zipfile.ZipFile(path, "w") as package:
        for name, part in parts.items():
            package.writestr(name, part.replace(b"A1+1", formula))
    result = excel.read_data_from_excel(**SHEET)
    assert result["rows"] == [[21, value]]
    assert ("circular" in result.get("warning", "")) == (value is None)


def test_error_values_are_reported(excel):
    assert "#DIV/0! in Sheet1!B1" in excel.write_data_to_excel(**SHEET, data=[[0, "=1/A1"]])


@pytest.mark.parametrize(
    ("typed", "stored", "value"),
    [
        ("=xlookup(2,A1:A2,B1:B2)", "=_xlfn.XLOOKUP(2,A1:A2,B1:B2)", "b"),
        ('=_xlfn.CONCAT("IFS(",B1)', '=_xlfn.CONCAT("IFS(",B1)', "IFS(a"),
        ("=SUM(FILTER(A1:A2,A1:A2>1))", "=SUM(_xlfn._xlws.FILTER(A1:A2,A1:A2>1))", 2),
        ("=SUM(b1:A$2)", "=SUM(A1:B$2)", 3),
        ("=LET(x,A2,x*x)", "=_xlfn.LET(_xlpm.x,A2,_xlpm.x*_xlpm.x)", 4),
    ],
)
def test_formulas_are_spelled_as_files_need(excel, path, typed, stored, value):
    excel.write_data_to_excel(**SHEET, data=[[1, "a"], [2, "b"]])
    assert excel.apply_formula(**SHEET, cell="C1", formula=typed)["value"] == value
    assert openpyxl.load_workbook(path).active["C1"].value == stored
    assert "_xl" not in excel.read_data_from_excel(**SHEET)["formulas"]["C1"]


def test_a_spill_grows_and_shrinks_with_later_edits(excel):
    excel.write_data_to_excel(**SHEET, data=[[2, "=SEQUENCE(A1)", "=SUM(B1#)"]])
    excel.write_data_to_excel(**SHEET, data=[[3]])
    assert rows(excel) == [[3, 1, 6], [None, 2, None], [None, 3, None]]
    excel.write_data_to_excel(**SHEET, data=[[2]])
    assert rows(excel) == [[2, 1, 3], [None, 2, None]]


@pytest.mark.parametrize(
    ("formula", "fault"),
    [
        ("=SUM(A1", "does not parse"),
        ("=1+*2", "does not parse"),
        ("=SUM(A1;A2)", "commas"),
        ("=" + "(" * 500 + "1" + ")" * 500, "does not parse"),
        ("=1+SUMM(A1)", "Unknown function: SUMM. Did you mean SUM?"),
        ("=СУММ(A1)", "English"),
        ("=ROUND(A1)", "ROUND takes 2"),
        ("=Missing!A1", "#REF!"),
        ("=missing+1", "#NAME?"),
        ("=B1+1", "circular"),
    ],
)
def test_validation_names_the_fault(excel, formula, fault):
    result = excel.validate_formula_syntax(**SHEET, cell="B1", formula=formula)
    assert result["valid"] is False
    assert fault in result["error"]


def test_validation_calculates_without_saving(excel, path):
    excel.write_data_to_excel(**SHEET, data=[[4]])
    before = path.read_bytes()
    result = excel.validate_formula_syntax(**SHEET, cell="B1", formula="=SQRT(A1)")
    assert result == {"valid": True, "cell": "B1", "value": 2}
    assert "Unknown function" in excel.refuses("apply_formula", **SHEET, cell="B1", formula="=F(1)")
    assert path.read_bytes() == before


def test_sheets_are_created_renamed_and_deleted(excel):
    assert "only visible sheet" in excel.refuses("delete_worksheet", **SHEET)
    excel.create_worksheet(**FILE, sheet_name="Data")
    assert "already a sheet" in excel.refuses("create_worksheet", **FILE, sheet_name="DATA")
    assert "already" in excel.refuses(
        "rename_worksheet", **FILE, old_name="Data", new_name="sheet1"
    )
    excel.rename_worksheet(**FILE, old_name="data", new_name="DATA")
    excel.write_data_to_excel(**FILE, sheet_name="Data", data=[["=Sheet1!A1+1"]])
    excel.delete_worksheet(**SHEET)
    assert excel.read_data_from_excel(**FILE, sheet_name="Data")["formulas"] == {"A1": "=#REF!+1"}
    assert "Choose from: DATA." in excel.refuses("read_data_from_excel", **SHEET)


def test_metadata_and_range_checks(excel, path):
    excel.write_data_to_excel(**SHEET, data=[["a", "b"], [1, 2]], start_cell="B2")
    excel.create_table(**SHEET, data_range="B2:C3")
    assert excel.get_workbook_metadata(**FILE, include_ranges=True) == {
        "filename": "book.xlsx",
        "size": path.stat().st_size,
        "sheets": ["Sheet1"],
        "tables": {"Table1": "Sheet1!B2:C3"},
        "used_ranges": {"Sheet1": "B2:C3"},
    }
    assert "used_ranges" not in excel.get_workbook_metadata(**FILE)
    assert excel.validate_excel_range(**SHEET, start_cell="B2", end_cell="C2")["within_used_range"]
    assert not excel.validate_excel_range(**SHEET, start_cell="D2")["within_used_range"]
    assert "not a cell" in excel.refuses("validate_excel_range", **SHEET, start_cell="XFE1")


def test_data_validations_are_listed(excel, path):
    workbook = openpyxl.load_workbook(path)
    workbook.active.add_data_validation(DataValidation("list", '"yes,no"', sqref="A1:A9"))
    workbook.active.add_data_validation(DataValidation("whole", "1", "5", sqref="B1"))
    workbook.save(path)
    listed, whole = excel.get_data_validation_info(**SHEET)
    assert (listed["ranges"], listed["allowed_values"]) == ("A1:A9", ["yes", "no"])
    assert (whole["type"], whole["formula1"], whole["formula2"]) == ("whole", "1", "5")


def test_damaged_and_absurd_files_are_refused(excel, path):
    workbook = openpyxl.load_workbook(path)
    workbook.active.merged_cells.add("A1:XFD1048576")
    workbook.save(path)
    assert "200,000 cells" in excel.refuses("read_data_from_excel", **SHEET)
    path.write_bytes(path.read_bytes()[:500])
    assert "not a readable" in excel.refuses("read_data_from_excel", **SHEET)
