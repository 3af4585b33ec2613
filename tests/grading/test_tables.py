import io
import json
import re
import zipfile
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from pytest_cowork import DataFile, Rounded, Sheet
from pytest_cowork._errors import Fault, TaskError

ROWS = [
    {"Customer": "Вега", "Due": date(2026, 2, 13), "Amount": Decimal("1234.50")},
    {"Customer": "Ёлка", "Due": date(2026, 2, 1), "Amount": Decimal("20.00")},
    {"Customer": "Orion", "Due": date(2026, 1, 5), "Amount": Decimal("20.00")},
]
HEADER = list(ROWS[0])
A, B, C = (list(row.values()) for row in ROWS)


def grade(paper, lines, sheet="Debts", path="Out.xlsx", **options):
    paper.expect(Sheet("Out.xlsx", "Debts", ROWS, **{"key": "Customer"} | options))
    paper.scene.write(path, paper.scene.workbook({"Notes": [["x"]], sheet: lines}))
    return paper.grade()


@pytest.mark.parametrize(
    "lines",
    [
        [HEADER, A, B, C],
        [["Debts of March"], [], HEADER, C, [], [None, " "], A, B],
        [[None, *reversed(row)] for row in (HEADER, A, B, C)],
        [
            [" customer", "DUE", "amount "],
            ["вега", "13/02/2026", "1 234,50"],
            ["елка ", "01/02/2026", "=4*5"],
            ["ORION", "5 января 2026", 20.001],
        ],
    ],
)
@pytest.mark.parametrize("key", ["Customer", ()])
def test_form_is_free(paper, lines, key):
    verdict = grade(paper, lines, sheet="DEBTS", path="out.XLSX", key=key)
    assert (verdict.passed, verdict.score) == (True, 1), verdict.explain()


@pytest.mark.parametrize(
    ("lines", "score", "message"),
    [
        (
            [HEADER, A, [*B[:2], 30], C],
            2 / 3,
            "Debts!C3 (Amount for Customer='Ёлка'): expected 20.00, found 30",
        ),
        ([HEADER, A, B], 0.8, "expected one with Customer='Orion'"),
        ([HEADER, A, B, C, C], 6 / 7, "Debts!A5: expected no such row, or not twice"),
        ([HEADER, A, B, C, ["Total", None, 1274.5]], 6 / 7, "'Total'"),
        ([HEADER, A, [B[0], *C[1:]], [C[0], *B[1:]]], 1 / 3, "Due for Customer='Orion'"),
        ([HEADER, A, B, [*C[:2], None]], 2 / 3, "found nothing"),
        ([[*HEADER, "Or"], [*A, 1], B, C], 0.5, "Debts!D1: expected no further column"),
        ([[*HEADER, "Amount"], A, B, C], 0.5, "no further column"),
        ([HEADER, [*A, 1], B, C], 0.5, "cells under no heading"),
        ([row[:2] for row in (HEADER, A, B, C)], 0, "expected a column 'Amount'"),
        ([A, B, C], 0, "expected the columns 'Customer', 'Due', 'Amount', found 'Вега'"),
        ([HEADER], 0, "expected one with"),
        ([], 0, "found no cells"),
        ([HEADER, A, [B[0], "01/02/2026", 20], C], 2 / 3, "unclear which part is the month"),
    ],
)
def test_content_is_strict(paper, lines, score, message):
    verdict = grade(paper, lines)
    assert not verdict.passed
    assert verdict.score == pytest.approx(score, abs=1e-4)
    assert message in verdict.explain()


def test_a_failed_table_is_saved_beside_its_key(paper):
    table = grade(paper, [HEADER, [*A[:2], 1], B, ["Nova"]]).to_json()[0]["table"]
    assert [
        (r["expected"] and r["expected"][2], r["found"] and r["found"][2], r["wrong"])
        for r in table["rows"]
    ] == [
        ("1234.50", "1", ["Amount"]),
        ("20.00", "20", []),
        (None, "", []),
        ("20.00", None, []),
    ]


def test_order_counts_only_when_asked_for_and_not_among_ties(paper):
    assert grade(paper, [HEADER, B, A, C], order_by="Amount").score == 0.5
    (paper.workspace / "Out.xlsx").unlink()
    assert grade(paper, [HEADER, A, C, B], order_by="Amount").passed


def test_free_columns_and_no_rows(paper):
    paper.expect(
        Sheet("a.xlsx", "S", ROWS, columns="Customer", free="Note"),
        Sheet("a.xlsx", "Empty", [], columns=HEADER),
    )
    names = [[row["Customer"], "any"] for row in ROWS]

    def passes(first, second):
        paper.scene.write("a.xlsx", paper.scene.workbook({"S": first, "Empty": second}))
        return paper.grade().passed

    assert passes([["Customer", "Note"], *names], [HEADER])
    assert not passes([["Customer"], *(name[:1] for name in names)], [HEADER])
    assert not passes([["Customer", "Note"], *names], [HEADER, A])


def column(paper, last, cached=None):
    paper.expect(Sheet("a.xlsx", "S", [{"N": 2}, {"N": 3}, {"N": 5}]))
    data = paper.scene.workbook({"S": [["N"], [2], [3], [last]]})
    if cached:
        stale = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stale, "w") as new:
            for name in old.namelist():
                new.writestr(
                    name, re.sub(rb"<v ?/>|<v></v>", b"<v>%d</v>" % cached, old.read(name))
                )
        assert openpyxl.load_workbook(stale, data_only=True)["S"]["A4"].value == cached
        data = stale.getvalue()
    paper.scene.write("a.xlsx", data)
    return paper.grade()


@pytest.mark.parametrize(
    ("last", "cached", "message"),
    [
        ("=SUM(A2:A3)", None, None),
        ("=SUM(A2:A3)", 99, None),
        ("=DAY(TODAY())/2", None, None),
        (None, None, "expected one with N=5"),
        ("=A2*A3", 5, "found 6"),
        ("=MADEUP(A2)", 5, "#NAME?"),
        ("=SUM(A2:", 5, "which is not a formula"),
        ("=A4", 5, "circular reference in S!A4"),
        ("=[1]Other!A1", 5, "another workbook"),
    ],
)
def test_formulas_are_calculated(paper, last, cached, message):
    verdict = column(paper, last, cached)
    assert verdict.passed if message is None else message in verdict.explain()


@pytest.mark.parametrize("formula", ["=MDETERM(A2)+3", "=IFERROR(MDETERM(A2)+3,0)"])
def test_a_valid_function_beyond_the_engine_is_not_the_agents_failure(paper, formula):
    with pytest.raises(Fault, match=r"S!A4 of a\.xlsx depends on MDETERM"):
        column(paper, formula)


def test_an_unreadable_workbook_fails_with_the_reason(paper, tmp_path):
    paper.expect(Sheet("Out.xlsx", "Debts", ROWS))
    right = paper.scene.workbook({"Debts": ROWS})
    tall = openpyxl.Workbook()
    tall.active["A1000000"] = 1
    tall.save(tmp_path / "tall.xlsx")
    for data, reason in [
        (b"Customer,Due,Amount", "not a readable workbook"),
        (right[: len(right) // 2], "not a readable workbook"),
        ((tmp_path / "tall.xlsx").read_bytes(), "more than 100,000 rows"),
        (paper.scene.workbook({"Other": ROWS}), "expected 'Debts', found 'Other'"),
    ]:
        paper.scene.write("Out.xlsx", data)
        assert reason in paper.grade().explain()


def test_a_link_to_the_right_answer_outside_is_not_followed(paper, tmp_path):
    paper.expect(Sheet("Out.xlsx", "Debts", ROWS))
    (tmp_path / "key.xlsx").write_bytes(paper.scene.workbook({"Debts": ROWS}))
    (paper.workspace / "Out.xlsx").symlink_to(tmp_path / "key.xlsx")
    assert "outside the workspace" in paper.grade().explain()


@pytest.mark.parametrize("separator", ",;\t|")
def test_csv(paper, separator):
    paper.expect(DataFile("out.csv", ROWS))
    lines = [["Report"], [], HEADER, [A[0], "13.02.2026", "1 234,50"], B, C]
    text = paper.scene.csv(lines, separator=separator).decode().replace("\n", "\r\n")
    paper.scene.write("out.csv", text.encode("utf-8-sig"))
    assert paper.grade().passed
    paper.scene.write("out.csv", text.replace("234", "235"))
    assert not paper.grade().passed
    paper.scene.write("out.csv", text.encode("cp1251"))
    assert "not UTF-8" in paper.grade().explain()


def test_csv_with_spaces_before_quotes_and_an_order(paper):
    paper.expect(DataFile("out.csv", [{"A": "x, y", "B": 1}, {"A": "z", "B": 2}], order_by="B"))
    paper.scene.write("out.csv", 'A, B\n "x, y", "1"\nz, 2')
    assert paper.grade().passed
    paper.scene.write("out.csv", 'A,B\nz,2\n"x, y",1')
    assert "order of rows: expected A='x, y', B=1 before A='z', B=2" in paper.grade().explain()


@pytest.mark.parametrize("found", [2.67, 2.68])
def test_an_exact_half_finds_its_row_either_way(paper, found):
    paper.expect(DataFile("out.csv", [{"N": Rounded(2.675, 2)}, {"N": Rounded(-2.675, 2)}]))
    paper.scene.write("out.csv", f"N\n{-found}\n{found}")
    assert paper.grade().passed


def test_json(paper):
    paper.expect(DataFile("out.json", ROWS, key="Customer"))
    text = json.dumps(ROWS, default=str)
    for written, message in [
        (text, None),
        ("[]", "expected one with Customer='Вега'"),
        (json.dumps(ROWS[0], default=str), "(score 0.50)"),
        (text.replace("1234.50", "1"), "object 1 (Amount"),
        (text[:-1], "is not JSON"),
        ("[1]", "not an array of objects"),
    ]:
        paper.scene.write("out.json", written)
        assert paper.grade().passed if message is None else message in paper.grade().explain()


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([], {}, "needs `columns`"),
        (ROWS, {"key": "Amount"}, "does not tell the expected rows apart"),
        (ROWS, {"key": "Nothing"}, "Not every expected row has 'Nothing'"),
        ([{"a": object()}], {}, "cannot be an expected value"),
    ],
)
def test_authoring_mistakes(rows, options, message):
    with pytest.raises(TaskError, match=message):
        Sheet("a.xlsx", "S", rows, **options)


def test_an_empty_json_array_needs_no_free_column(paper):
    paper.expect(DataFile("late.json", [], columns=["Order"], free=["Note"]))
    paper.scene.write("late.json", "[]")
    assert paper.grade().passed


def test_equal_numbers_tie_however_they_are_written(paper):
    sums = {"a": Decimal(0), "b": Decimal("0.00"), "c": Decimal("0.50")}
    paper.expect(DataFile("s.csv", [{"N": n, "Sum": s} for n, s in sums.items()], order_by="Sum"))
    paper.scene.write("s.csv", "N,Sum\nb,0\na,0\nc,0.5")
    assert paper.grade().passed
    paper.scene.write("s.csv", "N,Sum\nb,0\nc,0.5\na,0")
    assert not paper.grade().passed
