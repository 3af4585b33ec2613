import pytest

from tests.servers.test_word import Report


@pytest.fixture
def report(connect, workspace):
    return Report(connect("word"), workspace / "Report.docx")


def test_replace_spans_runs_and_reaches_everywhere(report):
    document = report.open()
    paragraph = document.add_paragraph("Dear ")
    paragraph.add_run("{NA").bold = True
    paragraph.add_run("M")
    paragraph.add_run("E}, {NAME}!").italic = True
    document.add_table(1, 1).cell(0, 0).add_table(1, 1).cell(0, 0).text = "{NAME}"
    document.sections[0].header.paragraphs[0].text = "To {NAME}"
    document.sections[0].footer.paragraphs[0].text = "For {NAME}"
    document.save(report.path)
    assert "Replaced 5" in report.search_and_replace(find_text="{NAME}", replace_text=r"\1 Co")
    assert [(run.text, run.bold, run.italic) for run in report.open().paragraphs[0].runs] == [
        ("Dear ", None, None),
        (r"\1 Co", True, None),
        (r", \1 Co!", None, True),
    ]
    assert report.xml("//w:tbl//w:t/text()") == [r"\1 Co"]
    assert report.get_document_outline()["elsewhere"] == [
        {"in": "header", "text": r"To \1 Co"},
        {"in": "footer", "text": r"For \1 Co"},
    ]


@pytest.mark.parametrize(("old", "new"), [("aa", "a"), ("a", "aa"), ("b\ta", ""), ("ab", "\n")])
def test_replace_agrees_with_str_however_runs_are_cut(report, old, new):
    text, document = "aaab\taab a", report.open()
    for start in range(len(text)):
        for end in range(start, len(text)):
            paragraph = document.add_paragraph()
            for part in (text[:start], text[start:end], text[end:]):
                paragraph.add_run(part)
    document.save(report.path)
    report.search_and_replace(find_text=old, replace_text=new)
    assert set(report.texts()) == {text.replace(old, new)}


def test_format_text_keeps_earlier_formatting(report):
    report.add_paragraph(text="one two three", italic=True)
    report.format_text(paragraph_index=0, start_pos=4, end_pos=7, bold=True)
    report.format_text(paragraph_index=0, start_pos=6, end_pos=13, underline=True)
    runs = report.open().paragraphs[0].runs
    assert all(run.italic for run in runs)
    assert [(run.text, run.bold, run.underline) for run in runs] == [
        ("one ", None, None),
        ("tw", True, None),
        ("o", True, True),
        (" three", None, True),
    ]


def test_delete_takes_notes_along_and_keeps_section_breaks(report):
    report.write("a", "b")
    report.add_footnote_to_document(paragraph_index=0, footnote_text="gone")
    document = report.open()
    document.add_section()
    document.save(report.path)
    report.delete_paragraph(paragraph_index=2)
    report.delete_paragraph(paragraph_index=0)
    assert (report.texts(), len(report.open().sections)) == (["b", ""], 2)
    assert report.validate_document_footnotes() == {"valid": True, "footnotes": []}


@pytest.mark.parametrize(("rule", "kept"), [(None, ["Sub", "deep"]), ("same_level", [])])
def test_block_below_header(report, rule, kept):
    report.write("Risks", "#Risks", "old", "##Sub", "deep", "#Next")
    report.replace_paragraph_block_below_header(
        header_text="risks", new_paragraphs=["x", "y"], detect_block_end_fn=rule
    )
    assert report.texts() == ["Risks", "Risks", "x", "y", *kept, "Next"]


def test_block_between_anchors(report):
    report.write("END", "START here", "#old")
    report.add_table(rows=1, cols=1)
    report.write("END", "tail")
    anchors = {"start_anchor_text": "START", "end_anchor_text": "END", "new_paragraphs": ["x"]}
    assert "No paragraph" in report.refuses("replace_block_between_manual_anchors", **anchors)
    report.replace_block_between_manual_anchors(
        **anchors, match_fn="contains", new_paragraph_style="Quote"
    )
    assert report.get_document_text() == "END\nSTART here\nx\nEND\ntail"
    assert report.open().paragraphs[2].style.name == "Quote"
