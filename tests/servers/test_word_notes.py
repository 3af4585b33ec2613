import pytest
from docx.shared import Pt

from tests.servers.test_word import Report


@pytest.fixture
def report(connect, workspace):
    return Report(connect("word"), workspace / "Report.docx")


@pytest.fixture(autouse=True)
def content(report):
    report.write("Sales rose, costs rose.", "Outlook")


def test_marks_stand_where_they_were_asked_for(report):
    report.add_footnote_after_text(search_text="rose", footnote_text="Net")
    report.add_footnote_before_text(search_text="costs", footnote_text="Fixed")
    report.add_footnote_to_document(paragraph_index=0, footnote_text="Ledger")
    report.add_footnote_robust(search_text="Out", footnote_text="Rough")
    flow = "|".join(report.xml("//w:t/text() | //w:footnoteReference/@w:id"))
    assert flow == "Sales |rose|1|, |2|costs| rose.|3|Out|4|look"
    notes = report.xml("//w:footnote[@w:id>0]//w:t/text()", "footnotes")
    assert notes == [" Net", " Fixed", " Ledger", " Rough"]


def test_an_endnote_has_its_part_separators_and_styles(report):
    report.add_endnote_to_document(paragraph_index=1, endnote_text="See the plan")
    assert report.xml("//w:p[2]//w:endnoteReference/@w:id") == ["1"]
    assert report.xml("//@w:type", "endnotes") == ["separator", "continuationSeparator"]
    assert report.xml("//w:endnotePr/w:endnote/@w:id", "settings") == ["-1", "0"]
    assert report.open().styles["endnote reference"].font.superscript
    parts = report.open().part.package.iter_parts()
    assert any(part.content_type.endswith(".endnotes+xml") for part in parts)


def test_output_filename_leaves_the_source(report):
    before = report.path.read_bytes()
    note = {"paragraph_index": 0, "footnote_text": "Net", "output_filename": "Noted"}
    report.add_footnote_enhanced(**note)
    assert report.path.read_bytes() == before
    assert report.session.validate_document_footnotes(filename="Noted")["footnotes"] == [
        {"id": 1, "text": "Net"}
    ]
    assert "already exists" in report.refuses("add_footnote_enhanced", **note)


def test_an_ambiguous_place(report):
    note = {"search_text": "rose", "footnote_text": "Net"}
    assert "more than once" in report.refuses("add_footnote_robust", **note)
    report.add_footnote_robust(**note, validate_location=False)
    assert report.xml("//w:r[w:footnoteReference]/following::w:t/text()")[0] == ", costs rose."


def test_style(report):
    report.customize_footnote_style(numbering_format="I, II, III", start_number=3, font_size=8)
    assert report.xml("//w:sectPr/w:footnotePr/*/@w:val") == ["upperRoman", "3"]
    assert report.open().styles["footnote text"].font.size == Pt(8)
    report.add_footnote_to_document(paragraph_index=1, footnote_text="Rough")
    assert "Outlook[III]" in report.pdf().pages[0].extract_text()


def test_delete(report):
    for place, text in (("Sales", "Net"), ("costs", "Fixed"), ("Outlook", "Rough")):
        report.add_footnote_after_text(search_text=place, footnote_text=text)
    assert "2 footnotes" in report.refuses("delete_footnote_from_document", search_text="rose")
    report.delete_footnote_from_document(search_text="costs")
    report.delete_footnote_robust(search_text="Rough")
    assert report.xml("//w:footnoteReference/@w:id") == ["1"]
    report.delete_footnote_from_document(footnote_id=1)
    assert report.xml("//@w:id", "footnotes") == ["-1", "0"]
    assert report.texts() == ["Sales rose, costs rose.", "Outlook"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("delete_footnote_robust", {"footnote_id": 2}),
        (
            "add_footnote_robust",
            {"paragraph_index": 0, "footnote_text": "x", "auto_repair": True},
        ),
    ],
)
def test_orphans_are_found_and_mended(report, tool, arguments):
    for index in (0, 1):
        report.add_footnote_to_document(paragraph_index=index, footnote_text="Net")
    report.rewrite("word/document.xml", 'w:id="1"', 'w:id="7"')
    found = report.validate_document_footnotes()
    assert not found["valid"]
    assert (found["marks_without_note"], found["notes_without_mark"]) == ([7], [1])
    getattr(report, tool)(**arguments)
    assert report.validate_document_footnotes()["valid"]
