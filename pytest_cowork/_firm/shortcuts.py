"""Ways of filling a register that spare the reader some of the history."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from cowork_world._firm.acts import KINDS, Said
from pytest_cowork._firm.facts import Firm
from pytest_cowork._firm.register import Register, Row, mark

MOST = 0.2
"""What any of `SHORTCUTS` may score."""

Reading = Callable[[Register, Firm], list[Row]]


def _reading(retell: Callable[[Sequence[Said]], Iterator[Said]], *off: str) -> Reading:
    def rows(register: Register, firm: Firm) -> list[Row]:
        register.rows(firm)
        return register.rows(firm._retold(retell, *off))

    return rows


def _counts(said: Said) -> bool:
    return KINDS[said.act.kind].book is not None


def _first(history: Sequence[Said]) -> Iterator[Said]:
    firsts = {said.act.item: said for said in reversed(history) if _counts(said)}
    yield from sorted(firsts.values())


def _last(history: Sequence[Said]) -> Iterator[Said]:
    """With the statement that began each item, or there would be no row to fill."""
    lasts = {said.act.item: said for said in history if _counts(said)}
    yield from (s for s in history if KINDS[s.act.kind].begins or lasts.get(s.act.item) is s)


def _only(product: str) -> Reading:
    """It is granted the beginning of each item, wherever that was said."""
    return _reading(
        lambda history: (s for s in history if s.product == product or KINDS[s.act.kind].begins)
    )


def _at_face_value(history: Sequence[Said]) -> Iterator[Said]:
    for said in history:
        like = KINDS[said.act.kind].like
        yield said._replace(act=replace(said.act, kind=like)) if like else said


credulous = _reading(_at_face_value, "authority")
"""Takes every wish, forecast and rumour for a decision, whoever speaks."""


def _until(day: date, history: Sequence[Said]) -> Iterator[Said]:
    return (said for said in history if said.day <= day)


def _every_candidate(register: Register, firm: Firm) -> list[Row]:
    """Each row that held at the end of any day, by the rules or at face value."""
    register.rows(firm)
    days = sorted({said.day for strand in firm._strands() for said in firm._said(strand)})
    found: dict[Hashable, Row] = {}
    for day in days:
        then = firm._retold(partial(_until, day))
        found |= {mark(row): row for row in (*register.rows(then), *credulous(register, then))}
    return [*found.values()]


def unasked(register: Register, firm: Firm) -> list[Row]:
    """All of the record, and nothing that only a colleague knows."""
    return _reading(lambda history: (s for s in history if s.product != "aside"))(register, firm)


QUICK: dict[str, Reading] = {
    "first mention": _reading(_first),
    "last mention": _reading(_last),
    "chat only": _only("chat"),
    "mail only": _only("mail"),
    "meetings only": _only("meetings"),
}
SHORTCUTS = {"nothing": lambda *_: [], "every candidate": _every_candidate, **QUICK}
