"""What happened to the database in an episode, for its page."""

from pytest_cowork._report.allowance import MAX_PART, line, within
from pytest_cowork._report.markup import Content, Html, fold, remark, row, table, tag
from pytest_cowork._report.saved import Change

_MAX_VALUE = 2000


def changes(made: list[Change]) -> Content:
    return within(made, _change, "changes") if made else remark("The database was not changed.")


def _change(change: Change) -> Html:
    before, after = change.before or {}, change.after or {}
    whole = before | after
    sides = {title: side for title, side in (("Before", before), ("After", after)) if side}
    differing = [column for column in whole if before.get(column) != after.get(column)]

    def render(column: str) -> Html:
        values = (line(side.get(column), _MAX_VALUE) for side in sides.values())
        return row(tag("code", line(column)), *values)

    gist = ", ".join(f"{column} = {line(whole.get(column))}" for column in change.key)
    if before and after:
        gist += f": {', '.join(differing)}"
    summary = (
        tag("span", line(change.kind), class_="badge"),
        tag("code", line(change.table)),
        tag("span", f"by {line(change.actor)}", class_="remark"),
        tag("span", line(gist), class_="gist"),
    )
    rows, rest = within(differing, render, "columns", MAX_PART // 10)
    return fold(summary, table(line(change.table), ["Column", *sides], rows, "values"), rest)
