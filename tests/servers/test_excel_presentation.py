"""Formats, merged cells, tables, charts and pivots."""

import zipfile

import openpyxl
import pytest
from lxml import etree

FILE = {"filepath": "book.xlsx"}
SHEET = {**FILE, "sheet_name": "Sheet1"}
SALES = [
    ["Region", "Year", "Amount"],
    ["North", 2025, 0.1],
    ["South", 2026, "=2*10"],
    ["north", 2025, 0.2],
    ["North", 2026, 6],
    ["'=1+1", 2026, "n/a"],
    [None, 2025, 5],
]
PIVOT = {**SHEET, "data_range": "A1:C7", "rows": ["region"], "values": ["Amount"]}


@pytest.fixture
def excel(connect):
    session = connect("excel")
    session.create_workbook(**FILE)
    session.write_data_to_excel(**SHEET, data=SALES)
    return session


@pytest.fixture
def saved(workspace):
    return lambda title="Sheet1": openpyxl.load_workbook(workspace / "book.xlsx")[title]


def test_each_format_leaves_the_others(excel, saved):
    for settings in (
        {"bold": True, "font_color": "#ff0000", "wrap_text": True, "border_style": "thick"},
        {"italic": True, "underline": True, "font_size": 14, "protection": {"locked": False}},
        {"bg_color": "00FF00", "number_format": "0.0%", "alignment": "center"},
        {"border_color": "0000FF", "protection": {"hidden": True}},
    ):
        excel.format_range(**SHEET, start_cell="A1", end_cell="B1", **settings)
    sheet = saved()
    for cell in sheet["A1:B1"][0]:
        font = cell.font
        assert (font.name, font.b, font.i, font.u, font.sz) == ("Calibri", True, True, "single", 14)
        assert (font.color.rgb, cell.fill.fgColor.rgb) == ("FFFF0000", "FF00FF00")
        assert (cell.border.top.style, cell.border.top.color.rgb) == ("thick", "FF0000FF")
        assert (cell.alignment.horizontal, cell.alignment.wrap_text) == ("center", True)
        assert (cell.protection.locked, cell.protection.hidden) == (False, True)
        assert cell.number_format == "0.0%"
    assert not sheet["C1"].has_style


@pytest.mark.parametrize(
    ("condition", "kind", "formula"),
    [
        ({"type": "cell_is", "params": {"operator": ">", "formula": [5]}}, "cellIs", ["5"]),
        ({"type": "cell_is", "operator": "equal", "value": "Paid"}, "cellIs", ['"Paid"']),
        ({"type": "cell_is", "operator": "equal", "value": "N/A"}, "cellIs", ['"N/A"']),
        ({"type": "cell_is", "operator": "=", "value": "On-hold"}, "cellIs", ['"On-hold"']),
        ({"type": "cell_is", "operator": "equal", "value": "A2/B2"}, "cellIs", ["A2/B2"]),
        ({"type": "cell_is", "operator": "between", "formula": [1, "B2"]}, "cellIs", ["1", "B2"]),
        ({"type": "formula", "formula": "=$B2>2025"}, "expression", ["$B2>2025"]),
        ({"type": "color_scale", "params": {"mid_color": "FFFFFF"}}, "colorScale", []),
        ({"type": "data_bar"}, "dataBar", []),
        ({"type": "icon_set", "icon_style": "5Arrows"}, "iconSet", []),
    ],
)
def test_conditional_formats(excel, saved, condition, kind, formula):
    excel.format_range(**SHEET, start_cell="C2:C7", conditional_format=condition)
    [rule] = saved().conditional_formatting["C2:C7"]
    assert (rule.type, rule.formula) == (kind, formula)


def test_a_highlight_has_the_colors_asked_for(excel, saved):
    params = {"formula": ["C2>1"], "fill": {"fgColor": "112233"}, "font": "445566"}
    condition = {"type": "formula", "params": params}
    excel.format_range(**SHEET, start_cell="C2", conditional_format=condition)
    [rule] = saved().conditional_formatting["C2"]
    assert (rule.dxf.fill.bgColor.rgb, rule.dxf.font.color.rgb) == ("FF112233", "FF445566")


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"font_color": "reddish"}, "six hex digits"),
        ({"font_size": 0}, "1 to 409"),
        ({"border_style": "wavy"}, "thin"),
        ({"alignment": "up"}, "center"),
        ({"number_format": '0 "kg'}, "closes its quotes"),
        ({"protection": {"password": "x"}}, "protection.password"),
        ({"conditional_format": {"type": "cell_is", "operator": "between", "value": 1}}, "2 item"),
        ({"end_cell": "XFD1048576"}, "The limit is 200,000"),
        ({"end_cell": "B1", "merge_cells": True}, "discard the values in B1"),
    ],
)
def test_a_refused_format_changes_nothing(excel, saved, settings, advice):
    assert advice in excel.refuses("format_range", **SHEET, start_cell="A1", bold=True, **settings)
    assert not saved()["A1"].has_style


def test_merging(excel):
    excel.merge_cells(**SHEET, start_cell="C1", end_cell="E1")
    excel.format_range(**SHEET, start_cell="A9", end_cell="B10", merge_cells=True)
    assert excel.get_merged_cells(**SHEET) == ["C1:E1", "A9:B10"]
    assert "cuts through" in excel.refuses("merge_cells", **SHEET, start_cell="E1", end_cell="F1")
    assert "Unmerge C1:E1" in excel.refuses("create_table", **SHEET, data_range="A1:C7")
    excel.unmerge_cells(**SHEET, start_cell="C1", end_cell="E1")
    assert "A9:B10" in excel.refuses("unmerge_cells", **SHEET, start_cell="C1", end_cell="E1")
    assert excel.read_data_from_excel(**SHEET)["rows"][0] == SALES[0]


def test_table(excel, saved):
    excel.create_table(
        **SHEET, data_range="A1:D7", table_name="Итог", table_style="tablestyledark2"
    )
    table = saved().tables["Итог"]
    assert (table.ref, table.tableStyleInfo.name) == ("A1:D7", "TableStyleDark2")
    assert table.column_names == [cell.value for cell in saved()[1]] == [*SALES[0], "Column4"]
    assert excel.apply_formula(**SHEET, cell="D3", formula="=[@Amount]*2")["value"] == 40
    assert saved()["D3"].value == "=Итог[[#This Row],[Amount]]*2"
    for arguments, advice in (
        ({"data_range": "D7:E9"}, "overlaps the table Итог"),
        ({"data_range": "F1:G1"}, "at least one row"),
        ({"data_range": "F1:G2", "table_name": "итог"}, "already used"),
        ({"data_range": "F1:G2", "table_name": "Q1"}, "look like a cell"),
        ({"data_range": "F1:G2", "table_name": "a b"}, "only letters"),
        ({"data_range": "F1:G2", "table_style": "Medium9"}, "TableStyleMedium9"),
    ):
        assert advice in excel.refuses("create_table", **SHEET, **arguments)


@pytest.mark.parametrize("kind", ["bar", "line", "area", "scatter"])
def test_charts_have_visible_titled_axes(excel, saved, workspace, kind):
    titles = {"title": "Продажи", "x_axis": "Across", "y_axis": "Up"}
    excel.create_chart(**SHEET, data_range="A1:C7", chart_type=kind, target_cell="E2", **titles)
    excel.create_worksheet(**FILE, sheet_name="Later")
    [chart] = saved()._charts
    assert chart.tagname == f"{kind}Chart"
    with zipfile.ZipFile(workspace / "book.xlsx") as package:
        xml = etree.fromstring(package.read("xl/charts/chart1.xml"))
    assert [hidden.get("val") for hidden in xml.iter("{*}delete")] == ["0", "0"]
    assert [text.text for text in xml.iter("{*}t")] == list(titles.values())
    assert [(s.tx.strRef.f, (s.val or s.yVal).numRef.f) for s in chart.series] == [
        ("'Sheet1'!$B$1", "'Sheet1'!$B$2:$B$7"),
        ("'Sheet1'!$C$1", "'Sheet1'!$C$2:$C$7"),
    ]
    assert (chart.anchor._from.row, chart.anchor._from.col) == (1, 4)


def test_a_pie_of_data_on_another_sheet(excel, saved):
    excel.create_worksheet(**FILE, sheet_name="Charts")
    pie = {**FILE, "sheet_name": "Charts", "chart_type": "pie", "target_cell": "A1"}
    assert "at most 1 column" in excel.refuses("create_chart", **pie, data_range="Sheet1!A1:C7")
    excel.create_chart(**pie, data_range="sheet1!B1:C7")
    [chart] = saved("Charts")._charts
    assert (chart.tagname, chart.series[0].cat.strRef.f) == ("pieChart", "'Sheet1'!$B$2:$B$7")


@pytest.mark.parametrize(
    ("function", "north"),
    [("sum", 6.3), ("mean", 2.1), ("median", 0.2), ("min", 0.1), ("max", 6), ("count", 3)],
)
def test_pivot_aggregates(excel, saved, function, north):
    result = excel.create_pivot_table(**PIVOT, agg_func=function)
    written = [list(row) for row in saved(result["sheet"]).values]
    assert written == result["rows"]
    assert (written[0], written[2]) == (["Region", f"Amount ({function})"], ["North", north])


def test_pivot_with_columns(excel, saved):
    excel.create_pivot_table(**PIVOT)
    result = excel.create_pivot_table(**PIVOT, columns=["Year"], agg_func="sum")
    assert (result["sheet"], result["non_numbers_ignored"]) == ("Sheet1_pivot2", 1)
    sheet = saved("Sheet1_pivot2")
    assert list(sheet.values) == [
        ("Region", "2025", "2026"),
        ("=1+1", None, None),
        ("North", 0.3, 6),
        ("South", None, 20),
        ("(blank)", 5, None),
    ]
    assert sheet["A2"].data_type == "s"


def test_pivot_refusals(excel):
    for arguments, advice in (
        ({"rows": ["City"]}, "Choose from: Region, Year, Amount"),
        ({"values": []}, "at least one"),
        ({"values": ["Region"]}, "holds no numbers"),
        ({"agg_func": "mode"}, "median"),
        ({"data_range": "A1:C1"}, "no data"),
    ):
        assert advice in excel.refuses("create_pivot_table", **PIVOT | arguments)
    excel.apply_formula(**SHEET, cell="C2", formula="=1/0")
    assert "C2 has no usable value" in excel.refuses("create_pivot_table", **PIVOT)
    assert excel.get_workbook_metadata(**FILE)["sheets"] == ["Sheet1"]


def test_columns_grow_until_numbers_and_hemmed_in_text_show(excel, saved):
    rows = [["A title that runs on to the right"], [1, "Novosibirsk region", 1500000.5, 2]]
    excel.write_data_to_excel(**SHEET, data=rows, start_cell="E1")
    excel.format_range(**SHEET, start_cell="E2", end_cell="H2", number_format="#,##0.00")
    widths = {letter: column.width for letter, column in saved().column_dimensions.items()}
    assert widths == {"F": len("Novosibirsk region") + 2, "G": len("1,500,000.50") + 2}
