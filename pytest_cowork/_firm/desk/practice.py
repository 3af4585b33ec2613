"""People, companies and matters, as the practice system shows them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from cowork_world._clock import MOSCOW
from pytest_cowork._desk import Desk
from pytest_cowork._firm.desk.dictionary import Dictionary
from pytest_cowork._firm.desk.paging import Row, every
from pytest_cowork._firm.roster import Matter, Person


@dataclass(frozen=True)
class Practice:
    people: dict[str, Person]
    companies: dict[str, str]
    matters: dict[str, Matter]
    partners: dict[str, list[tuple[date, str]]]
    """Each matter's responsible partners in order, with the first day of each."""
    channels: dict[str, str]
    """The name of each venue's channel. Empty in a task that has no chat."""

    @classmethod
    async def read(cls, desk: Desk, names: Dictionary) -> Self:
        users = (await desk.call("clio", "list_users"))["users"]
        people = [
            Person(names.logins[u["name"]], u["name"], u["email"], u["role"], u["enabled"])
            for u in users
        ]
        companies = await every(desk, "clio", "list_contacts", "contacts", type="Company")
        listed = await every(desk, "clio", "list_matters", "matters")
        channels = await _channels(desk)
        matters = [await _matter(desk, names, row, channels) for row in listed]
        numbers = {row["id"]: row["display_number"] for row in listed}
        partners: dict[str, list[tuple[date, str]]] = {number: [] for number in numbers.values()}
        for change in await every(desk, "clio", "list_matter_history", "changes"):
            if change["field"] == "responsible_attorney":
                since = moment(change["at"]).date(), names.logins[change["new_value"]]
                partners[numbers[change["matter_id"]]].append(since)
        return cls(
            {person.login: person for person in people},
            {names.companies[row["name"]]: row["name"] for row in companies},
            {matter.number: matter for matter in matters},
            partners,
            channels,
        )

    def responsible(self, matter: str, day: date) -> str | None:
        return next((who for since, who in reversed(self.partners[matter]) if since <= day), None)


def moment(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(MOSCOW)


async def _channels(desk: Desk) -> dict[str, str]:
    """A matter's channel is the one whose purpose begins with its number."""
    if "slack" not in desk._episode._servers:
        return {}
    everything = {"query": "", "include_archived": True}
    found = await every(desk, "slack", "slack_search_channels", "channels", **everything)
    by_purpose = {row.get("purpose", "").partition(" ")[0]: row["name"] for row in found}
    return by_purpose | {row["name"]: row["name"] for row in found}


async def _matter(desk: Desk, names: Dictionary, row: Row, channels: dict[str, str]) -> Matter:
    team = (await desk.call("clio", "get_matter", id=row["id"]))["team"]
    return Matter(
        number=row["display_number"],
        client=names.companies[row["client"]],
        opponent=names.companies[await _opponent(desk, names, row)],
        lead=names.logins[row["responsible_attorney"]],
        team=tuple(names.logins[each["name"]] for each in team if not each["responsible"]),
        is_open=row["status"] == "Open",
        channel=channels.get(row["display_number"]),
    )


async def _opponent(desk: Desk, names: Dictionary, matter: Row) -> str:
    """A description that names just one other company saves a call."""
    named = [n for n in names.companies if n != matter["client"] and n in matter["description"]]
    if len(named) != 1 or named[0] in matter["client"]:
        found = await desk.call("clio", "list_matter_contacts", matter_id=matter["id"])
        named = [c["name"] for c in found["contacts"] if c["relationship"] == "opposing party"]
    return named[0]
