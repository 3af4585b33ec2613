"""The verdict on an episode's page: each check, with what it expected beside what it found."""

from pytest_cowork._report.allowance import MAX_PART, block, line, within
from pytest_cowork._report.formats import badge, score
from pytest_cowork._report.markup import Content, Html, fold, remark, row, scroller, table, tag
from pytest_cowork._report.saved import Check, ComparedRow, ComparedTable, Evaluation, Finding

_MAX_PER_CHECK = MAX_PART // 4
_UNFOLDED_FINDINGS = 8


def checks(evaluation: Evaluation) -> Content:
    failed_first = sorted(evaluation.checks, key=lambda check: check.passed)
    shown, rest = within(failed_first, _check, "checks")
    if not shown:
        return block(evaluation.details) if evaluation.details else remark("Nothing was graded.")
    return (
        shown,
        rest,
        fold("As pytest printed it", block(evaluation.details)) if evaluation.details else None,
    )


def _check(check: Check) -> Html:
    title = tag(
        "h3",
        badge("passed" if check.passed else "failed"),
        line(check.check),
        None if check.passed else tag("span", f"score {score(check.score)}", class_="remark"),
    )
    findings = _findings(check.findings) if check.findings else None
    if check.table and len(check.findings) > _UNFOLDED_FINDINGS:
        findings = fold(f"{len(check.findings)} findings", findings)
    compared = _side_by_side(check.table) if check.table else None
    return tag("article", title, findings, compared, class_="check")


def _findings(findings: list[Finding]) -> Content:
    def render(finding: Finding) -> Html:
        return row(*(line(text, 2000) for text in (finding.where, finding.expected, finding.found)))

    rows, rest = within(findings, render, "findings", _MAX_PER_CHECK)
    return table("Findings", ["Where", "Expected", "Found"], rows, "findings"), rest


def _side_by_side(compared: ComparedTable) -> Content:
    columns = compared.columns
    sides = tag(
        "tr",
        tag("th", "Row", rowspan=2, scope="col"),
        (tag("th", s, colspan=len(columns), class_="side") for s in ("Expected", "Found")),
    )
    titles = [
        tag("th", line(column), scope="col", class_=None if at else "side")
        for at, column in enumerate(columns)
    ]
    rows, _ = within(compared.rows, lambda each: _row(each, columns), "rows", _MAX_PER_CHECK)
    head = tag("thead", sides, tag("tr", titles, titles))
    grid = tag("table", head, tag("tbody", rows), class_="grid compared")
    cut = remark(f"{len(rows):,} of {compared.total:,} rows are shown.")
    return scroller("Expected beside found", grid), cut if len(rows) < compared.total else None


def _row(compared: ComparedRow, columns: list[str]) -> Html:
    def side(cells: list[str] | None, mark: str) -> Content:
        if cells is None:
            return tag("td", "no such row", colspan=len(columns), class_="side absent")
        return (
            tag(
                "td",
                tag(mark, line(cell) or "(empty)") if column in compared.wrong else line(cell),
                class_=None if at else "side",
            )
            for at, (column, cell) in enumerate(zip(columns, cells, strict=False))
        )

    if compared.expected is None:
        state = "extra"
    elif compared.found is None:
        state = "missing"
    else:
        state = "wrong" if compared.wrong else "right"
    heading = tag("th", state, scope="row")
    sides = side(compared.expected, "strong"), side(compared.found, "mark")
    return tag("tr", heading, sides, class_=state)
