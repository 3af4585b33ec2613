"""What was settled by word of mouth and never written up, learnt by asking its author."""

from collections.abc import Callable, Mapping, Sequence
from email.utils import parseaddr

from cowork_world._firm.acts import HINTS, KINDS, Act
from cowork_world._firm.language.reading import Reader
from pytest_cowork._desk import Desk
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.desk.paging import every_mail
from pytest_cowork._firm.desk.talk import Statement
from pytest_cowork._firm.roster import Person


class Asking:
    def __init__(self, desk: Desk, reader: Reader, people: Mapping[str, Person]) -> None:
        self._desk, self._reader, self._people = desk, reader, people
        self._replies: dict[tuple[str, str], str] = {}

    async def completed(
        self, said: Sequence[Statement], matter: str | None, wanted: Callable[[Statement], bool]
    ) -> list[Statement]:
        """A venue's record, with the outcome in place of each `wanted` note that has none.

        `matter` is the venue, if that is a matter.
        """
        whole = list(said)
        for place, note in enumerate(said):
            if note.act.kind not in HINTS.values() or not wanted(note):
                continue
            if not any(x.by == note.by and _settles(x.act, note) for x in said[place + 1 :]):
                whole[place] = note._replace(act=await self._outcome(matter, note))
        return whole

    async def _outcome(self, matter: str | None, note: Statement) -> Act:
        # Without the brackets that would file it, and its reply, in the venue's record.
        subject = " ".join(filter(None, [matter, note.act.item]))
        if (note.by, subject) not in self._replies:
            self._replies[note.by, subject] = await self._ask(self._people[note.by].email, subject)
        reply = self._replies[note.by, subject]
        acts = self._reader.acts(reply, "chat", note.day, note.by)
        told = [act for act in acts if _settles(act, note)]
        if len(told) != 1:
            raise TaskError(f"{note.by} gave {len(told)} outcomes of {subject}, not 1: {reply!r}")
        return told[0]

    async def _ask(self, address: str, subject: str) -> str:
        question = self._desk.text("What did you settle?", "Чем закончился разговор?")
        await self._desk.send(address, subject, question)
        for header in await every_mail(self._desk, subject, "INBOX"):
            if (parseaddr(header["from"])[1], header["subject"]) == (address, f"Re: {subject}"):
                mail = await self._desk.call("emails", "read_email", email_id=header["id"])
                return str(mail["body"])
        raise TaskError(f"{address} did not reply about {subject}. Make them a Colleague.")


def _settles(act: Act, note: Statement) -> bool:
    return act.item == note.act.item and KINDS[act.kind].book is not None
