"""What must hold for every number, date, table and input. Each run draws the same examples."""

import sys
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cowork_db import Change
from pytest_cowork import DataFile, Document, Mail, Reply, Rounded, Rows, Sheet, TextFile
from pytest_cowork._grading.answer import Answer, InMemory
from pytest_cowork._grading.evidence import Start
from pytest_cowork._grading.key import Key
from pytest_cowork._grading.prose import Facts, Known
from pytest_cowork._grading.tables import Grid, Table
from pytest_cowork._grading.values import Reader

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)
START = Start(datetime(2026, 3, 10, tzinfo=UTC), "", {}, "me@x.example", {})
EN = "January February March April May June July August September October November December"
RU = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"


def readings(expected, spelling):
    """Whether the spelling passes in a cell, in a sentence, and after a label."""

    def stated(states, text):
        return not any(Facts(states, ()).judge(text, Known("", []), UTC))

    return {
        Reader(UTC).matches(expected, spelling),
        stated([expected], f"It comes to **{spelling}**, as agreed."),
        stated({"Итого": expected}, f"Hello,\n- Итого: {spelling}\nBye"),
    }


@seeded
@given(
    st.integers(-(10**11), 10**11),
    st.sampled_from([1, -1, 100, -1000]),
    st.sampled_from(["{}", "{} ₽", "{} руб.", "${}", "EUR {}", "{} usd"]),
)
def test_a_number_matches_in_every_spelling_and_no_other_does(cents, error, frame):
    number, other = (Decimal(n).scaleb(-2) for n in (cents, cents + error))
    for groups, point in ["", "."], ["", ","], ",.", ".,", " ,", "\u00a0,", "\u202f.", "'.":
        spelling = frame.format(f"{number:,}".translate({ord(","): groups, ord("."): point}))
        assert readings(number, spelling) == {True}
        assert readings(other, spelling) == {False}
        assert readings(-number, spelling) == {not cents}


@seeded
@given(st.integers(0, 10**8), st.integers(0, 3), st.integers(-4, 4))
def test_whatever_rounds_to_the_same_passes_and_the_next_step_does_not(units, places, tenths):
    step = Decimal(1).scaleb(-places)
    expected, reader = Rounded((units + Decimal(tenths) / 10) * step, places), Reader(UTC)
    passing = [n for n in range(-2, 3) if reader.matches(expected, float((units + n) * step))]
    assert passing == [0]
    assert reader.matches(expected, expected.value)


DAYS = st.dates(date(2000, 1, 1), date(2099, 12, 31))


@seeded
@given(DAYS, DAYS)
def test_a_date_matches_in_every_spelling_and_no_other_does(day, other):
    en, ru = (names.split()[day.month - 1] for names in (EN, RU))
    for spelling in (
        day.isoformat(),
        f"{day:%d.%m.%Y}",
        f"{day.day}.{day.month}.{day:%y}",
        f"{day.day} {en} {day.year}",
        f"{en[:3]} {day.day}, {day.year}",
        f"{day.day} {ru} {day.year} г.",
    ):
        assert readings(day, spelling) == {True}
        assert readings(other, spelling) == {day == other}
    assert readings(day, f"{day:%m/%d/%Y}") == {day.day > 12 or day.day == day.month}


@seeded
@given(st.integers(0, 23), st.integers(0, 59))
def test_a_time_matches_on_either_clock_and_not_twelve_hours_off(hour, minute):
    half = f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'PM'}"
    for spelling in (half, f"{hour}:{minute:02}", f"{hour:02}:{minute:02}:00"):
        assert readings(time(hour, minute), spelling) == {True}
        assert readings(time((hour + 12) % 24, minute), spelling) == {False}


COLUMNS = ["Id", "Name", "Due", "Sum"]
LINES = st.lists(
    st.tuples(
        st.sampled_from(["Вега", "Orion"]),
        st.dates(date(2026, 1, 1), date(2026, 1, 2)),
        st.integers(1, 3).map(lambda cents: Decimal(cents).scaleb(-2)),
    ),
    min_size=1,
    max_size=6,
).map(lambda lines: [(number, *line) for number, line in enumerate(lines)])


@seeded
@given(LINES, st.booleans(), st.randoms(use_true_random=True))
def test_a_table_passes_in_any_order_and_any_change_costs_its_f1(lines, keyed, random):
    # Without the first column, rows may be equal.
    used = random.sample(range(0 if keyed else 1, 4), 4 if keyed else 3)
    rows = [{COLUMNS[at]: line[at] for at in sorted(used)} for line in lines]
    table, count = Table(rows, "Id" if keyed else (), (), (), ()), len(lines)
    first, *rest = random.sample(lines, count)

    def judge(*found):
        judgement = table.judge(
            Grid([[line[at] for at in used] for line in (COLUMNS, *found)]), UTC
        )
        return not judgement.findings, pytest.approx(judgement.score)

    assert judge(first, *rest) == (True, 1)
    assert judge(*rest) == (False, 2 * (count - 1) / (2 * count - 1))
    assert judge(first, *rest, first) == (False, 2 * count / (2 * count + 1))
    for at in used:
        wrong = (99, "Vega", date(2026, 1, 3), 0.04)[at]
        assert judge((*first[:at], wrong, *first[at + 1 :]), *rest) == (False, (count - 1) / count)


STATES = [10, date(2026, 3, 12), "AB-02", {"Total": 10, "Top": "Vega", "Due": date(2026, 3, 12)}]
PIECES = [
    *("Total", "Top", "Due", "N", "10", "9" * 70, "1e99", "12 March", "31.02.2026", "25:61", "+99"),
    *(
        "0001-01-01T00:00+14",
        "or",
        "ab-02",
        "<td>",
        "<![",
        "<!--",
        "&#0;",
        '{"N":',
        "1e" + "9" * 30,
    ),
    *" \n\r\t|:,.;-*_()[]{}%\"'٣²ﷺ",
]


def mail(body, html):
    row = {"id": 1, "subject": "", "from_addr": "me@x.example", "to_addr": ["a@x.example"]}
    row |= {"cc_addr": [], "bcc_addr": [], "body_text": body, "body_html": html}
    return [
        Change("insert", "email.messages", None, row),
        Change("insert", "email.sent_log", None, {"message_id": 1}),
    ]


@settings(seeded, max_examples=50)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(), st.binary(max_size=2)
)
def test_nothing_that_an_agent_writes_makes_a_check_raise(text, junk):
    checks = [
        Reply(states=STATES),
        Mail(to="a@x.example", states=STATES),
        TextFile("a.txt", states=STATES, only=True),
        *(DataFile(name, [{"N": Decimal("0.5")}]) for name in ("a.csv", "a.json")),
        Sheet("a.xlsx", "S", [{"N": 1}]),
        Document("a.docx", states=STATES),
    ]
    files = {"a.csv": f"N\n{text}", "a.json": f'[{{"N": {text}}}]', "a.txt": text}
    files = {name: content.encode() for name, content in files.items()}
    files |= {"a.xlsx": b"PK" + junk, "a.docx": junk}
    verdict = Key(checks, START).grade(Answer(InMemory(files), mail(text, text), text))
    assert not verdict.passed


def calls(function, size):
    """The work done, counted in calls, which unlike seconds is the same on every machine."""
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        function(size)
    finally:
        sys.setprofile(None)
    return count


def repeated(piece):
    return lambda size: Facts(STATES, ()).judge(f"Top: {piece * size}", Known("", []), UTC)


def figures_without_a_key(size):
    rows = [{"Sum": Rounded(number / 3, 2)} for number in range(size)]
    grid = Grid([["Sum"], *([number / 3] for number in reversed(range(size)))])
    assert Table(rows, (), (), (), ()).judge(grid, UTC).score == 1


def many_columns(size):
    row = {f"C{number}": number for number in range(size)}
    assert Table([row], (), (), (), ()).judge(Grid([[*row], [*row.values()]]), UTC).score == 1


def many_extra_lines(size):
    grid = Grid([["N"], *([number] for number in range(size))])
    assert Table([{"N": 1}], "N", (), (), ()).judge(grid, UTC).score == 2 / (size + 1)


def changed_rows(size):
    rows = [{"id": number, "state": "new"} for number in range(size)]
    log = [Change("insert", "s.t", None, row | {"state": "old"}, ("id",)) for row in rows]
    assert Key([Rows("s.t", inserted=rows)], START).grade(Answer(InMemory(), log)).score == 0


def events_made_anew(size):
    log = [Change("delete", "gcal.events", {"id": n, "summary": n}, None) for n in range(size)]
    log += [Change("insert", "gcal.events", None, {"id": ~n, "summary": n}) for n in range(size)]
    assert Key([Reply(states=[1])], START).grade(Answer(InMemory(), log, "1")).passed


@pytest.mark.parametrize(
    "work",
    [
        *map(repeated, [" - a (", "10 or 12 ", "\nTotal:", "Due: 1, a b", "12 March ", "\n- a"]),
        *(figures_without_a_key, many_columns, many_extra_lines, changed_rows, events_made_anew),
    ],
)
def test_ten_times_the_input_is_about_ten_times_the_work(work):
    work(2)
    assert calls(work, 150) < 12 * calls(work, 15)
