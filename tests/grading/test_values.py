from datetime import UTC, date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from pytest_cowork import Rounded
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.values import Percentage, Reader

READER = Reader(ZoneInfo("Europe/Moscow"))
DAY = date(2026, 3, 10)
MOMENT = datetime(2026, 3, 10, 2, 30, tzinfo=UTC)

CASES = [
    (
        Decimal("1234.50"),
        [
            1234.5,
            1234.504,
            "1 234,50",
            "1\u00a0234,5",
            "1,234.50",
            "1.234,50",
            " 1234.5 ₽",
            "$1,234.5",
        ],
        [1234.51, 1234.506, -1234.5, "1234", "12 34,50", "1234.5 or so", "", None, True, "nan"],
    ),
    (1234, ["1,234", "1 234 руб.", "1234.00", "1.234e3", "1.234k"], ["1.234", "1,23,4", 1234.4]),
    (1234567, ["1.234.567", "1,234,567", "1'234'567"], ["1,234.567", "1234,567"]),
    (-5, ["-5", "−5", "(5)", "-$5", "$-5"], ["5", "5-", "--5"]),
    (0.3, [0.1 + 0.2, ".3", "0,30", "30%", "0.30000000000000004"], [0.31, 0.301]),
    (12.5, ["12.5%", "12,5 %", Percentage(0.125)], [0.125, "125%"]),
    (2_500_000, ["2.5 mln", "2,5 млн руб.", "0.0025bn"], ["2.5k", "2.5"]),
    (0, [0, "0", "-0", 0.0], [None, "", False, float("inf"), "1e-9"]),
    (Rounded(Decimal("2.675"), 2), [2.67, 2.68, 2.675], [2.66, 2.69, 2.7]),
    (Rounded(Decimal("2.6749"), 2), [2.67, 2.6749], [2.68]),
    (Rounded(10.4), [10, 10.4], [11, 10.5, 9.4]),
    ("Пётр  Ёлкин", ["петр елкин", " ПЁТР ЁЛКИН\n"], ["Пётр", "Пётр Ёлкина", None]),
    ("ООО «Вега» — юг", ['ооо "вега" - юг'], ["ООО Вега юг"]),
    ("1042", [1042, 1042.0, "1042"], ["01042", 1042.5]),
    (True, [True, "Yes", "ДА", "true"], [False, "no", 1, None]),
    (None, [None, "", "  "], [0, "none", False]),
    (
        DAY,
        [
            *(DAY, datetime(2026, 3, 10), "2026-03-10", "2026/3/10", "10.03.2026", "10.03.26"),
            *("10 March 2026", "March 10th, 2026", "10-Mar-26", "Tue, 10 Mar 2026"),
            *("10 марта 2026 г.", "«10» марта 2026 года", "2026-03-10T00:00:00"),
        ],
        [
            *("2026-10-03", "03.10.2026", "10 March", "10 March 2025", "2026-03-101", 46091),
            *(datetime(2026, 3, 10, 9), "10/03/2026", "by 2026-03-10", "2026-03-10 or later"),
        ],
    ),
    (date(2026, 3, 13), ["13/03/2026", "3/13/2026", "13-03-2026"], ["13/13/2026"]),
    (
        MOMENT,
        [
            "2026-03-10T02:30Z",
            "2026-03-10T03:30:00+01:00",
            "2026-03-10 05:30",
            "2026-03-10T08:00+05:30",
            "2026-03-09T21:30:00-05:00",
            "2026-03-10 05:30 UTC+3",
            "10.03.2026, 5:30 am",
        ],
        ["2026-03-10T02:30:00+01:00", "2026-03-10 02:30", "2026-03-10", "2026-03-10 5:30 pm"],
    ),
    (
        time(14, 30),
        [time(14, 30), "14:30", "2:30 PM", "14:30:00"],
        ["2:30", "14:31", "14:30:01", "25:00"],
    ),
]


@pytest.mark.parametrize(("expected", "right", "wrong"), CASES, ids=[ascii(c[0]) for c in CASES])
def test_spellings(expected, right, wrong):
    assert [found for found in right if not READER.matches(expected, found)] == []
    assert [found for found in wrong if READER.matches(expected, found)] == []


def test_an_ambiguous_date_is_named_as_such():
    assert "unclear which part is the month" in READER.describe("10/03/2026")
    assert Reader(None, day_first=True).matches(DAY, "10/03/2026")
    assert Reader(None, day_first=False).matches(DAY, "03/10/2026")


def test_an_expected_value_of_another_type_is_the_authors_mistake():
    with pytest.raises(TaskError, match="cannot be an expected value"):
        READER.matches(object(), "x")
