"""The handbook's page "Approving papers", and the versions in a matter's workspace."""

from dataclasses import dataclass, field
from datetime import date, datetime

from cowork_world._firm.acts import Ref
from pytest_cowork._desk import Desk
from pytest_cowork._firm.desk.authority import Authority
from pytest_cowork._firm.desk.dictionary import Dictionary
from pytest_cowork._firm.desk.paging import Row, every
from pytest_cowork._firm.desk.practice import moment
from pytest_cowork._firm.desk.talk import Statement


@dataclass(frozen=True)
class Version:
    number: int
    author: str
    saved: datetime


@dataclass
class Paper:
    matter: str
    item: str
    versions: list[Version]
    approved: int | None = None
    approver: str | None = None
    approved_on: date | None = None
    approvals: int = 0
    sent: int | None = None
    sender: str | None = None
    sent_on: date | None = None
    _replaced: int | None = field(default=None, init=False, repr=False)

    def hear(self, said: Statement, authority: Authority) -> None:
        match said.act.kind:
            case "send" if version := self._meant(said):
                self.sent, self.sender, self.sent_on = version.number, said.by, said.day
            case "approve" if authority.leads(self.matter, said) and (version := self._meant(said)):
                if version.author != said.by or said.day < authority.handbook.four_eyes_from:
                    self._replaced, self.approved = self.approved, version.number
                    self.approver, self.approved_on = said.by, said.day
                    self.approvals += 1
            case "revoke" if authority.leads(self.matter, said):
                self._replaced = self.approved = self.approver = self.approved_on = None

    def _meant(self, said: Statement) -> Version | None:
        saved = [version for version in self.versions if version.saved <= said.at]
        match said.act.ref:
            case Ref("number", n=number):
                saved = [version for version in saved if version.number == number]
            case Ref("previous"):
                saved = [version for version in saved if version.number == self._replaced]
            case Ref("author", of=author):
                saved = [version for version in saved if version.author == author]
            case Ref("saved", day=day):
                saved = [version for version in saved if version.saved.date() == day]
            case Ref("prior"):
                saved = saved[:-1]
        return saved[-1] if saved else None


async def saved_versions(desk: Desk, names: Dictionary, matter: str) -> dict[str, list[Version]]:
    """Of each paper in the matter's workspace, from the first."""
    found = await every(desk, "imanage", "search_workspaces", "workspaces", criteria=matter)
    [workspace] = [row["id"] for row in found if row["matter"] == matter]
    inside = {"container_id": workspace, "recursive": True}
    papers = {}
    for document in await every(desk, "imanage", "get_container_children", "documents", **inside):
        if document["class"] == "PAPER":
            rows: list[Row] = [document | {"version": 1}]
            if not document["id"].endswith(".1"):
                which = {"document_id": document["id"]}
                rows = (await desk.call("imanage", "get_document_versions", **which))["versions"]
            papers[names.papers[document["name"].casefold()]] = [
                Version(row["version"], names.logins[row["author"]], moment(row["saved"]))
                for row in rows
            ]
    return papers
