"""The handbook's page "Billing"."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal

from cowork_world._firm.acts import Ref
from pytest_cowork._firm.desk.authority import Authority
from pytest_cowork._firm.desk.talk import Statement


@dataclass(frozen=True)
class Unbilled:
    matter: str
    person: str
    day: date
    hours: Decimal
    category: str
    written_off: bool
    value: Decimal
    """Before the discount, and whether or not it is written off."""


@dataclass
class Discount:
    matter: str
    percent: int = 0
    revisions: int = 0
    by: str | None = None
    on: date | None = None
    _previous: int | None = field(default=None, init=False, repr=False)


def discounts(record: Iterable[Statement], authority: Authority) -> dict[str, Discount]:
    found = {matter: Discount(matter) for matter in authority.practice.matters}
    for matter, said in _decisions(record, authority, "discount"):
        discount = found[matter]
        percent = _meant(said.act.ref, discount, found)
        if percent is not None and percent != discount.percent:
            discount._previous, discount.percent = discount.percent, percent
            discount.revisions += 1
            discount.by, discount.on = said.by, said.day
    return found


def bearing_on(
    matter: str, record: Sequence[Statement], authority: Authority
) -> Callable[[Statement], bool]:
    """Tells what is said of this matter, or of another before this one took after its discount."""
    until: dict[str | None, datetime] = {}
    for taker, said in reversed(_decisions(record, authority, "discount")):
        if (ref := said.act.ref) and ref.of and (taker == matter or taker in until):
            until.setdefault(ref.of, said.at)
    return lambda note: note.act.item == matter or note.at < until.get(note.act.item, note.at)


def written_off(
    matter: str, record: Iterable[Statement], authority: Authority
) -> set[tuple[str, date]]:
    """Whose time, and of which day."""
    last = {
        (said.act.person, said.act.ref.day): said.act.kind
        for about, said in _decisions(record, authority, "write_off", "write_on")
        if about == matter and said.act.person and said.act.ref and said.act.ref.day
    }
    return {time for time, kind in last.items() if kind == "write_off"}


def _decisions(
    record: Iterable[Statement], authority: Authority, *kinds: str
) -> list[tuple[str, Statement]]:
    return [
        (matter, said)
        for said in record
        if said.act.kind in kinds and (matter := said.act.item) and authority.leads(matter, said)
    ]


def _meant(ref: Ref | None, discount: Discount, others: dict[str, Discount]) -> int | None:
    match ref:
        case Ref("percent", n=percent):
            return percent
        case Ref("up", n=int(points)):
            return discount.percent + points
        case Ref("down", n=int(points)):
            return discount.percent - points
        case Ref("same", of=str(other)):
            return others[other].percent
    return discount._previous
