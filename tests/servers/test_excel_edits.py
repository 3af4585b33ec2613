"""Moving and copying cells, and all that must come along."""

import io
import random
import re
import zipfile

import openpyxl
import PIL.Image
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table, TableFormula

FILE = {"filepath": "book.xlsx"}
DATA = {**FILE, "sheet_name": "Data"}
REPORT = {**FILE, "sheet_name": "Report"}


@pytest.fixture
def excel(connect):
    return connect("excel")


@pytest.fixture(autouse=True)
def path(workspace):
    """A workbook with one of everything, written by another program."""
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.title = "Data"
    for row in (["Item", "Qty", "Price"], ["a", 1, 10], ["b", 2, 20], ["c", 3, 30]):
        sheet.append(row)
    sheet.add_table(Table(displayName="Sales", ref="A1:C4"))
    sheet["A6"], sheet["A6"].font, sheet["A6"].comment = "Note", Font(b=True), Comment("Hi", "Me")
    sheet["A6"].hyperlink = "https://example.com/"
    sheet.merge_cells("A6:C7")
    sheet.conditional_formatting.add("B2:C4", FormulaRule(["$B2>1"], font=Font(b=True)))
    sheet.add_data_validation(DataValidation("list", "$A$2:$A$4", sqref="E2:E4"))
    sheet.column_dimensions["C"].width, sheet.row_dimensions[6].height = 33, 44
    sheet.freeze_panes, sheet.print_area, sheet.print_title_rows = "B2", "A1:C4", "1:1"
    chart = BarChart()
    chart.add_data(Reference(sheet, 3, 2, 3, 4))
    chart.style = 27
    sheet.add_chart(chart, "G3")
    PIL.Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "png")
    sheet.add_image(Image(picture), "G30")
    workbook.defined_names["Prices"] = DefinedName("Prices", attr_text="Data!$C$2:$C$4")
    workbook.create_sheet("Report")
    workbook.save(workspace / "book.xlsx")
    return workspace / "book.xlsx"


def attachments(path, title="Data"):
    sheet = openpyxl.load_workbook(path)[title]
    [chart], [image], [table] = sheet._charts, sheet._images, sheet.tables.values()
    [condition], [validation] = sheet.conditional_formatting, sheet.data_validations.dataValidation
    [note] = [cell for row in sheet for cell in row if cell.comment and cell.hyperlink]
    return {
        "table": (table.ref, table.autoFilter.ref, table.column_names),
        "merged": str(sheet.merged_cells),
        "note": (note.coordinate, note.font.b, sheet.row_dimensions[note.row].height),
        "condition": (str(condition.sqref), condition.rules[0].formula[0]),
        "validation": (str(validation.sqref), validation.formula1),
        "chart": (chart.series[0].val.numRef.f, chart.anchor._from.row, chart.anchor._from.col),
        "image": (image.anchor._from.row, image.anchor._from.col),
        "wide": [name for name, column in sheet.column_dimensions.items() if column.width == 33],
        "view": (sheet.freeze_panes, sheet.print_area.partition("!")[2], sheet.print_title_rows),
    }


def test_an_unrelated_edit_loses_nothing(excel, path):
    before = attachments(path)
    excel.write_data_to_excel(**REPORT, data=[["=SUM(Prices)"]])
    assert attachments(path) == before
    with zipfile.ZipFile(path) as package:
        assert re.search(rb'style val="27"', package.read("xl/charts/chart1.xml"))


def test_everything_follows_an_insertion(excel, path):
    excel.insert_rows(**DATA, start_row=1, count=2)
    excel.insert_columns(**DATA, start_col=2)
    assert attachments(path) == {
        "table": ("A3:D6", "A3:D6", ["Item", "Column1", "Qty", "Price"]),
        "merged": "A8:D9",
        "note": ("A8", True, 44),
        "condition": ("C4:D6", "$C4>1"),
        "validation": ("F4:F6", "$A$4:$A$6"),
        "chart": ("'Data'!$D$4:$D$6", 4, 7),
        "image": (31, 7),
        "wide": ["D"],
        "view": ("B4", "$A$3:$D$6", "$3:$3"),
    }
    assert excel.get_workbook_metadata(**FILE)["defined_names"] == {"Prices": "'Data'!$D$4:$D$6"}


def test_everything_follows_a_deletion(excel, path):
    excel.delete_sheet_rows(**DATA, start_row=2)
    assert attachments(path) == {
        "table": ("A1:C3", "A1:C3", ["Item", "Qty", "Price"]),
        "merged": "A5:C6",
        "note": ("A5", True, 44),
        "condition": ("B2:C3", "$B2>1"),
        "validation": ("E2:E3", "$A$2:$A$3"),
        "chart": ("'Data'!$C$2:$C$3", 1, 6),
        "image": (28, 6),
        "wide": ["C"],
        "view": ("B2", "$A$1:$C$3", "$1:$1"),
    }


@pytest.mark.parametrize(
    ("tool", "arguments", "before", "after"),
    [
        ("insert_rows", {"start_row": 3}, "SUM(@B2:B4,@$B$3,B3)", "SUM(@B2:B5,@$B$4,B3)"),
        ("insert_rows", {"start_row": 5}, 'SUM(@B2:B4,@B:B)&"B9"', 'SUM(@B2:B4,@B:B)&"B9"'),
        ("insert_columns", {"start_col": 1}, "SUM(@B:C,@2:2)", "SUM(@C:D,@2:2)"),
        ("delete_sheet_rows", {"start_row": 2, "count": 2}, "SUM(@B3:B9)", "SUM(@B2:B7)"),
        ("delete_sheet_rows", {"start_row": 3}, "@B3+@B4+@B2", "#REF!+@B3+@B2"),
        ("delete_sheet_columns", {"start_col": 2}, "SUM(@B2:B4,@A2:C2)", "SUM(#REF!,@A2:B2)"),
        (
            "delete_sheet_columns",
            {"start_col": 2},
            "SUM(Sales[Qty],Sales[Price])",
            "SUM(#REF!,Sales[Price])",
        ),
        ("delete_sheet_rows", {"start_row": 1, "count": 4}, "SUM(Sales[Qty])", "SUM(#REF!)"),
        ("delete_range", {"start_cell": "E1", "end_cell": "E2"}, "@E5+@F5+@E2", "@E3+@F5+#REF!"),
        (
            "delete_range",
            {"start_cell": "E9", "end_cell": "F9", "shift_direction": "left"},
            "@H9+@H10",
            "@F9+@H10",
        ),
    ],
)
def test_references_from_another_sheet(excel, tool, arguments, before, after):
    excel.apply_formula(**REPORT, cell="A1", formula=before.replace("@", "'Data'!"))
    excel.text(tool, **DATA, **arguments)
    formulas = excel.read_data_from_excel(**REPORT)["formulas"]
    assert formulas == {"A1": "=" + after.replace("@", "'Data'!")}


@pytest.mark.parametrize("seed", range(3))
def test_a_sum_always_covers_the_cells_that_remain(excel, seed):
    chance = random.Random(seed)
    grid = [[chance.randrange(1, 10**6) for _ in range(8)] for _ in range(8)]
    excel.write_data_to_excel(**REPORT, data=grid)
    excel.apply_formula(**DATA, cell="J1", formula="=SUM(Report!B2:G7)")
    summed = {value for row in grid[1:7] for value in row[1:7]}
    for _ in range(5):
        tool, start = chance.choice(
            [(f"{verb}_rows", "start_row") for verb in ("insert", "delete_sheet")]
            + [(f"{verb}_columns", "start_col") for verb in ("insert", "delete_sheet")]
        )
        excel.text(tool, **REPORT, **{start: chance.randint(1, 8)})
    left = {value for row in excel.read_data_from_excel(**REPORT)["rows"] for value in row}
    total = excel.read_data_from_excel(**DATA, start_cell="J1:J1")["rows"]
    assert total == [[sum(summed & left)]]


@pytest.mark.parametrize(
    ("direction", "rows"), [("up", [[3, 2], [None, 4]]), ("left", [[2, None], [3, 4]])]
)
def test_delete_range_moves_only_its_neighbours(excel, direction, rows):
    excel.write_data_to_excel(**REPORT, data=[[1, 2], [3, 4]])
    excel.delete_range(**REPORT, start_cell="A1", end_cell="A1", shift_direction=direction)
    assert excel.read_data_from_excel(**REPORT)["rows"] == rows


def test_an_emptied_table_keeps_one_row(excel, path):
    excel.delete_sheet_rows(**DATA, start_row=2, count=3)
    assert openpyxl.load_workbook(path)["Data"].tables["Sales"].ref == "A1:C2"


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("insert_rows", {"start_row": 0}, "from 1 to 1,048,576"),
        ("insert_columns", {"start_col": 1, "count": -1}, "count must be"),
        ("insert_columns", {"start_col": 1, "count": 16_383}, "off the sheet"),
        ("delete_sheet_rows", {"start_row": 1}, "needs its header row"),
        ("delete_sheet_rows", {"start_row": 2, "count": 4}, "needs one row of data"),
        ("delete_range", {"start_cell": "B2", "end_cell": "B2"}, "only part of"),
        ("delete_range", {"start_cell": "E1", "end_cell": "E1", "shift_direction": "down"}, "up,"),
        ("write_data_to_excel", {"data": [[1]], "start_cell": "B6"}, "Write to A6"),
        ("write_data_to_excel", {"data": [["=1"]]}, "table's header"),
        ("copy_range", {"source_start": "A1", "source_end": "A1", "target_start": "B6"}, "Unmerge"),
        (
            "copy_range",
            {"source_start": "A1", "source_end": "Z99999", "target_start": "A1"},
            "limit",
        ),
    ],
)
def test_a_refused_edit_changes_nothing(excel, path, tool, arguments, advice):
    before = path.read_bytes()
    assert advice in excel.refuses(tool, **DATA, **arguments)
    assert path.read_bytes() == before


def test_an_array_formula_moves_whole(excel, path):
    workbook = openpyxl.load_workbook(path)
    workbook["Report"]["B1"] = ArrayFormula("B1:B2", "=A1:A2*2")
    workbook.save(path)
    assert "split the array" in excel.refuses("insert_rows", **REPORT, start_row=2)
    assert "part of the array" in excel.refuses("apply_formula", **REPORT, cell="B2", formula="=1")
    excel.insert_rows(**REPORT, start_row=1)
    array = openpyxl.load_workbook(path)["Report"]["B2"].value
    assert (array.ref, array.text) == ("B2:B3", "=A2:A3*2")


def test_references_follow_a_renamed_sheet(excel, path):
    excel.write_data_to_excel(**REPORT, data=[["=data!B2+SUM(Prices)", '="Data!B2"']])
    excel.rename_worksheet(**FILE, old_name="Data", new_name="Q1's data")
    result = excel.read_data_from_excel(**REPORT)
    assert result["rows"] == [[61, "Data!B2"]]
    assert result["formulas"]["A1"] == "='Q1''s data'!B2+SUM(Prices)"
    assert attachments(path, "Q1's data")["chart"][0] == "'Q1''s data'!$C$2:$C$4"


def test_references_follow_a_renamed_table_column(excel, path):
    excel.apply_formula(**REPORT, cell="A1", formula="=SUM(Sales[Qty])")
    excel.write_data_to_excel(**DATA, data=[[2026, "Count", "count"]])
    assert attachments(path)["table"][2] == ["2026", "Count", "count2"]
    result = excel.read_data_from_excel(**REPORT)
    assert (result["rows"], result["formulas"]) == ([[6]], {"A1": "=SUM(Sales[Count])"})


def test_copy_range_adjusts_relative_references(excel):
    excel.write_data_to_excel(**REPORT, data=[[1, "=A1+$A$1+A$1+$A1", "'=A1", None]])
    excel.write_data_to_excel(**REPORT, data=[["old"]], start_cell="E3")
    excel.copy_range(**REPORT, source_start="A1", source_end="D1", target_start="B3")
    excel.copy_range(**REPORT, source_start="B1", source_end="B1", target_start="B4")
    excel.apply_formula(**REPORT, cell="B5", formula="=A5")
    excel.copy_range(**REPORT, source_start="B5", source_end="B5", target_start="A5")
    result = excel.read_data_from_excel(**REPORT, start_cell="A3")
    assert result["rows"][0] == [None, 1, 6, "=A1"]
    assert result["formulas"] == {
        "C3": "=B3+$A$1+B$1+$A3",
        "B4": "=A4+$A$1+A$1+$A4",
        "A5": "=#REF!",
        "B5": "=A5",
    }


def test_copy_range_may_overlap_its_source(excel):
    excel.write_data_to_excel(**REPORT, data=[[1, 2, 3]])
    excel.copy_range(**REPORT, source_start="A1", source_end="C1", target_start="B1")
    assert excel.read_data_from_excel(**REPORT)["rows"] == [[1, 1, 2, 3]]


def test_copy_range_brings_formats_merges_and_rules(excel, path):
    excel.copy_range(
        **DATA, source_start="A3", source_end="E7", target_start="B11", target_sheet="Report"
    )
    sheet = openpyxl.load_workbook(path)["Report"]
    [condition] = sheet.conditional_formatting
    assert (sheet["B14"].font.b, sheet["B14"].comment.text) == (True, "Hi")
    assert excel.get_merged_cells(**REPORT) == ["B14:D15"]
    assert (str(condition.sqref), condition.rules[0].formula) == ("C11:D12", ["$B11>1"])
    assert excel.get_data_validation_info(**REPORT)[0]["ranges"] == "F11:F12"


def test_a_copied_sheet_stands_on_its_own(excel, path):
    excel.write_data_to_excel(**DATA, data=[["=SUM(Sales[Qty])+Data!B2"]], start_cell="E1")
    original = attachments(path)
    excel.copy_worksheet(**FILE, source_sheet="Data", target_sheet="Data Copy")
    assert attachments(path) == original
    assert attachments(path, "Data Copy") == original | {"chart": ("'Data Copy'!$C$2:$C$4", 2, 6)}
    excel.write_data_to_excel(**FILE, sheet_name="Data Copy", data=[[100]], start_cell="B2")
    for title, total in (("Data", 7), ("Data Copy", 205)):
        assert excel.read_data_from_excel(**FILE, sheet_name=title)["rows"][0][4] == total


def test_a_chart_sheet_does_not_displace_other_sheets_settings(excel, path):
    workbook = openpyxl.load_workbook(path)
    workbook.create_chartsheet("Picture").add_chart(BarChart())
    workbook.save(path)
    excel.copy_worksheet(**FILE, source_sheet="Data", target_sheet="Copy")
    assert openpyxl.load_workbook(path)["Copy"].print_area == "'Copy'!$A$1:$C$4"
    assert "only a chart" in excel.refuses("get_merged_cells", **FILE, sheet_name="Picture")


def test_tables_that_disagree_with_their_cells_are_still_calculated(excel, path):
    workbook = openpyxl.load_workbook(path)
    column = workbook["Data"].tables["Sales"].tableColumns[2]
    column.calculatedColumnFormula = TableFormula(attr_text="B2*10")
    workbook["Data"]["C4"] = "=SUM([Qty])*5"
    workbook["Report"]["A1"] = "=SUM(Sales[Price])"
    workbook.save(path)
    assert excel.read_data_from_excel(**REPORT)["rows"] == [[60]]
    excel.create_table(**REPORT, data_range="C1:D50")
    assert openpyxl.load_workbook(path, data_only=True)["Report"]["A1"].value == 60
