import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from pytest_cowork import Document, Moved, Reply, TextFile

ROWS = [{"Quarter": "Q1", "Revenue": 1500}, {"Quarter": "Q2", "Revenue": 700}]


def grade(paper, blocks):
    paper.scene.write("brief.docx", paper.scene.document(blocks))
    return paper.grade()


def test_facts_headings_and_a_table(paper):
    paper.expect(Document("brief.docx", states=[700], headings=["Sales"], table=ROWS))
    assert grade(paper, ["# 1. SALES", "It fell to 700.", [["Other"], ["x"]], ROWS]).passed
    assert (
        "headings: expected 'Sales', found 'Sums'"
        in grade(paper, ["# Sums", "700", ROWS]).explain()
    )
    assert "a mention of 700" in grade(paper, ["# Sales", ROWS]).explain()
    assert "expected one with the columns" in grade(paper, ["# Sales", "700"]).explain()
    assert not grade(paper, ["# Sales", "700", ROWS[:1]]).passed


def test_a_second_table_continues_the_first_or_competes_with_it(paper):
    paper.expect(Document("brief.docx", table=ROWS))
    assert grade(paper, [ROWS[:1], "Continued", ROWS[1:]]).passed
    assert not grade(paper, [ROWS, "Or else", [{"Quarter": "Q1", "Revenue": 9}]]).passed


def test_sections(paper):
    paper.expect(
        Document("brief.docx", under="North", states={"Total": 5}),
        Document("brief.docx", under="South", states={"Total": 6}),
    )
    assert grade(paper, ["# North", "## Sums", "Total: 5", "# South", [["Total", 6]]]).passed
    assert grade(paper, ["# North", "Total: 6", "# South", "Total: 5"]).score == 0
    assert grade(paper, ["# North", "Total: 5"]).score == 0.5


def test_only_what_a_reader_sees_counts(paper):
    paper.expect(Document("brief.docx", states=[1234], never=["secret"]))

    def passes(edit):
        document = docx.Document()
        paragraph = document.add_paragraph("It is 12")
        edit(document, paragraph.add_run("34"))
        document.save(file := io.BytesIO())
        paper.scene.write("brief.docx", file.getvalue())
        return paper.grade().passed

    assert passes(lambda document, run: None)
    assert not passes(lambda document, run: setattr(run.font, "hidden", True))
    assert not passes(lambda document, run: document.sections[0].footer.add_paragraph("Secret"))


def test_a_label_takes_all_the_bullets_below_it(paper):
    paper.expect(Document("brief.docx", states={"Held": ["Vega", "Orion"], "Top": "Vega"}))
    assert grade(paper, ["Held:", "- Orion", "- Vega", "Thanks", "- Top: Vega"]).passed
    assert not grade(paper, ["Held: Vega, Orion", "Top:", "- Vega", "- Orion"]).passed


def test_a_text_box_is_read_once_and_by_its_lines(paper):
    lines = "".join(f"<w:p><w:r><w:t>{t}</w:t></w:r></w:p>" for t in ("Total: 10", "5 are late"))
    box = f"<w:txbxContent>{lines}</w:txbxContent>"
    run = f"""<w:r {nsdecls("w")}>
        <AlternateContent xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006">
            <Choice Requires="wps"><w:drawing>{box}</w:drawing></Choice>
            <Fallback><w:pict>{box.replace("10", "11")}</w:pict></Fallback>
        </AlternateContent></w:r>"""
    document = docx.Document()
    document.add_paragraph("Summary")._p.append(parse_xml(run))
    document.save(file := io.BytesIO())
    paper.expect(Document("brief.docx", states={"Total": 10}, never=[105]))
    paper.scene.write("brief.docx", file.getvalue())
    assert paper.grade().passed


def test_a_file_that_is_no_document(paper):
    paper.expect(Document("brief.docx", states=[1]))
    for data in (b"1", paper.scene.workbook({"S": [[1]]})):
        paper.scene.write("brief.docx", data)
        assert "not a readable Word document" in paper.grade().explain()


def test_text_file_and_reply(paper):
    paper.expect(TextFile("notes/a.md", states=[7, "Vega"]), Reply(states=["over the limit"]))
    paper.scene.write("notes/a.md", "# Vega\n\n8")
    assert paper.grade("Done").score == 0.25
    paper.scene.write("notes/a.md", "# Vega\n\n7")
    assert paper.grade("Declined: it is over the limit.").passed


def test_a_text_file_with_no_other_line(paper):
    paper.expect(TextFile("a.txt", states={"Call": "kept", "1:1 Ann": "moved"}, only=True))
    right = "Changes:\n\n1. Call: kept\n2. 1:1 Ann: moved\n"
    for text, passed in [
        (right, True),
        (f"{right}Lunch: kept", False),
        (f"{right}Call: kept", False),
    ]:
        paper.scene.write("a.txt", text)
        assert paper.grade().passed is passed


def test_moved(paper):
    paper.scene.write("a.txt", "text")
    paper.expect(Moved("a.txt", "done/a.txt"))
    paper.scene.write("done/a.txt", "text")
    assert "expected it gone" in paper.grade().explain()
    (paper.workspace / "a.txt").unlink()
    assert paper.grade().passed
    paper.scene.write("done/a.txt", "other")
    assert not paper.grade().passed


def test_the_options_of_a_table_and_a_heading_with_a_colon(paper):
    paper.expect(
        Document("brief.docx", headings="Sales", table=ROWS, key="Quarter", order_by="Quarter")
    )
    assert grade(paper, ["Sales:", ROWS]).passed
    assert grade(paper, ["Sales:", ROWS[::-1]]).score == 0.75
    wrong = grade(paper, ["Sales", [ROWS[0], ROWS[1] | {"Revenue": 7}]])
    assert "row 3, column 2 (Revenue for Quarter='Q2'): expected 700, found '7'" in wrong.explain()
    assert wrong.to_json()[0]["table"]["total"] == 2


def test_breaks_tabs_and_merged_cells(paper):
    paper.expect(Document("brief.docx", states={"Total": 5, "Late": 6}, table=ROWS))
    document = docx.Document()
    document.add_paragraph("Total\t5\nLate\t6")
    table = document.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(0, 1))
    for row, line in enumerate([ROWS[0], *(row.values() for row in ROWS)]):
        table.cell(row, 0).text, table.cell(row, 2).text = map(str, line)
    document.save(paper.workspace / "brief.docx")
    assert paper.grade().passed


def test_a_text_file_keeps_to_never_and_may_have_other_lines(paper):
    paper.expect(TextFile("a.txt", states={"Call": "kept"}, never=["secret"]))
    for text, passed in [("Call: kept\nLunch: kept", True), ("Call: kept\nSecret", False)]:
        paper.scene.write("a.txt", text)
        assert paper.grade().passed is passed


def test_a_name_that_fits_two_files_or_a_folder(paper):
    paper.expect(TextFile("ё.txt", states=[1]))
    for name in ("е.txt", " ё.txt"):
        paper.scene.write(name, "1")
    assert "ё.txt could be any of" in paper.grade().explain()
    (paper.workspace / "ё.txt").mkdir()
    assert "file: expected one that can be read, found that ё.txt" in paper.grade().explain()


def test_a_section_is_what_lies_below_the_highest_heading_of_that_title(paper):
    paper.expect(Document("brief.docx", under="Sales", states=[700]))
    contents = ["Sales", "Costs"]
    assert grade(paper, [*contents, "# Sales", "## North", "700", "# Costs"]).passed
    assert not grade(paper, [*contents, "700", "# Sales", "# Costs", "700"]).passed
    assert grade(paper, ["Sales", "700", "# Costs"]).passed
    assert not grade(paper, ["Sales", "# Costs", "700"]).passed


def test_a_footer_is_read_but_belongs_to_no_section(paper):
    document = docx.Document()
    document.add_heading("Sales")
    document.sections[0].footer.paragraphs[0].text = "In all 700"
    document.save(saved := io.BytesIO())
    for under, passes in ((None, True), ("Sales", False)):
        paper.expect(Document("out.docx", under=under, states=[700]))
        paper.scene.write("out.docx", saved.getvalue())
        assert paper.grade().passed == passes
        (paper.workspace / "out.docx").unlink()


def test_content_controls_fields_and_row_properties(paper):
    paper.expect(Document("out.docx", states=[700], table=[{"n": 1}]))
    document = docx.Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("7").bold = True
    paragraph.add_run("00")
    control = document.element.makeelement(qn("w:sdt"))
    paragraph._p.addprevious(control)
    control.append(paragraph._p)
    for row, text in zip(document.add_table(2, 1).rows, "n1", strict=True):
        row.height, row.cells[0].text = 200_000, text
    document.save(saved := io.BytesIO())
    paper.scene.write("out.docx", saved.getvalue())
    assert paper.grade().passed
