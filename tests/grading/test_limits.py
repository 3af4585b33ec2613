"""A deliverable that is oversized, damaged or hidden fails with the reason."""

import io
import zipfile

import openpyxl
import pytest

from pytest_cowork import DataFile, Document, Sheet

ROWS = [{"N": 1, "M": 2}]


def workbook(edit):
    book = openpyxl.Workbook()
    book.create_sheet("S").append(["N", "M"])
    book["S"].append([1, 2])
    edit(book["S"])
    book.save(file := io.BytesIO())
    return file.getvalue()


def replaced(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as target:
            for name in source.namelist():
                target.writestr(name, source.read(name).replace(old, new))
        return file.getvalue()


def explain(paper, check, content):
    paper.expect(check)
    paper.scene.write(check._path, content)
    return paper.grade().explain()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", lambda: "N,M" + "\n1,2" * 1_000_000, "more than 100,000 lines"),
        ("a.csv", lambda: "N,M" + "\r1,2" * 100_001, "more than 100,000 lines"),
        ("a.csv", lambda: "N;M" + ";" * 1_000_000, "more than 1,000,000 cells"),
        ("a.csv", lambda: 'N,M\n"' + "x" * 200_000, "is not CSV"),
        ("a.json", lambda: "[" * 100_000, "is not JSON"),
        ("a.json", lambda: '{"N": 1e' + "9" * 30 + "}", "is not JSON"),
        ("a.json", lambda: "[" + "{}," * 100_000 + "{}]", "more than 100,000 objects"),
        ("a.json", lambda: str({str(n): 1 for n in range(101)}).replace("'", '"'), "100 fields"),
    ],
)
def test_a_data_file(paper, name, content, reason):
    assert reason in explain(paper, DataFile(name, ROWS), content())


def test_cells_are_counted_across_sheets(paper):
    def widen(sheet):
        for each in sheet.parent:
            for row in range(3, 34):
                each.cell(row, 16_384, 1)

    assert "1,000,000 cells" in explain(paper, Sheet("a.xlsx", "S", ROWS), workbook(widen))


@pytest.mark.parametrize(
    ("formula", "reason"),
    [("=SEQUENCE(1000000,100)", "#NUM!"), ('=REPT("x",2000000000)', "#VALUE!")],
)
def test_a_formula_with_a_huge_result(paper, formula, reason):
    data = workbook(lambda sheet: sheet.cell(2, 2, formula))
    assert reason in explain(paper, Sheet("a.xlsx", "S", ROWS), data)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"<w:p/>" * 100_001, "more than 100,000 paragraphs"),
        (b"<w:tbl><w:tr><w:tc>" * 500 + b"</w:tc></w:tr></w:tbl>" * 500, "not a readable"),
    ],
    ids=["long", "deep"],
)
def test_a_document(paper, body, reason):
    data = replaced(paper.scene.document(["1"]), b"<w:body>", b"<w:body>" + body)
    assert reason in explain(paper, Document("a.docx", states=[1]), data)


@pytest.mark.parametrize(
    ("hide", "cell"),
    [
        (lambda sheet: setattr(sheet, "sheet_state", "veryHidden"), "A1"),
        (lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True), "A2"),
        (lambda sheet: sheet.column_dimensions.group("B", "B", hidden=True), "B1"),
        (lambda sheet: sheet.column_dimensions.group("A", "B", hidden=True), "A1"),
    ],
)
def test_an_answer_that_a_reader_cannot_see(paper, hide, cell):
    found = explain(paper, Sheet("a.xlsx", "S", ROWS), workbook(hide))
    assert f"S!{cell}: expected it visible, found it hidden" in found


def test_what_was_hidden_before_or_holds_nothing_may_be_hidden(paper):
    def hide(sheet):
        sheet.column_dimensions.group("A", "A", hidden=True)
        sheet.column_dimensions.group("C", "D", hidden=True)
        sheet.row_dimensions[3].hidden = True

    paper.scene.write(
        "a.xlsx", workbook(lambda sheet: sheet.column_dimensions.group("A", hidden=True))
    )
    paper.expect(Sheet("a.xlsx", "S", [{"N": 1, "M": 3}]))
    paper.scene.write("a.xlsx", replaced(workbook(hide), b"<v>2</v>", b"<v>3</v>"))
    assert paper.grade().passed


@pytest.mark.parametrize(("shown", "passed"), [("0%", True), ('0"%"', False), ("0\\%", False)])
def test_a_percent_sign_that_is_only_text_multiplies_nothing(paper, shown, passed):
    paper.expect(Sheet("a.xlsx", "S", [{"N": 1, "M": 200}]))
    paper.scene.write(
        "a.xlsx", workbook(lambda sheet: setattr(sheet["B2"], "number_format", shown))
    )
    assert paper.grade().passed is passed
