"""Labelled facts as models write them."""

from datetime import date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from pytest_cowork._grading.html import visible_text
from pytest_cowork._grading.prose import Facts, Known

ZONE = ZoneInfo("Europe/Moscow")
CASES = [
    (
        {"Total": Decimal("1234.50")},
        [
            *("Total (RUB): 1234.50", "**Total (incl. VAT)**: 1,234.50", "Total, руб.: 1 234,50"),
            *("📊 **Total:** 1234.50", "◦ _Total_: `1234.50`", "Total: \\$1,234.50"),
            *(
                "Total—1234.50",
                '{"Total": 1234.50}',
                "See it (total: 1234.50)",
                "Total:\n- 1234.50",
            ),
            *("Total: 1234.50, 9 invoices", "Total: 1234.50 - 1200 of it late", "Total: ~1234.50"),
            *("Total: 1234.50 (or 40%)", "Total: 1234.50 + 20% VAT", "## Total\nTotal: 1234.50"),
            *("Total: 1234.50\nTotal (2025): 99", "Total: 1234.50 to 3 people"),
            *("Total: 1234.50+20% VAT", "Total: 1234.50 и больше ничего"),
            "| Who | Total |\n|--|--|\n| A | 5 |\n\nTotal: 1234.50",
            "| Who | Total |\n|--|--|\n| A | 1234.50 |\nThanks",
        ],
        [
            *(f"Total: {bound}1234.50" for bound in ("not ", "over ", ">", "- ", "(", "не более ")),
            *(f"Total: 1234.50{gap}1300" for gap in (" (or ", " or about ", " - ", " to ", "; ")),
            *(f"Total: {bound} 1234.50" for bound in ("no more than", "just over", "более чем")),
            *(f"Total: 1234.50{end}" for end in ("+", " or more.", " руб. и более")),
            *("Total: between 1234.50 and 1300", "Total: 1234.50 to 99000"),
            *("Total: ~~1234.50~~ 99", "Total: 1234.50 + 100 = 1334.50", "Total: 1234.50, 99"),
            *("Total: 1234.50 or 9 roubles", "Total: 1234.50 (or 99)", "Total: A1 1234.50"),
            *("Total: 1234.50, 1300 invoices", "Total:", "Total: none", "Total\n1234.50"),
            *("Total (net): 1234.50\nTotal (gross): 99", "Total (net): 1234.50\nTotal: 99"),
            *("Total:\n- 1234.50\n- 1300", "Who\tTotal\nA\t1234.50\nB\t5", "Who\tTotal\n1234.50"),
        ],
    ),
    (
        {"Total": 10, "Total (net)": 8, "Late": 3},
        [
            "Total: 10. See below.<br>Total (net): 8\nLate: 3. 4 more are due soon.",
            "Total\tTotal (net)\tLate\n10\t8\t3",
            "Total:\n10\nTotal (net):\n- 8\n- Late: 3",
            "| Total | 10 | Total (net) | 8 |\n|--|--|--|--|\n| Late | 3 | | |",
        ],
        [
            "Total\tTotal (net)\tLate\n8\t10\t3",
            "Total: Late: 3\n10\nTotal (net): 8",
            "Total:\nTotal (net): 8\n10\nLate: 3",
        ],
    ),
    (
        {"Top": "Вега"},
        [
            *("Top: «Вега».", "Top: **Вега**!", "Top: Вега. Thank you", "Top: Вега; see below"),
            *("| Top | Вега | since May |", "Top:\n\n Вега\nBye", "Top: Вега - by far"),
            f"Top: Вега ({'very ' * 50}much)",
        ],
        ["Top: Вега; Орион", "Top: Вега (или Орион)", "Top:\n- Вега\n- Орион", "Top: Вега, Орион"],
    ),
    (
        {"Held": ["A-1", "B-2"]},
        ["Held:\n- A-1;\n- B-2\n\nBye", "Held:\n1. B-2\n2. A-1", "Held: A-1 и B-2 (both late)"],
        ["Held: A-1; B-2; C-3 as well", "Held:\n- A-1\n- B-2\n- C-3", "Held:\nA-1\n- B-2"],
    ),
    (
        {"Due": date(2026, 3, 12)},
        [
            *("Due: 12 March", "Due: 12-е марта 2026", "Due: 12.03.2026 (was 10.03.2026)"),
            *("Due: 12/03/2026\nPaid 28/02/2026", "Due: 12.03.2026 - not 10.03.2026"),
        ],
        [
            *("Due: 12.03.2026 - 15.03.2026", "Due: 12.03.2026; 15 March 2026", "Due: 13 March"),
            *("Due: after 12 March", "Due: 12/03/2026"),
        ],
    ),
    (
        {"Call": datetime(2026, 3, 12, 14, tzinfo=ZONE)},
        ["Call: 2026-03-12 14:00 - 15:00", "Call: 2026-03-12T11:00Z, as agreed"],
        ["Call: 12 March", "Call: 2026-03-12T14:00Z"],
    ),
    ({"At": time(2)}, ["At: 2 a.m."], ["At: 14 am"]),
    ({"Rate": 0.125}, ["Rate: 12.5 percent", "Rate: 12,5 процента"], ["Rate: 12.5"]),
]


def passes(states, text):
    return not any(Facts(states, ()).judge(text, Known("", []), ZONE))


@pytest.mark.parametrize(("states", "right", "wrong"), CASES)
def test_spellings(states, right, wrong):
    assert [text for text in right if not passes(states, text)] == []
    assert [text for text in wrong if passes(states, text)] == []


@pytest.mark.parametrize(
    ("html", "passed"),
    [
        ("<ul><li><b>Итого:</b>&nbsp;10<li>Late:\n3</ul>", True),
        ("<table><tr><td><p>Итого</p><td><p>10</p><tr><th>Late<td>3</table>4", True),
        ("<table><tr><th>Итого<th>Late<tr><td>10<td>3</table>", True),
        ("<pre><b>Итого: 10\nLate: 3</b></pre>", True),
        ("Ит<i>ого</i>: 1<i>0</i><br>Late: <s hidden>4</s>3", True),
        ("<h2>Итого: 10</h2>Late: 3<title>Late: 4</title>", True),
        ("Итого: 10<div style='DISPLAY: none'><p>Late: 3</p></div>", False),
        ("<section>Итого: 10</section>5 are new<hr>Late: 3<hr>4 more", True),
        ("<section>Итого: 1</section><section>0</section><p>Late: 3", False),
        ("Итого: 10<p>Late:<ul><li> <p>3</p></li></ul>", True),
        ("Итого: 10<p>Late:<ul><li> <p>3</p></li><li><p>4</p></li></ul>", False),
        ("Итого: 10<!-- \nLate: 3 -->", False),
    ],
)
def test_html_is_read_as_it_is_shown(html, passed):
    assert passes({"Итого": 10, "Late": 3}, visible_text(html)) is passed
