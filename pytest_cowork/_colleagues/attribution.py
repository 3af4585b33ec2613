"""Telling the agent's changes from its colleagues', even in one row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cowork_db import Change, Row, row_change
from pytest_cowork._grading.products import traits_of

AGENT = "agent"


def split(log: Sequence[Change]) -> tuple[list[Change], list[Change]]:
    """The colleagues' changes as if they had all come first, and the agent's from there on."""
    histories: dict[object, list[Change]] = defaultdict(list)
    for at, change in enumerate(log):
        row = change.before or change.after or {}
        identity = repr([row.get(column) for column in change.key]) if change.key else at
        histories[change.table, identity].append(change)
    theirs: list[Change] = []
    mine: list[Change] = []
    contested = [h for h in histories.values() if len({c.actor == AGENT for c in h}) > 1]
    skipped = {id(change) for history in contested for change in history}
    for change in (each for each in log if id(each) not in skipped):
        (mine if change.actor == AGENT else theirs).append(change)
    for history in contested:
        for change in _untangled(history):
            (mine if change.actor == AGENT else theirs).append(change)
    return theirs, mine


def _untangled(history: Sequence[Change]) -> Iterator[Change]:
    """At most one change for each side, of a row that both have touched."""
    first, end = history[0], history[-1].after
    others = [change for change in history if change.actor != AGENT]
    if first.kind == "insert" and first.actor == AGENT:
        # The row is the agent's work, which is graded as the agent left it.
        own = _applied(None, (change for change in history if change.actor == AGENT))
        between, end = None, end if traits_of(first.table).moved_by_others else own
    else:
        between = _applied(first.before, others)
    steps = (others[-1].actor, first.before, between), (AGENT, between, end)
    for actor, before, after in steps:
        if before != after:
            yield replace(row_change(first.table, before, after, first.key), actor=actor)


def _applied(row: Row | None, changes: Iterable[Change]) -> Row | None:
    """The row after these changes alone: an update sets only the columns that it altered."""
    for change in changes:
        if row is None or change.before is None or change.after is None:
            row = change.after
        else:
            row = row | {c: v for c, v in change.after.items() if v != change.before.get(c)}
    return row
