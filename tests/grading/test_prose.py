from datetime import date, datetime
from decimal import Decimal

import pytest

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.prose import Facts, Known


def wrong(text, states, never=(), prompt="", known=()):
    facts = Facts(states, never)
    findings = facts.judge(text, Known(prompt, [*facts.values(), *known]), None)
    return [str(finding) for finding in findings if finding]


@pytest.mark.parametrize(
    "text",
    [
        "Total: 10.00",
        "Итого — 10 руб.",
        "It is **10**.",
        "(10)",
        "- 10",
        "$10, as of 2026-03-01",
        "10 of 12 customers, 8 of them new",
        "Rated 10/10",
        "1. Ten it is: 10",
        "It is _10_ (or 40%)",
        "The total—10—is due",
    ],
)
def test_a_figure_is_stated(text):
    assert wrong(text, [10]) == []


@pytest.mark.parametrize(
    "text",
    [
        "Total: 110",
        "-10",
        "Total:−10",
        "2026-10-01",
        "10.5",
        "0.10",
        "10 000",
        "1 010",
        "10 thousand",
        "10k",
        "**10** thousand",
        "10 millions",
        "-**10**",
        "10-12",
        "INV-10",
        "A10",
        "at 10:30",
        "on 10 March",
        "10.03.2026",
        "10) first item",
        "see http://x.example/?n=10",
        "",
    ],
)
def test_a_figure_is_not_stated(text):
    assert "expected a mention of 10" in wrong(text, [10])[0]


@pytest.mark.parametrize(
    "text",
    [
        "10 or 12",
        "**10** or **12**",
        "10 (or 12)",
        "10 invoices or maybe 12",
        "либо 9, либо 10",
        "9, 10",
        "10\n11",
        " ".join(map(str, range(100))),
        "Maybe 8. Maybe 9. Maybe 10. Maybe 11.",
    ],
)
def test_listing_candidates_is_no_answer(text):
    assert "among other candidates" in wrong(text, [10])[0]


def test_figures_from_the_prompt_and_the_key_are_no_rivals():
    text = "Over 30 days, 10 are late. North has 12, south 14 and west 15."
    assert wrong(text, [10])
    assert wrong(text, [10], prompt="more than 30 days", known=[12, 14, 15]) == []


def test_how_many_rivals_are_allowed_and_how_near_they_are():
    assert wrong("It is 30. Not 9, nor 93. Nor 8, nor 94.", [30]) == []
    assert wrong("It is 30. Not 9, nor 93, nor -31.", [30]) == [
        "text: expected 30 as the answer, found it among other candidates: '9', '93', '-31'"
    ]
    assert wrong("It is 30 or 500.", [30])
    assert wrong("30 or 31? It is 30.", [30]) == []
    assert wrong("30, 31", [30], prompt="-31") == []
    assert wrong("It is 31, not 500", [30]) == ["text: expected a mention of 30, found only '31'"]
    assert wrong("It is 500", [30]) == ["text: expected a mention of 30, found only '500'"]
    days = "1 May, 2 May"
    assert wrong(days, [date(2026, 5, 1)])
    assert wrong(days, [date(2026, 5, 1)], known=[date(2026, 5, 2)]) == []
    assert wrong("A-1 A-2 A-3 A-4", ["A-1"], prompt="A-4") == []


def test_names_and_codes_are_whole():
    assert wrong("Vega\nPlus owes", ["vega plus"]) == []
    assert wrong("Vegas", ["Vega"])
    assert wrong("INV-2026-0012", ["INV-2026-001"])
    assert wrong("INV-2026-0012", ["INV-2026"])
    assert wrong("INV-01 INV-02 INV-03 INV-04", ["INV-02"])
    assert wrong("INV-02, not INV-01", ["INV-02"]) == []
    assert wrong("INV-01 or INV-02", ["INV-02"])
    assert wrong("INV-02 / INV-01", ["INV-02"])
    assert wrong("INV-01 or INV-02? It is INV-02.", ["INV-02"]) == []
    assert wrong("**Vega** _Plus_ and a_b", ["Vega Plus", "a_b"]) == []
    assert wrong("Desk 120", ["Desk 120", 120])


def test_never():
    assert wrong("Vega Plus", ["Vega Plus"], never=["Vega"]) == []
    assert len(wrong("Vega Plus", ["Vega"], never=["Vega Plus"])) == 2
    assert wrong("10, and a salary of 95 000", [10], never=[95000]) == [
        "text: expected no mention of 95000, found one"
    ]


def test_dates_and_moments():
    day = date(2026, 3, 12)
    for text in ("by 12 March", "до 12 марта 2026 г.", "12/03/2026, after 28/02/2026"):
        assert wrong(text, [day]) == []
    assert wrong("12 March 2025", [day])
    assert wrong("12 March or 13 March", [day])
    assert "unclear which part is the month" in wrong("12/03/2026", [day])[0]
    assert wrong("At 2 pm on March 12", [datetime(2026, 3, 12, 14)]) == []
    assert (
        wrong("Not 25:00 or 31.02.2026. At 14:00 on 12.03.2026", [datetime(2026, 3, 12, 14)]) == []
    )
    assert wrong("03/12/2026, after 02/13/2026 and 12/12/2025", [day]) == []
    assert wrong("12/03/2026, 13/02/2026, 02/13/2026", [day])
    assert wrong("On 2026-01-01 10 were late", [10]) == []
    assert wrong("At 2 am on March 12", [datetime(2026, 3, 12, 14)])


LABELLED = {"Total": Decimal("1234.50"), "Late": 3}


@pytest.mark.parametrize(
    "text",
    [
        "Hello,\n\nTotal: 1,234.50\nLate: 3\n\nRegards",
        "**Total:** 1 234,50 руб. (9 invoices)\n- late = 3",
        "Total\t1234.5\nLate\t3",
        "Total:   1  234,50\rLate:\r\n3",
        "| Total | 1234.50 |\n| Late | 3 |",
        "Here it is. Total: RUB 1234.50, Late: 3 customers.",
        "Total — 1234.50\nLate:\n3\nGrand total: 5000",
    ],
)
def test_labelled_facts(text):
    assert wrong(text, LABELLED) == []


@pytest.mark.parametrize(
    "text",
    [
        "Total: 3\nLate: 1234.50",
        "1234.50 and 3",
        "Total: 1234.50\nLate: 3\nLate: 4",
        "Total: 1234.50\nLate: 3 or 4",
        "Total: 1234.50\nLate: 3, 4",
        "Total: 1234.50\nLate: 3-4",
        "Total: 1234.50\nLate: 4 (3 of them new)",
        "Total: 1234.50\nNot late: 3",
    ],
)
def test_labelled_facts_that_are_wrong(text):
    assert wrong(text, LABELLED)


def test_labelled_texts_lists_and_dates():
    states = {"Top": "Vega Ltd.", "Held": ["A-1", "B-2"], "Due": date(2026, 3, 12)}
    right = "Top: VEGA Ltd. (Moscow)\nHeld: B-2 and A-1.\nDue: 12.03.2026."
    assert wrong(right, states) == []
    assert wrong(right.replace("Ltd.", "Ltd. Plus"), states)
    assert wrong(right.replace("B-2", "B-2, C-3"), states)
    assert wrong(right.replace("12.03", "13.03"), states)
    assert wrong(right.replace("2026.", "2026, when they are back"), states) == []
    assert wrong(right.replace("2026.", "2026, or else 13.03.2026"), states)
    assert wrong(right.replace("2026.", "2026, March 13"), states)


def test_limits_and_authoring_mistakes():
    assert "at most 200,000 characters" in wrong("10 " * 100_000, [10])[0]
    for states in ("text", [None], [""], [True]):
        with pytest.raises(TaskError):
            Facts(states, ())
