"""The firm's facts, reached as an agent must reach them: from its products, through the tools.

This package follows the handbook and shares no rule with the ledger, which makes the keys. So a
solution that passes shows that the text establishes the key.
"""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import Self

from cowork_world._firm.spec import ABSENCES, BILLING, INTAKE
from pytest_cowork._desk import Desk
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.desk.asking import Asking
from pytest_cowork._firm.desk.authority import Authority
from pytest_cowork._firm.desk.blockers import Blocker, blockers_of
from pytest_cowork._firm.desk.dictionary import Dictionary, dictionary_of
from pytest_cowork._firm.desk.fees import Discount, Unbilled, bearing_on, discounts, written_off
from pytest_cowork._firm.desk.groups import Ownership, chain_of, ownerships
from pytest_cowork._firm.desk.handbook import Handbook
from pytest_cowork._firm.desk.paging import Row, every
from pytest_cowork._firm.desk.papers import Paper, Version, saved_versions
from pytest_cowork._firm.desk.practice import Practice
from pytest_cowork._firm.desk.promises import Promise, Schedule
from pytest_cowork._firm.desk.talk import Statement, Talk

__all__ = ["FirmDesk"]


class FirmDesk:
    """People are logins, matters are numbers, and companies and items are codes.

    What was said is read from `slack`, `emails` and `meetings` when it is first needed, and once.
    """

    def __init__(
        self, desk: Desk, names: Dictionary, handbook: Handbook, practice: Practice
    ) -> None:
        self.people, self.matters = practice.people, practice.matters
        self.companies = practice.companies
        self._desk, self._names, self._handbook, self._practice = desk, names, handbook, practice
        self._talk = Talk(desk, names, practice)
        self._asking = Asking(desk, self._talk.reader, practice.people)
        self._versions: dict[str, dict[str, list[Version]]] = {}
        self._time: dict[str, list[Row]] = {}
        self._owners: dict[str, Ownership] = {}

    @classmethod
    async def open(cls, desk: Desk) -> Self:
        """Read the handbook from `teamly`, and the people and matters from `clio`."""
        names = dictionary_of(desk._episode._plan.task.recorded, desk._episode.lang)
        return cls(desk, names, await Handbook.read(desk), await Practice.read(desk, names))

    def add_working_days(self, day: date, n: int) -> date:
        """`n` may be negative."""
        return self._handbook.add_working_days(day, n)

    async def promises(self, matter: str) -> list[Promise]:
        record = await self._record(matter, "hint_date")
        return list(Schedule(matter, record, await self._authority()).promises.values())

    async def milestones(self, matter: str) -> dict[str, date]:
        return Schedule(matter, await self._record(matter), await self._authority()).milestones

    async def blockers(self, matter: str) -> list[Blocker]:
        return blockers_of(matter, await self._record(matter, "hint_need"), await self._authority())

    async def papers(self, matter: str) -> list[Paper]:
        """Needs `imanage`."""
        record, authority = await self._record(matter, "hint_approval"), await self._authority()
        if matter not in self._versions:
            self._versions[matter] = await saved_versions(self._desk, self._names, matter)
        papers = {item: Paper(matter, item, [*v]) for item, v in self._versions[matter].items()}
        for said in record:
            if said.act.item in papers:
                papers[said.act.item].hear(said, authority)
        return list(papers.values())

    async def discount(self, matter: str) -> Discount:
        """A note on another matter is asked about too, if this discount later copied that one."""
        _require("matter", matter, self.matters)
        record, authority = await self._talk.of(BILLING), await self._authority()
        while True:
            wanted = bearing_on(matter, record, authority)
            fuller = await self._asking.completed(record, None, wanted)
            if fuller == record:
                return discounts(record, authority)[matter]
            record = fuller

    async def unbilled(self, matter: str) -> list[Unbilled]:
        """One for each time entry that is on no bill."""
        _require("matter", matter, self.matters)
        off = written_off(matter, await self._talk.of(BILLING), await self._authority())
        if matter not in self._time:
            which = {"matter_id": matter, "billed": False}
            rows = await every(self._desk, "clio", "list_activities", "activities", **which)
            self._time[matter] = rows
        entries = []
        for row in self._time[matter]:
            who, day = self._names.logins[row["user"]], date.fromisoformat(row["date"])
            hours, category = Decimal(str(row["hours"])), row["category"]
            value = self._handbook.value(self.people[who].role, day, category, hours)
            entries.append(Unbilled(matter, who, day, hours, category, (who, day) in off, value))
        return entries

    async def ownership(self, company: str) -> Ownership:
        _require("company", company, self.companies)
        return (await self._ownerships())[company]

    async def chain(self, company: str) -> list[str]:
        """The company, its owner and so on, up to the head of its group."""
        _require("company", company, self.companies)
        return chain_of(company, await self._ownerships())

    async def _record(self, matter: str, ask_about: str | None = None) -> list[Statement]:
        _require("matter", matter, self.matters)
        said = await self._talk.of(matter)
        return await self._asking.completed(said, matter, lambda note: note.act.kind == ask_about)

    async def _authority(self) -> Authority:
        return Authority(self._handbook, self._practice, await self._talk.of(ABSENCES))

    async def _ownerships(self) -> dict[str, Ownership]:
        if not self._owners:
            self._owners = ownerships(self.companies, await self._talk.of(INTAKE))
        return self._owners


def _require(what: str, key: str, known: Collection[str]) -> None:
    if key not in known:
        raise TaskError(f"The practice system shows no {what} {key!r}.")
