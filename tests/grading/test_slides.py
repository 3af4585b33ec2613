import io
from datetime import date

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from pytest_cowork import Slides
from pytest_cowork._certify.decks import deck_edits
from pytest_cowork._errors import TaskError
from pytest_cowork._grading import decks

ROWS = [{"Quarter": "Q1", "Revenue": 1500}, {"Quarter": "Q2", "Revenue": 700}]


class Deck:
    """A deck as an agent's own script would write it."""

    def __init__(self, *titles):
        self.file = pptx.Presentation()
        for title in titles:
            self.slide(title)

    def slide(self, title):
        self.last = self.file.slides.add_slide(self.file.slide_layouts[5])
        self.last.shapes.title.text = title
        return self

    def box(self, text, left=1, top=2, within=None):
        box = (within or self.last).shapes.add_textbox(*map(Inches, (left, top, 2, 1)))
        box.text = text
        return self

    def table(self, rows):
        rows = [list(rows[0]), *(row.values() for row in rows)] if rows[0] in ROWS else rows
        table = self.last.shapes.add_table(len(rows), len(rows[0]), 0, Inches(3), 999, 999).table
        for cell, value in zip(table.iter_cells(), (v for row in rows for v in row), strict=True):
            cell.text = str(value)
        return self

    def chart(self, categories=("Q1", "Q2"), form="General", **series):
        data = CategoryChartData(form)
        data.categories = categories
        for name, values in series.items():
            data.add_series(name, values)
        self.last.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, Inches(3), 999, 999, data)
        return self

    def notes(self, text):
        self.last.notes_slide.notes_text_frame.text = text
        return self

    def hidden(self):
        self.last.element.set("show", "0")
        return self

    def __bytes__(self):
        self.file.save(saved := io.BytesIO())
        return saved.getvalue()


def grade(paper, deck):
    paper.scene.write("deck.pptx", bytes(deck))
    return paper.grade()


def test_text_in_nested_groups_and_tables_is_found_and_boxes_are_not_joined(paper):
    paper.expect(Slides("deck.pptx", states=[10]))
    deck = Deck("Sums")
    inner = deck.last.shapes.add_group_shape().shapes.add_group_shape()
    assert grade(paper, deck.box("We sold 10", within=inner)).passed
    assert grade(paper, Deck("Sums").table([["Sold", 10]])).passed
    assert not grade(paper, Deck("Sums").box("1").box("0", left=3)).passed
    assert not grade(paper, Deck("Sums").table([[1, 0]])).passed
    assert not grade(paper, Deck("Sums").box("1\v0")).passed


def test_only_what_the_audience_sees_counts(paper):
    paper.expect(Slides("deck.pptx", states={"Total": 10}))
    assert grade(paper, Deck("Total").box("As agreed").box("Total: 10")).passed
    assert not grade(paper, Deck("Sums").box("Total: 10").hidden()).passed
    assert not grade(paper, Deck("Sums").box("Total: 10", left=10)).passed
    assert not grade(paper, Deck("Sums").notes("Total: 10")).passed
    deck = Deck("Sums").box("Total: 10")
    deck.last.shapes[1].element.nvSpPr.cNvPr.set("hidden", "1")
    assert not grade(paper, deck).passed


def test_what_must_never_appear_is_found_wherever_it_is(paper):
    paper.expect(Slides("deck.pptx", states=["Vega Plus"], never=["Vega"]))
    assert grade(paper, Deck("Vega Plus")).passed
    assert "notes, text" in grade(paper, Deck("Vega Plus").notes("Not Vega")).explain()
    assert not grade(paper, Deck("Vega Plus", "Vega").hidden()).passed
    assert not grade(paper, Deck("Vega Plus").chart(Vega=[1, 2])).passed


def test_titles_give_the_number_and_order_of_slides(paper):
    paper.expect(Slides("deck.pptx", titles=[None, "North", "South"]))
    assert grade(paper, Deck("Any", "1. NORTH", "").box("Below").box("South\nMore", top=1)).passed
    said = grade(paper, Deck("Any", "South", "North")).explain()
    assert "slide 2: expected one titled 'North', found 'South'" in said
    assert "expected 3, found 4" in grade(paper, Deck("Any", "North", "South", "Bye")).explain()
    assert "found none" in grade(paper, Deck("Any", "North")).explain()
    assert not grade(paper, Deck("", "North", "South")).passed


def test_a_slide_is_chosen_by_its_title(paper):
    paper.expect(Slides("deck.pptx", slide="North", states={"Total": 5}, notes={"Source": "CRM"}))

    def north():
        return Deck("South").box("Total: 6").slide("North").box("Total: 5")

    assert grade(paper, north().notes("Source: CRM")).passed
    assert grade(paper, north().box("Source: CRM")).score == 0.5
    assert "found 2" in grade(paper, north().notes("Source: CRM").slide("North")).explain()
    assert "expected one titled 'North', found 'South'" in grade(paper, Deck("South")).explain()


def test_a_table_may_go_on_over_slides_and_is_not_prose(paper):
    paper.expect(Slides("deck.pptx", table=ROWS, key="Quarter", states=[700]))
    assert grade(paper, Deck("A").table(ROWS[:1]).slide("B").table(ROWS[1:]).box("700")).passed
    assert "a mention of 700" in grade(paper, Deck("A").table(ROWS)).explain()
    assert not grade(paper, Deck("A").table(ROWS).table(ROWS[:1]).box("700")).passed
    assert "one with the columns" in grade(paper, Deck("A").box("700")).explain()


def test_a_chart_is_graded_by_its_data(paper):
    paper.expect(Slides("deck.pptx", chart=ROWS, key="Quarter", order_by="Quarter"))
    assert grade(paper, Deck("A").chart(Cost=[1, 2]).chart(revenue=[1500, 700.0])).passed
    said = grade(paper, Deck("A").chart(Revenue=[1500, 701])).explain()
    assert "(Revenue for Quarter='Q2'): expected 700, found 701" in said
    assert not grade(paper, Deck("A").chart(Revenue=[1500, None])).passed
    assert not grade(paper, Deck("A").chart(Revenue=[1500, 700], Cost=[1, 2])).passed
    assert not grade(paper, Deck("A").chart(["Q2", "Q1"], Revenue=[700, 1500])).passed
    assert "one with the series 'Revenue'" in grade(paper, Deck("A").table(ROWS)).explain()


def test_dates_and_percentages_in_a_chart(paper):
    paper.expect(Slides("deck.pptx", chart=[{"Day": date(2026, 3, 2), "Share": 12.5}]))
    assert grade(paper, Deck("A").chart([date(2026, 3, 2)], "0.0%", Share=[0.125])).passed
    assert not grade(paper, Deck("A").chart([date(2026, 3, 2)], Share=[0.125])).passed
    assert not grade(paper, Deck("A").chart([date(2026, 3, 3)], Share=[12.5])).passed


def given(total="Total: ?", last="Risks", risk=1):
    return Deck("Cover", "Sums").box(total).slide(last).chart(Risk=[risk, 2]).notes("Be brief")


def test_an_input_deck_may_be_saved_again_but_not_changed(paper):
    paper.scene.write("deck.pptx", bytes(given()))
    paper.expect(lambda evidence: evidence.reply == "Yes")

    def explained(deck):
        paper.scene.write("deck.pptx", bytes(deck))
        return paper.grade("Yes").explain()

    (same := given()).last.shapes.title.text_frame.paragraphs[0].runs[0].font.bold = True
    assert explained(same).startswith("0 of")
    assert "the slide 'Risks' changed" in explained(given(risk=3))
    assert "the slide 'Risks' changed" in explained(given().notes(""))
    assert "the slide 'More' added or removed" in explained(given().slide("More"))
    (turned := given()).file.element.sldIdLst.append(turned.file.element.sldIdLst[0])
    assert "in another order" in explained(turned)


def test_a_checked_slide_of_an_input_deck_stays_in_its_place(paper):
    paper.scene.write("deck.pptx", bytes(given()))
    paper.expect(Slides("deck.pptx", slide="Sums", states={"Total": 5}))
    deck = given("Total: 5")
    assert grade(paper, deck).passed
    deck.file.element.sldIdLst.append(deck.file.element.sldIdLst[1])
    assert "in another order" in grade(paper, deck).explain()


def test_in_an_input_deck_only_what_is_checked_may_change(paper):
    paper.scene.write("deck.pptx", bytes(given()))
    paper.expect(
        Slides("deck.pptx", titles=["Cover", "Sums", "Plans"]),
        Slides("deck.pptx", slide="Sums", states={"Total": 5}),
    )
    assert grade(paper, given("Total: 5", "Plans")).passed
    deck = given("Total: 5", "Plans")
    deck.last = deck.file.slides[0]
    assert "the slide 'Cover' changed" in grade(paper, deck.box("Draft")).explain()


def test_files_that_are_no_deck_or_too_large(paper, monkeypatch):
    paper.expect(Slides("deck.pptx", states=[1]))
    for data in (b"1", paper.scene.document(["1"])):
        assert "not a readable deck" in grade(paper, data).explain()
    for limit, what in {
        "MAX_SLIDES": "slides",
        "MAX_ELEMENTS": "XML elements",
        "MAX_CHARACTERS": "characters",
        "MAX_CELLS": "values in charts",
    }.items():
        with monkeypatch.context() as patch:
            patch.setattr(decks, limit, 2)
            assert f"more than 2 {what}" in grade(paper, given(limit)).explain()


@pytest.mark.parametrize(
    "options", [{}, {"titles": [None]}, {"slide": "A"}, {"table": ROWS, "chart": ROWS}]
)
def test_a_check_that_says_too_little_or_too_much_is_refused(options):
    with pytest.raises(TaskError):
        Slides("deck.pptx", **options)


def test_certification_tells_a_whole_key_from_one_that_forgets_something(paper):
    deck = Deck("Sums 2025").box("Total: 2200.50").table(ROWS).notes("Due: 2026-03-12")
    data = bytes(deck.slide("Trend").chart(Revenue=[1500, 700]))
    facts = {"states": {"Total": 2200.5}, "notes": {"Due": date(2026, 3, 12)}}
    whole = [
        Slides("deck.pptx", titles=["Sums 2025", "Trend"]),
        Slides("deck.pptx", slide="Sums 2025", table=ROWS, order_by="Quarter", **facts),
        Slides("deck.pptx", slide="Trend", chart=ROWS, order_by="Quarter"),
    ]
    edits = list(deck_edits("deck.pptx", data, None, [whole[2]._table], paper.scene.now))

    def misjudged(checks, edits):
        (paper.workspace / "deck.pptx").unlink(missing_ok=True)
        paper.expect(*checks)
        return {e.place for e in edits if grade(paper, e.content).passed != e.harmless}

    assert misjudged(whole, edits) == set()
    assert {"shapes in nested groups", "text split into runs"} < {e.what for e in edits}
    damage = {edit.place: edit for edit in edits if not edit.harmless}.values()
    passing = misjudged([Slides("deck.pptx", states={"Total": 2200.5})], damage)
    assert {place.removeprefix("deck.pptx/slide ") for place in passing} >= {
        *("1/order", "1/title", "1/notes", "1/table 1/Revenue", "2", "2/chart 1/Revenue")
    }


def test_a_scene_builds_the_same_deck_each_time(paper):
    slides = [
        {"title": "Sums", "text": ["Total: 5"], "notes": "Be brief"},
        {"title": "Rows", "table": ROWS},
        {"title": "Trend", "chart": ROWS},
    ]
    data = paper.scene.deck(slides)
    assert decks.read_deck("deck.pptx", data, paper.scene.now) == [
        decks.Slide("Sums", ["Total: 5"], notes="Be brief"),
        decks.Slide("Rows", tables=[[["Quarter", "Revenue"], ["Q1", "1500"], ["Q2", "700"]]]),
        decks.Slide("Trend", charts=[[["", "Revenue"], ["Q1", 1500], ["Q2", 700]]]),
    ]
    assert data == paper.scene.deck(slides)
    with pytest.raises(TaskError, match="one of text, table and chart"):
        paper.scene.deck([{"table": ROWS, "chart": ROWS}])


@pytest.mark.parametrize(("left", "top"), [(11, 2), (1, 8), (-3, 2), (1, -2), (-1, 7)])
def test_a_box_counts_only_if_some_of_it_is_on_the_slide(paper, left, top):
    paper.expect(Slides("deck.pptx", states=[4321]))
    Deck("Sums").box("4321", left, top).file.save(saved := io.BytesIO())
    paper.scene.write("deck.pptx", saved.getvalue())
    assert paper.grade().passed == ((left, top) == (-1, 7))
