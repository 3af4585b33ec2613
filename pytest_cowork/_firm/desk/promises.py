"""The handbook's page "Promises and dates"."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from cowork_world._firm.acts import KINDS, Ref
from pytest_cowork._firm.desk.authority import Authority
from pytest_cowork._firm.desk.talk import Statement


class _Tie(NamedTuple):
    milestone: str
    working_days: int


@dataclass
class Promise:
    matter: str
    item: str
    made: date
    holders: list[str]
    first_due: date
    due: date
    status: Literal["open", "delivered", "withdrawn"] = "open"
    revisions: int = 0
    handed: date | None = None
    closed: date | None = None

    @property
    def holder(self) -> str:
        return self.holders[-1]


class Schedule:
    """One matter's work and milestones."""

    def __init__(self, matter: str, record: Iterable[Statement], authority: Authority) -> None:
        self.promises: dict[str, Promise] = {}
        self.milestones: dict[str, date] = {}
        self._matter, self._authority = matter, authority
        self._add = authority.handbook.add_working_days
        self._ties: dict[str, _Tie] = {}
        self._previous: dict[str, date] = {}
        self._requests: dict[str, date | _Tie] = {}
        self._offers: dict[str, str] = {}
        for said in record:
            if (item := said.act.item) and KINDS[said.act.kind].book == "promises":
                self._hear(item, said)

    def _hear(self, item: str, said: Statement) -> None:
        work = self.promises.get(item)
        if said.act.kind in ("schedule", "reschedule"):
            self._place(item, said)
        elif work is None:
            if said.act.kind == "promise" and (when := self._meant(said)):
                due = self._day(when)
                self.promises[item] = Promise(self._matter, item, said.day, [said.by], due, due)
                self._set(self.promises[item], when)
        elif work.status == "open":
            self._on_date(work, said)
            self._on_hands(work, said)
            self._on_end(work, said)
        elif said.act.kind == "reopen" and self._leads(said) and (when := self._meant(said, work)):
            work.status, work.closed = "open", None
            self._set(work, when)

    def _place(self, milestone: str, said: Statement) -> None:
        assert said.act.ref
        if day := said.act.ref.day or self._shifted(self.milestones.get(milestone), said.act.ref):
            self.milestones[milestone] = day
            for item, tie in self._ties.items():
                if self.promises[item].status == "open":
                    self.promises[item].due = self._day(tie)

    def _on_date(self, work: Promise, said: Statement) -> None:
        match said.act.kind:
            case "move" if said.by == work.holder or self._leads(said):
                if when := self._meant(said, work):
                    self._set(work, when)
            case "request" if when := self._meant(said, work):
                self._requests[work.item] = when
            case "agree" | "refuse" if self._authority.may_answer(self._matter, said):
                asked = self._requests.pop(work.item, None)
                if asked and said.act.kind == "agree":
                    self._set(work, asked)

    def _on_hands(self, work: Promise, said: Statement) -> None:
        match said.act.kind, said.act.person:
            case "assign", str(person) if self._leads(said):
                self._hand(work, person, said.day)
            case "offer", str(person) if said.by == work.holder:
                self._offers[work.item] = person
            case "accept", _ if said.by == self._offers.get(work.item):
                self._hand(work, said.by, said.day)
            case "decline", _ if said.by == self._offers.get(work.item):
                del self._offers[work.item]

    def _on_end(self, work: Promise, said: Statement) -> None:
        if said.act.kind == "deliver" and said.by == work.holder:
            work.status, work.closed = "delivered", said.day
        elif said.act.kind == "withdraw" and self._leads(said):
            work.status, work.closed = "withdrawn", said.day

    def _hand(self, work: Promise, to: str, day: date) -> None:
        if to != work.holder:
            work.holders.append(to)
            work.handed = day
            self._offers.pop(work.item, None)

    def _set(self, work: Promise, when: date | _Tie) -> None:
        self._ties.pop(work.item, None)
        if isinstance(when, _Tie):
            self._ties[work.item] = when
        if (due := self._day(when)) != work.due:
            self._previous[work.item], work.due = work.due, due
            work.revisions += 1

    def _meant(self, said: Statement, work: Promise | None = None) -> date | _Tie | None:
        """None if the words go by a date that there is not."""
        match said.act.ref:
            case Ref("on", day=day):
                return day
            case Ref("weekday", n=int(weekday)):
                return said.day + timedelta(7 - said.day.weekday() + weekday)
            case Ref("after" | "before" as how, n=int(n), of=str(of)) if of in self.milestones:
                return _Tie(of, n if how == "after" else -n)
            case Ref("like", of=str(other)) if other in self.promises:
                return self.promises[other].due
            case Ref("later" | "earlier") as shift if work:
                return self._shifted(work.due, shift)
            case Ref("previous") if work:
                return self._previous.get(work.item)
            case Ref("original") if work:
                return work.first_due
        return None

    def _shifted(self, day: date | None, shift: Ref) -> date | None:
        assert shift.n
        return day and self._add(day, shift.n if shift.how == "later" else -shift.n)

    def _day(self, when: date | _Tie) -> date:
        if isinstance(when, _Tie):
            return self._add(self.milestones[when.milestone], when.working_days)
        return when

    def _leads(self, said: Statement) -> bool:
        return self._authority.leads(self._matter, said)
