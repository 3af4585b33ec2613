import pytest
from docx.shared import Pt
from lxml import etree

from tests.servers.test_word import Report


@pytest.fixture
def report(connect, workspace):
    return Report(connect("word"), workspace / "Report.docx")


@pytest.fixture(autouse=True)
def table(report):
    report.add_table(rows=3, cols=3, data=[list("abc"), list("def"), list("ghi")])


def test_tables_do_not_touch(report):
    report.add_table(rows=2, cols=2, data=[["x"]])
    rows = [[cell.text for cell in row.cells] for row in report.open().tables[1].rows]
    assert rows == [["x", ""], ["", ""]]
    assert len(report.xml("//w:tbl[1]/following-sibling::*[1]/self::w:p")) == 1


def test_header_survives_banding_and_new_text(report):
    report.highlight_table_header(table_index=0, header_color="navy", text_color="FFFF00")
    report.apply_table_alternating_rows(table_index=0, color1="111111", color2="222222")
    report.format_table_cell_text(
        table_index=0, row_index=0, col_index=0, text_content="Name", font_size=9
    )
    assert report.xml("//w:tc[1]//@w:fill") == ["000080", "222222", "111111"]
    [run] = report.open().tables[0].cell(0, 0).paragraphs[0].runs
    assert (run.text, run.bold, run.font.size) == ("Name", True, Pt(9))
    assert str(run.font.color.rgb) == "FFFF00"


def test_format_table(report):
    report.format_table(
        table_index=0, has_header_row=True, border_style="double", shading=["", "red"]
    )
    assert report.xml("//w:tblBorders/*/@w:val") == ["double"] * 6
    assert report.xml("//w:tr[.//w:tblHeader]//w:r[w:rPr/w:b]/w:t/text()") == list("abc")
    assert report.xml("//w:tc[.//@w:fill='FF0000']//w:t/text()") == list("def")
    report.format_table(table_index=0, has_header_row=False)
    assert not report.xml("//w:tblHeader | //w:b[@w:val='1']")


def test_cell_properties_are_in_schema_order(report):
    cell = {"table_index": 0, "row_index": 1, "col_index": 1}
    report.set_table_alignment_all(table_index=0, horizontal="right", vertical="bottom")
    report.set_table_cell_alignment(**cell, horizontal="justify", vertical="center")
    report.set_table_cell_padding(**cell, right=10, top=0, unit="percent")
    report.set_table_cell_shading(**cell, fill_color="00FF00", pattern="solid")
    assert report.xml("//w:tr[2]//w:jc/@w:val") == ["right", "both", "right"]
    assert report.xml("//w:tr[2]//w:vAlign/@w:val") == ["bottom", "center", "bottom"]
    assert report.xml("//w:tcMar/*/@w:w") == ["0", "288"]
    assert report.xml("//w:shd/@*") == ["solid", "00FF00", "00FF00"]
    order = [etree.QName(each).localname for each in report.xml("//w:tcPr[w:shd]//*")]
    assert order == ["tcW", "shd", "tcMar", "top", "right", "vAlign"]


def test_merges_keep_text(report):
    report.merge_table_cells_horizontal(table_index=0, row_index=0, start_col=0, end_col=1)
    report.merge_table_cells_vertical(table_index=0, col_index=2, start_row=1, end_row=2)
    assert report.get_document_text() == "a b\t\tc\nd\te\tf i\ng\th\t"
    corner = {"table_index": 0, "start_row": 0, "start_col": 0, "end_row": 1}
    assert "cuts through" in report.refuses("merge_table_cells", **corner, end_col=2)
    report.merge_table_cells(**corner, end_col=1)
    merged = report.open().tables[0]
    assert (merged.cell(1, 1).text, merged.cell(2, 2).text) == ("a\nb\nd\ne", "f\ni")


def test_widths(report):
    def points():
        table = report.open().tables[0]
        widths = [column.width.pt for column in table.columns]
        assert widths == [cell.width.pt for cell in table.rows[2].cells]
        return widths

    report.set_table_column_widths(table_index=0, widths=[50, 25, 25], width_type="percent")
    assert points() == [216, 108, 108]
    report.set_table_column_width(table_index=0, col_index=0, width=1.5, width_type="inches")
    assert points() == [108, 108, 108]
    report.set_table_width(table_index=0, width=300)
    assert (points(), report.open().tables[0].autofit) == ([100, 100, 100], False)
    report.search_and_replace(find_text="e", replace_text="a much longer text")
    report.auto_fit_table_columns(table_index=0)
    fitted = report.open().tables[0]
    assert fitted.autofit
    assert fitted.columns[1].width > 3 * fitted.columns[0].width
