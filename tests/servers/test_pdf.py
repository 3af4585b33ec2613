import io

import pytest
from pypdf import PdfReader, PdfWriter
from reportlab.pdfgen.canvas import Canvas

from cowork_servers._pdf import files, pages, searching
from pytest_cowork._typesetting import typeset

TABLE = [["Item", "Units", "Price"], ["Copy paper", 12, "390.00"]]
REPORT = ["Счёт 17 is due", TABLE, "---", "Invoice 18", "Invoice 19", "---", "Last invoice"]


@pytest.fixture(scope="module")
def report():
    return typeset(REPORT)


@pytest.fixture
def pdf(connect, workspace, report):
    (workspace / "a.pdf").write_bytes(report)
    return connect("pdf-tools")


def texts(pdf, path, **range_of_pages):
    read = pdf.read_pdf_pages(pdf_file_path=path, **range_of_pages or {"end_page": 99})
    return [" ".join(page["text"].split()) for page in read["pages"]]


def test_pages_are_read_with_a_tables_row_on_one_line(pdf, monkeypatch):
    read = pdf.read_pdf_pages(pdf_file_path="a.pdf")
    assert (read["total_pages"], read["remaining"]) == (3, 2)
    lines = read["pages"][0]["text"].splitlines()
    [header, row] = [line for line in lines if "Units" in line or "paper" in line]
    assert (lines[0].strip(), row.split()) == ("Счёт 17 is due", ["Copy", "paper", "12", "390.00"])
    assert abs(header.index("Price") - row.index("390.00")) < 5
    assert texts(pdf, "a.pdf", start_page=2) == ["Invoice 18 Invoice 19"]
    assert len(texts(pdf, "a.pdf", start_page=2, end_page=50)) == 2
    assert "1 to 3" in pdf.refuses("read_pdf_pages", pdf_file_path="a.pdf", start_page=4)
    backwards = {"pdf_file_path": "a.pdf", "start_page": 3, "end_page": 2}
    assert "before" in pdf.refuses("read_pdf_pages", **backwards)
    monkeypatch.setattr(pages, "_ENOUGH_TEXT", 5)
    assert pdf.read_pdf_pages(pdf_file_path="a.pdf", end_page=3)["remaining"] == 2


def test_text_in_a_form_and_the_files_properties(pdf, workspace, monkeypatch):
    canvas = Canvas(str(workspace / "form.pdf"), pagesize=(200, 300))
    canvas.setTitle("Акт")
    canvas.beginForm("stamp")
    canvas.drawString(9, 9, "Paid")
    canvas.endForm()
    canvas.doForm("stamp")
    canvas.save()
    assert texts(pdf, "form.pdf") == ["Paid"]
    info = pdf.get_pdf_info(pdf_file_path="form.pdf")
    assert (info["total_pages"], info["page_sizes"]) == (1, [[200, 300]])
    assert info["properties"]["Title"] == "Акт"
    assert info["bytes"] == (workspace / "form.pdf").stat().st_size
    monkeypatch.setattr(files, "_MAX_OPERATIONS", 8)
    assert "steps to draw" in pdf.refuses("read_pdf_pages", pdf_file_path="form.pdf")


def test_pages_are_extracted_and_merged_the_same_every_time(pdf, workspace):
    first, _, last = texts(pdf, "a.pdf")
    pdf.extract_pdf_pages(source_path="a.pdf", page_numbers=[3, 1, 3], output_path="out/b.pdf")
    assert texts(pdf, "out/b.pdf") == [last, first, last]
    for name in ("c.pdf", "a.pdf"):
        assert (
            pdf.merge_pdfs(pdf_paths=["out/b.pdf", "a.pdf"], output_path=name)["total_pages"] == 6
        )
    assert texts(pdf, "a.pdf")[2:4] == [last, first]
    assert (workspace / "a.pdf").read_bytes() == (workspace / "c.pdf").read_bytes()
    for numbers, path, words in [
        ([0], "d.pdf", "no page 0"),
        ([], "d.pdf", "0 pages"),
        ([1], "d", ".pdf"),
    ]:
        arguments = {"source_path": "a.pdf", "page_numbers": numbers, "output_path": path}
        assert words in pdf.refuses("extract_pdf_pages", **arguments)
    assert not list(workspace.glob("d*"))


def test_a_search_is_paged(pdf):
    found = pdf.search_pdf_content(
        pdf_file_path="a.pdf", pattern=r"(счет|invoice) \d+", page_size=2
    )
    assert [match["match"] for match in found["matches"]] == ["Счёт 17", "Invoice 18"]
    assert (found["total"], found["remaining"]) == (3, 1)
    search = {"search_id": found["search_id"]}
    assert pdf.search_pdf_next_page(**search)["matches"] == [
        {"pdf_page": 2, "match": "Invoice 19", "context": "Invoice 18 Invoice 19"}
    ]
    assert "1 to 2" in pdf.refuses("search_pdf_next_page", **search)
    assert pdf.search_pdf_prev_page(**search) == found
    assert pdf.search_pdf_go_page(**search, page_number=2)["remaining"] == 0
    info = pdf.search_pdf_info(**search)
    assert (info["page"], info["pdf_pages"]) == (2, [1, 2])
    assert pdf.search_pdf_content(pdf_file_path="a.pdf", pattern="18 invoice")["total"] == 1
    assert pdf.search_pdf_content(pdf_file_path="a.pdf", pattern="z*")["matches"] == []
    assert "search-1" in pdf.refuses("search_pdf_info", search_id="7")


def test_a_search_is_bounded(pdf, workspace, monkeypatch):
    (workspace / "long.pdf").write_bytes(typeset(["a" * 60]))
    monkeypatch.setattr(searching, "_SECONDS_A_PAGE", 0.02)
    monkeypatch.setattr(searching, "MAX_MATCHES", 5)
    for pattern, words in [
        ("(", "no regular"),
        ("(a{999}){999}", "repeats"),
        (r"(a|aa)+\1\d", "too long"),
    ]:
        assert words in pdf.refuses("search_pdf_content", pdf_file_path="long.pdf", pattern=pattern)
    found = pdf.search_pdf_content(pdf_file_path="long.pdf", pattern="a")
    assert (found["total"], found["cut_short"]) == (5, True)


def test_only_a_password_to_open_keeps_a_file_shut(pdf, workspace, report):
    for name, password in [("shut.pdf", "secret"), ("open.pdf", "")]:
        writer = PdfWriter(clone_from=PdfReader(io.BytesIO(report)))
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(workspace / name)
    assert "password" in pdf.refuses("merge_pdfs", pdf_paths=["shut.pdf"], output_path="x.pdf")
    assert pdf.get_pdf_info(pdf_file_path="open.pdf")["encrypted"]
    pdf.merge_pdfs(pdf_paths=["open.pdf"], output_path="x.pdf")
    assert texts(pdf, "x.pdf") == texts(pdf, "a.pdf")


def test_broken_files_are_refused(pdf, workspace, report):
    for content, words in [(b"", "not a PDF"), (b"<html>", "not a PDF"), (report[:900], "damaged")]:
        (workspace / "bad.pdf").write_bytes(content)
        assert words in pdf.refuses("read_pdf_pages", pdf_file_path="bad.pdf")
    assert "outside" in pdf.refuses("get_pdf_info", pdf_file_path="../a.pdf")
    assert "workspace" in pdf.refuses("get_pdf_info", pdf_file_path="https://files.example/a.pdf")


@pytest.mark.parametrize(
    ("limit", "words"),
    [("MAX_PAGES", "3 pages"), ("MAX_PAGE_BYTES", "Page 1"), ("MAX_CALL_BYTES", "These pages")],
)
def test_large_files_are_refused(pdf, monkeypatch, limit, words):
    monkeypatch.setattr(files, limit, 2)
    assert words in pdf.refuses("read_pdf_pages", pdf_file_path="a.pdf")
