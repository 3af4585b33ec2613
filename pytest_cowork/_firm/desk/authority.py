"""The handbook's page "Who decides"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from cowork_world._firm.acts import Act, Ref
from pytest_cowork._firm.desk.handbook import Handbook
from pytest_cowork._firm.desk.practice import Practice
from pytest_cowork._firm.desk.talk import Statement


@dataclass(frozen=True)
class Authority:
    handbook: Handbook
    practice: Practice
    absences: Sequence[Statement]

    def leads(self, matter: str, said: Statement) -> bool:
        """Whether its speaker led the matter when they spoke."""
        partner = self.practice.responsible(matter, said.day)
        return said.by == partner or any(
            notice.by == partner and _covers(notice, said) for notice in self.absences
        )

    def may_answer(self, matter: str, said: Statement) -> bool:
        """A request for a new date."""
        counsel = self.practice.people[said.by].role == "counsel"
        return (counsel and said.day >= self.handbook.counsel_from) or self.leads(matter, said)


def _covers(notice: Statement, said: Statement) -> bool:
    match notice.act:
        case Act("cover", person=said.by, ref=Ref(day=date() as first, last=date() as last)):
            return first <= said.day <= last
    return False
