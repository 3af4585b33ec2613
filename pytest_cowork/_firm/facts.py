"""How things stand in the firm, by the log. A task's key is made of this, and of no prose."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from pathlib import Path

from cowork_world._clock import TODAY
from cowork_world._firm.acts import Said
from cowork_world._firm.ledger import Ledger
from cowork_world._firm.ledger.blockers import Blocker
from cowork_world._firm.ledger.fees import Charge, Discount
from cowork_world._firm.ledger.groups import Ownership
from cowork_world._firm.ledger.papers import Paper
from cowork_world._firm.ledger.promises import Promise, add_working_days
from cowork_world._firm.products.chat import channel_name
from cowork_world._firm.products.seat import Seat
from cowork_world._firm.spec import ABSENCES, BILLING, INTAKE
from cowork_world._firm.store import world_at
from cowork_world._firm.world import said_in

History = Mapping[str, Sequence[Said]]
"""What was said in each venue, in order."""


@dataclass(frozen=True)
class Person:
    login: str
    name: str
    email: str
    role: str
    employed: bool


@dataclass(frozen=True)
class Matter:
    number: str
    client: str
    opponent: str
    lead: str
    team: tuple[str, ...]
    is_open: bool
    channel: str


class Archive:
    """What the seat can know of one world in one language. All episodes of a process share it."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.world, spec = seat, seat.world, seat.spec
        self.people = {
            who: Person(who, seat.name(who), spec.address(who), each.role, each.is_employed(TODAY))
            for who, each in seat.staff.items()
        }
        self.matters = {
            n: Matter(
                n, m.client, m.opponent, m.lead, (*m.team,), not m.closed, channel_name(seat, n)
            )
            for n, m in seat.matters.items()
        }
        self.companies = {code: seat.word(name) for code, name in spec.organisations.items()}
        self.history: dict[str, list[Said]] = {
            venue: [] for venue in (*self.matters, BILLING, INTAKE, ABSENCES)
        }
        for said in (said for event in self.world.events for said in said_in(event)):
            if said.venue in self.history and (said.act.item or said.act.kind == "cover"):
                self.history[said.venue].append(said)
        self.ledgers: dict[tuple[str, frozenset[str]], Ledger] = {}
        self.charges: dict[tuple[str, frozenset[str]], list[Charge]] = {}


@lru_cache(maxsize=4)
def archive_of(recorded: Path | None, lang: str) -> Archive:
    return Archive(Seat(world_at(recorded), lang))


class Firm:
    """People are logins, matters are numbers, and companies and items are codes."""

    def __init__(
        self, archive: Archive, changed: History | None = None, off: Iterable[str] = ()
    ) -> None:
        """`changed` replaces the history of some venues, and the rules of `off` do not apply."""
        self._archive, self._changed, self._off = archive, changed or {}, frozenset(off)
        self._ledgers: dict[str, Ledger] = {}
        self.people: Mapping[str, Person] = archive.people
        self.matters: Mapping[str, Matter] = archive.matters
        self.companies: Mapping[str, str] = archive.companies

    @property
    def open_matters(self) -> list[str]:
        return [number for number, matter in self.matters.items() if matter.is_open]

    def add_working_days(self, day: date, count: int) -> date:
        return add_working_days(day, count)

    def promises(self, matter: str) -> list[Promise]:
        return [*self._ledger(matter).promises.of.get(matter, {}).values()]

    def milestones(self, matter: str) -> dict[str, date]:
        return {**self._ledger(matter).promises.milestones.get(matter, {})}

    def blockers(self, matter: str) -> list[Blocker]:
        return [*self._ledger(matter).blockers.of.get(matter, {}).values()]

    def papers(self, matter: str) -> list[Paper]:
        return [*self._ledger(matter).papers.of(matter).values()]

    def discount(self, matter: str) -> Discount:
        return self._ledger(BILLING).fees.of(matter)

    def unbilled(self, matter: str) -> list[Charge]:
        known, key = self._archive.charges, (matter, self._off)
        if key not in known:
            known[key] = self._fold(()).fees.unbilled(matter)
        gone = {*self._ledger(BILLING).fees.written_off.get(matter, ())}
        return [
            replace(each, written_off=True) if (each.person, each.day) in gone else each
            for each in known[key]
        ]

    def ownership(self, company: str) -> Ownership:
        return self._ledger(INTAKE).groups.of(company)

    def chain(self, company: str) -> list[str]:
        """The company, its owner, and so on up to the head of its group."""
        groups = self._ledger(INTAKE).groups
        chain = groups.chain(company)
        return chain[: chain.index(groups.head(company)) + 1]

    def _said(self, venue: str) -> Sequence[Said]:
        return self._changed.get(venue, self._archive.history[venue])

    def _venues(self) -> list[str]:
        """Those that have been asked about."""
        return [*self._ledgers]

    def _retold(self, retell: Callable[[Sequence[Said]], Iterable[Said]], *off: str) -> "Firm":
        """The firm of someone who reads each of `_venues` in another way."""
        changed = {venue: [*retell(self._said(venue))] for venue in self._venues()}
        return Firm(self._archive, {**self._changed, **changed}, off)

    def _with(self, venue: str, history: Iterable[Said]) -> "Firm":
        other = Firm(self._archive, {**self._changed, venue: sorted(history)}, self._off)
        other._ledgers = {each: ledger for each, ledger in self._ledgers.items() if each != venue}
        return other

    def _without(self, rule: str) -> "Firm":
        return Firm(self._archive, self._changed, [rule])

    def _ledger(self, venue: str) -> Ledger:
        if venue not in self._ledgers:
            shared, key = (
                {} if venue in self._changed else self._archive.ledgers,
                (venue, self._off),
            )
            if key not in shared:
                shared[key] = self._fold(self._said(venue))
            self._ledgers[venue] = shared[key]
        return self._ledgers[venue]

    def _fold(self, history: Iterable[Said]) -> Ledger:
        ledger = Ledger(self._archive.world.records, lambda rule: rule not in self._off)
        return ledger.take(self._archive.history[ABSENCES]).take(history)
