import io
import random

import pypdf
import pytest
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from pytest_cowork import Pdf, PdfPages
from pytest_cowork._certify.pdfs import page_edits, pdf_edits
from pytest_cowork._errors import TaskError
from pytest_cowork._typesetting import typeset

LONG = "Ёлка и партнёры, a customer whose name is far too long for any one line of a cell"
ROWS = [{"Customer": LONG, "Amount": 1500}, {"Customer": "Vega", "Amount": 700}]


def grid(rows):
    return [[*rows[0]], *([*row.values()] for row in rows)]


def grade(paper, data):
    paper.scene.write("out.pdf", data)
    return paper.grade()


@pytest.mark.parametrize("ruled", [True, False])
def test_facts_headings_and_a_table_whose_cell_wraps(paper, ruled):
    paper.expect(Pdf("out.pdf", states={"Total": 2200}, headings="Debts", table=ROWS))

    def verdict(total, rows):
        return grade(paper, typeset(["# Debts", grid(rows), f"Total: {total}"], ruled=ruled))

    assert verdict("2 200,00", ROWS).passed
    assert "expected 2200, found '2201'" in verdict(2201, ROWS).explain()
    assert "found 'Vega', '701'" in verdict(2200, [ROWS[0], ROWS[1] | {"Amount": 701}]).explain()
    assert not verdict(2200, [*ROWS, ROWS[1]]).passed
    assert not verdict(2200, ROWS[:1]).passed


def test_a_line_that_wrapped_is_read_whole_and_one_that_ended_is_not(paper):
    names = [f"Customer{number}" for number in range(30)]
    paper.expect(Pdf("out.pdf", states={"Late": names, "Count": 30}))
    assert grade(paper, typeset([f"Count: 30\nLate: {', '.join(names)}\nThank you"])).passed
    assert not grade(paper, typeset([f"Count: 30\nLate: {', '.join(names[:-1])}"])).passed


def test_a_section_ends_at_the_next_heading_of_its_size(paper):
    paper.expect(Pdf("out.pdf", under="North", states={"Total": 5}))
    north, south = ["## North", "### Sums", "Total: 5"], ["## South", "Total: 7"]
    body = "The sums below are the ones that were asked for."
    assert grade(paper, typeset(["# Report", body, *north, *south])).passed
    assert not grade(paper, typeset([body, "## North", "## South", "Total: 5"])).passed


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 1, "black")]])
@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_runs_over_pages_that_have_a_footer(paper, style, repeated):
    rows = [
        {"Item": f"Item {n}", "Note": "late" if n % 7 else None, "Sum": n**3} for n in range(60)
    ]
    paper.expect(Pdf("out.pdf", table=rows))

    def footer(canvas, document):
        canvas.drawString(280, 30, f"Page {document.page}")

    table = Table(
        grid(rows), repeatRows=repeated, style=[*style, ("ALIGN", (2, 0), (2, -1), "RIGHT")]
    )
    SimpleDocTemplate(saved := io.BytesIO()).build([Paragraph("Items"), table], footer, footer)
    assert len(pypdf.PdfReader(saved).pages) == 2
    assert grade(paper, saved.getvalue()).passed


def test_what_the_word_server_converts(desk):
    desk.expect(Pdf("out.pdf", states={"Total": 2200}, under="Debts", table=ROWS))
    desk.scene.write("out.docx", desk.scene.document(["# Debts", "Total: 2200", ROWS]))
    desk.call("word", "convert_to_pdf", filename="out.docx")
    assert desk.grade().passed


def test_text_off_the_page_states_nothing(paper):
    paper.expect(Pdf("out.pdf", states=[4321]))
    for left, passes in ((50, True), (-500, False)):
        canvas = Canvas(saved := io.BytesIO())
        canvas.drawString(50, 700, "The total")
        canvas.drawString(left, 600, "4321")
        canvas.save()
        assert grade(paper, saved.getvalue()).passed == passes


def test_a_file_that_cannot_be_read_fails_with_the_reason(paper):
    paper.expect(Pdf("out.pdf", states=[4321]))
    good = typeset(["4321"])
    locked = pypdf.PdfWriter(io.BytesIO(good))
    locked.encrypt("secret")
    locked.write(saved := io.BytesIO())
    for data, reason in {
        b"4321": "not a readable PDF",
        good[: len(good) // 2]: "not a readable PDF",
        saved.getvalue(): "Password",
        typeset([]): "has no text",
        typeset(["4321", "---"] * 101): "more than 100 pages",
    }.items():
        assert reason in grade(paper, data).explain()


def test_no_damage_to_its_bytes_breaks_the_grader(paper):
    paper.expect(Pdf("out.pdf", states=[4321]))
    canvas = Canvas(saved := io.BytesIO(), pageCompression=0)
    canvas.drawString(50, 700, "4321")
    canvas.save()
    draw, verdicts = random.Random(0), set()
    for _ in range(150):
        data = bytearray(saved.getvalue())
        for _ in range(3):
            data[draw.randrange(len(data))] = draw.choice(b"0 9/<>[]()Rx-")
        verdicts.add(grade(paper, bytes(data)).passed)
    assert verdicts == {True, False}


def test_pages_of_other_files(paper):
    first, attached = typeset(["One", "---", "Two", "---", "Three"]), typeset(["Four"])
    paper.scene.write("in.pdf", first)
    paper.expect(PdfPages("out.pdf", [("in.pdf", 3), ("in.pdf", 1), (attached, 1)]))
    right = typeset(["Three", "---", "One", "---", "Four"])
    verdict = grade(paper, typeset(["Three", "---", "Two", "---", "Four"]))
    assert "page 2: expected what begins 'one', found what begins 'two'" in verdict.explain()
    assert verdict.score == pytest.approx(2 / 3, abs=0.001)
    edits = list(page_edits("out.pdf", right))
    assert [grade(paper, edit.content).passed for edit in edits] == [e.harmless for e in edits]
    assert {edit.harmless for edit in edits} == {True, False}


@pytest.mark.parametrize(
    ("pages", "message"),
    [([], "at least one"), ([("no.pdf", 1)], "not an input"), ([("in.pdf", 2)], "no page 2")],
)
def test_pages_that_do_not_exist_are_the_authors_mistake(paper, pages, message):
    paper.scene.write("in.pdf", typeset(["One"]))
    with pytest.raises(TaskError, match=message):
        paper.expect(PdfPages("out.pdf", pages))


def test_certification_shows_a_column_that_is_not_graded(paper):
    answer = typeset(["# Debts", "Total: 2200.50", grid(ROWS)])
    paper.expect(Pdf("out.pdf", states={"Total": 2200.5}, table=ROWS, free="Amount"))
    edits = pdf_edits("out.pdf", answer, [], paper.scene.now)
    wrong = {e.place for e in edits if grade(paper, e.content).passed != e.harmless}
    # With the amounts ungraded, the customers can change places too.
    assert wrong == {"out.pdf/table 1/Amount", "out.pdf/table 1/Customer"}


def test_a_table_in_which_only_every_other_row_has_rules_and_letters_cross_them(paper):
    rows = [{"Item": f"Item {n}", "Sum": n} for n in range(3)]
    paper.expect(Pdf("out.pdf", table=rows))
    style = [("BOX", (0, 0), (-1, -1), 1, "black"), ("TOPPADDING", (0, 0), (-1, -1), -4)]
    style += [("GRID", (0, row), (-1, row), 1, "black") for row in (0, 2)]
    SimpleDocTemplate(saved := io.BytesIO()).build([Table(grid(rows), style=style)])
    assert grade(paper, saved.getvalue()).passed


def test_a_row_of_an_unruled_table_in_which_several_cells_wrap(paper):
    rows = [{"Customer": LONG, "Note": LONG[::-1]}, {"Customer": "Vega", "Note": "late"}]
    paper.expect(Pdf("out.pdf", table=rows))
    assert grade(paper, typeset([grid(rows)], ruled=False)).passed


def test_a_table_goes_on_from_the_last_part_of_a_page(paper):
    paper.expect(Pdf("out.pdf", table=ROWS))
    pages = ["# Debts", "These are owed.", grid(ROWS[:1]), "---", [["Vega", 700], ["", ""]]]
    assert grade(paper, typeset(pages)).passed


def test_an_input_file_may_be_cut_in_place(paper):
    paper.scene.write("out.pdf", typeset(["One", "---", "Two"]))
    paper.expect(PdfPages("out.pdf", [("out.pdf", 2)]))
    assert "page 1: expected no page, found what begins 'one'" in paper.grade().explain()
    assert grade(paper, typeset(["Two"])).passed
