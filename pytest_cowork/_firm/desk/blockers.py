"""The handbook's page "What we are waiting for"."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from pytest_cowork._firm.desk.authority import Authority
from pytest_cowork._firm.desk.talk import Statement


@dataclass
class Blocker:
    matter: str
    item: str
    raised: date
    since: date
    owner: str
    source: str
    status: Literal["open", "cleared", "waived"] = "open"
    reminders: int = 0
    reminded: date | None = None
    redirects: int = 0
    _asked_before: str | None = field(default=None, init=False, repr=False)

    def _hear(self, said: Statement, authority: Authority) -> None:
        match self.status, said.act.kind:
            case "open", "redirect" if ref := said.act.ref:
                source = self._asked_before if ref.how == "previous" else ref.of
                if source and source != self.source:
                    self._asked_before, self.source = self.source, source
                    self.redirects += 1
                    self.reminders, self.reminded = 0, None
            case "open", "chase":
                self.reminders, self.reminded = self.reminders + 1, said.day
            case "open", "adopt":
                self.owner = said.by
            case "open", "clear":
                self.status = "cleared"
            case "open", "waive" if authority.leads(self.matter, said):
                self.status = "waived"
            case "cleared", "relapse":
                self.status, self.since = "open", said.day
                self.reminders, self.reminded = 0, None


def blockers_of(matter: str, record: Iterable[Statement], authority: Authority) -> list[Blocker]:
    found: dict[str, Blocker] = {}
    for said in record:
        item, ref = said.act.item, said.act.ref
        if item in found:
            found[item]._hear(said, authority)
        elif said.act.kind == "block" and item and ref and ref.of:
            found[item] = Blocker(matter, item, said.day, said.day, said.by, ref.of)
    return list(found.values())
