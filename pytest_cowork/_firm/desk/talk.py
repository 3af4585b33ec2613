"""What was said of a matter or in a channel: chat, mail and meetings as one record."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from email.utils import parseaddr
from typing import NamedTuple

from cowork_world._clock import MOSCOW
from cowork_world._firm.acts import ASKS, Act
from cowork_world._firm.spec import ABSENCES
from pytest_cowork._desk import Desk
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.desk.dictionary import Dictionary
from pytest_cowork._firm.desk.paging import every, every_mail
from pytest_cowork._firm.desk.practice import Practice, moment


class Statement(NamedTuple):
    at: datetime
    by: str
    act: Act

    @property
    def day(self) -> date:
        return self.at.date()


class Talk:
    """A venue is a matter's number or a channel's name. Only the firm's own people count."""

    def __init__(self, desk: Desk, names: Dictionary, practice: Practice) -> None:
        self._desk, self._logins, self._channels = desk, names.logins, practice.channels
        self._senders = {person.email: login for login, person in practice.people.items()}
        self.reader = names.reader(tuple(practice.matters))
        self._heard: dict[str, list[Statement]] = {}

    async def of(self, venue: str) -> list[Statement]:
        """In the order in which it was said."""
        if venue not in self._heard:
            said = await self._chat(venue)
            if venue != ABSENCES:
                said += await self._mail(venue) + await self._meetings(venue)
            self._heard[venue] = sorted(said, key=lambda each: each.at)
        return self._heard[venue]

    async def _chat(self, venue: str) -> list[Statement]:
        if not self._channels:
            raise TaskError("Much of the record is chat. List slack in task_config.json.")
        if not (channel := self._channels.get(venue)):
            return []
        whole = {"query": f"in:#{channel}", "sort_dir": "asc"}
        tool = "slack_search_public_and_private"
        said: list[Statement] = []
        questions: dict[str, list[Act]] = {}
        for message in await every(self._desk, "slack", tool, "messages", **whole):
            at = datetime.fromtimestamp(float(message["ts"]), MOSCOW)
            thread = message.get("thread_ts") or message["ts"]
            by, before = self._logins.get(message["user"]), questions.get(thread, ())
            acts = self.reader.acts(message["text"], "chat", at.date(), by, before)
            if any(act.kind in ASKS for act in acts):
                questions[thread] = acts
            said += _statements(at, by, acts)
        return said

    async def _mail(self, venue: str) -> list[Statement]:
        found = [
            header
            for folder in ("INBOX", "Sent")
            for header in await every_mail(self._desk, venue, folder)
            if f"[{venue}]" in header["subject"]
        ]
        said: list[Statement] = []
        done: dict[str, list[Act]] = {}
        for header in sorted(found, key=lambda each: (moment(each["date"]), int(each["id"]))):
            if by := self._senders.get(parseaddr(header["from"])[1]):
                mail = await self._desk.call("emails", "read_email", email_id=header["id"])
                at, before = moment(mail["date"]), done.get(mail["in_reply_to"], ())
                acts = self.reader.acts(mail["body"], "mail", at.date(), by, before)
                done[mail["message_id"]] = acts
                said += _statements(at, by, acts)
        return said

    async def _meetings(self, venue: str) -> list[Statement]:
        said: list[Statement] = []
        for held in await every(self._desk, "meetings", "list_meetings", "meetings", title=venue):
            if f"[{venue}]" not in held["title"]:
                continue
            transcript = await self._desk.call("meetings", "get_transcript", meetingId=held["id"])
            acts: list[Act] = []
            for turn in transcript["turns"]:
                minutes, seconds = map(int, turn["at"].split(":"))
                at = moment(held["starts"]) + timedelta(minutes=minutes, seconds=seconds)
                by = self._logins.get(turn["speaker"])
                acts = self.reader.acts(turn["text"], "meetings", at.date(), by, acts)
                said += _statements(at, by, acts)
        return said


def _statements(at: datetime, by: str | None, acts: Sequence[Act]) -> list[Statement]:
    return [Statement(at, by, act) for act in acts] if by else []
