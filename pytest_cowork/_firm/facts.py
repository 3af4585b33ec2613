"""How things stand in the firm, by the log. A task's key is made of this, and of no prose."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path

from cowork_servers._kit import not_found
from cowork_world._clock import TODAY
from cowork_world._firm.acts import KINDS, Said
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
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.roster import Matter, Person

Strand = tuple[str, str]
"""A venue and a kind of item. What is said on one strand changes nothing on another."""
History = Mapping[Strand, Sequence[Said]]

_COVERS = (ABSENCES, "cover")


def strand_of(said: Said) -> Strand:
    about = KINDS[said.act.kind].about or said.act.kind
    return said.venue, "work" if about == "milestone" else about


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
        self.history: dict[Strand, list[Said]] = {}
        for said in (said for event in self.world.events for said in said_in(event)):
            if seat.sees(said.venue):
                self.history.setdefault(strand_of(said), []).append(said)
        self.ledgers: dict[tuple[Strand, frozenset[str]], Ledger] = {}
        self.charges: dict[tuple[str, frozenset[str]], list[Charge]] = {}


@lru_cache(maxsize=4)
def archive_of(recorded: Path | None, lang: str) -> Archive:
    return Archive(Seat(world_at(recorded), lang))


class Firm:
    """People are logins, matters are numbers, and companies and items are codes."""

    def __init__(
        self, archive: Archive, changed: History | None = None, off: Iterable[str] = ()
    ) -> None:
        """`changed` replaces the history of some strands, and the rules of `off` do not apply."""
        self._archive, self._changed, self._off = archive, changed or {}, frozenset(off)
        self._ledgers: dict[Strand, Ledger] = {}
        self.people: Mapping[str, Person] = archive.people
        self.matters: Mapping[str, Matter] = archive.matters
        self.companies: Mapping[str, str] = archive.companies

    @property
    def open_matters(self) -> list[str]:
        return [number for number, matter in self.matters.items() if matter.is_open]

    def add_working_days(self, day: date, count: int) -> date:
        return add_working_days(day, count)

    def promises(self, matter: str) -> list[Promise]:
        return [*self._ledger(matter, "work").promises.of.get(matter, {}).values()]

    def milestones(self, matter: str) -> dict[str, date]:
        return {**self._ledger(matter, "work").promises.milestones.get(matter, {})}

    def blockers(self, matter: str) -> list[Blocker]:
        return [*self._ledger(matter, "need").blockers.of.get(matter, {}).values()]

    def papers(self, matter: str) -> list[Paper]:
        return [*self._ledger(matter, "paper").papers.of(matter).values()]

    def discount(self, matter: str) -> Discount:
        return self._ledger(BILLING, "matter").fees.of(matter)

    def unbilled(self, matter: str) -> list[Charge]:
        known, key = self._archive.charges, (matter, self._off)
        if key not in known:
            known[key] = self._fold(()).fees.unbilled(matter)
        gone = {*self._ledger(BILLING, "matter").fees.written_off.get(matter, ())}
        return [
            replace(each, written_off=True) if (each.person, each.day) in gone else each
            for each in known[key]
        ]

    def ownership(self, company: str) -> Ownership:
        return self._ledger(INTAKE, "company").groups.of(company)

    def chain(self, company: str) -> list[str]:
        """The company, its owner, and so on up to the head of its group."""
        groups = self._ledger(INTAKE, "company").groups
        chain = groups.chain(company)
        return chain[: chain.index(groups.head(company)) + 1]

    def _said(self, strand: Strand) -> Sequence[Said]:
        return self._changed.get(strand, self._archive.history.get(strand, ()))

    def _strands(self) -> list[Strand]:
        """Those that have been asked about."""
        return [*self._ledgers]

    def _retold(self, retell: Callable[[Sequence[Said]], Iterable[Said]], *off: str) -> "Firm":
        """The firm of someone who reads each of `_strands` in another way."""
        changed = {strand: [*retell(self._said(strand))] for strand in self._strands()}
        return Firm(self._archive, {**self._changed, **changed}, off)

    def _with(self, strand: Strand, history: Sequence[Said]) -> "Firm":
        other = Firm(self._archive, {**self._changed, strand: history}, self._off)
        other._ledgers = {each: known for each, known in self._ledgers.items() if each != strand}
        return other

    def _without(self, rule: str) -> "Firm":
        return Firm(self._archive, self._changed, [rule])

    def _ledger(self, venue: str, about: str) -> Ledger:
        if (strand := (venue, about)) not in self._ledgers:
            if about in ("work", "need", "paper") and venue not in self.matters:
                raise TaskError(str(not_found("matter", venue, [*self.matters])))
            shared = {} if strand in self._changed else self._archive.ledgers
            if (strand, self._off) not in shared:
                shared[strand, self._off] = self._fold(self._said(strand))
            self._ledgers[strand] = shared[strand, self._off]
        return self._ledgers[strand]

    def _fold(self, history: Iterable[Said]) -> Ledger:
        ledger = Ledger(self._archive.world.records, lambda rule: rule not in self._off)
        return ledger.take(self._said(_COVERS)).take(history)
