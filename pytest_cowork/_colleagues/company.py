"""The colleagues of one episode: their turns, their answers, and how their work has fared."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from cowork_db import Change
from pytest_cowork._agents import Agent
from pytest_cowork._agents.driver import drive
from pytest_cowork._colleagues.attribution import AGENT
from pytest_cowork._colleagues.cast import Colleague, Turn
from pytest_cowork._colleagues.doings import Doings
from pytest_cowork._colleagues.journal import Journal
from pytest_cowork._colleagues.questions import answer_to
from pytest_cowork._colleagues.seat import Seat
from pytest_cowork._colleagues.watch import Watch
from pytest_cowork._colleagues.wording import WORDING
from pytest_cowork._desk import Desk
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._errors import Fault, TaskError
from pytest_cowork._grading.mail import sent_mail
from pytest_cowork._prompts import Prompts
from pytest_cowork._stage import Stage
from pytest_cowork._toolbox import ToolResult

UNDONE = "work undone"


class Company:
    def __init__(self, host: Episode, stage: Stage, player: Agent | None) -> None:
        """Without a `player`, each turn is played by its script."""
        self._host, self._scene, self._cast, self._player = host, stage.scene, stage.cast, player
        self._log, self._order = stage._log, host._settings.colleagues
        self.journal = Journal(stage._log, stage.files)
        self._watch = Watch(host._toolbox._context, self.journal.rows)
        self._waiting = {
            colleague: deque(colleague._turns)
            for colleague in self._cast.colleagues
            if colleague._turns and self._order != "none"
        }
        self._mails = self._rows_read = 0
        """How many mails the agent has sent, within how many of the journal's rows."""
        self._reached: dict[Colleague, bool] = {}
        """Whether each one's goal held at the end of their last turn."""
        self._files: dict[str, bytes | None] = {}
        self._seat: Seat | None = None
        self._disturbed = False
        self._authors: dict[int | str, str] = {}
        """Who made each new table, and each change of the log, if it was in a colleague's turn."""
        self.exposed = False
        self.harm: set[str] = set()
        """All that was ever wrong after a call of the agent's."""

    def open(self) -> None:
        """Play what is due before the agent begins."""
        self._take_turns(everything=self._order == "first")

    def note(self, event: Mapping[str, Any], result: ToolResult, reads: bool) -> None:
        """Take in a call of the agent's. One that only `reads` may follow a change made by hand."""
        before = self.journal.files
        self.journal.write_call(event, result.is_error)
        if any(self._waiting.values()):
            self._watch._note(event, result)
        if not reads or before != self.journal.files:
            self._disturbed = True
            self.assess()

    def act_if_due(self) -> list[str]:
        """Returns the notices that the agent is owed."""
        notices = self._take_turns(everything=False)
        self.exposed |= bool(notices)
        return [*notices, *self._answer_questions()]

    def assess(self) -> list[str]:
        """The harm that stands now."""
        with self._scene._open() as scene:
            standing = {*self._cast.harm(scene)} | ({UNDONE} if self._undone() else set())
        self.harm |= standing
        return sorted(standing)

    def doings(self) -> Doings:
        failed = {turn._name for each in self.unsuccessful() for turn in each._turns}
        turns = [name for name in self._scene._turns if name not in failed]
        return Doings(turns, dict(self._files), self._undone())

    def unsuccessful(self) -> list[Colleague]:
        """Those who have taken all their turns without reaching their goal."""
        return [each for each, held in self._reached.items() if not (held or self._waiting[each])]

    def finish(self) -> dict[str, bool | None]:
        """Play the turns that the agent never brought about. Returns whose goal is reached."""
        self._take_turns(everything=True)
        absent = self._order == "none"
        return {
            each._email: None if absent or not each._goal else self._has_reached(each)
            for each in self._cast.colleagues
        }

    def attributed(self, log: Sequence[Change]) -> list[Change]:
        """The database cannot tell who made a table, or who sent a form from the shared browser."""
        return [
            replace(change, actor=self._authors.get(at, self._authors.get(change.table, AGENT)))
            for at, change in enumerate(log)
        ]

    def interrupt(self) -> None:
        if seat := self._seat:
            seat._end(Ending("interrupted"))

    def _take_turns(self, everything: bool) -> list[str]:
        notices = []
        for colleague, turns in self._waiting.items():
            while turns and (everything or self._is_due(turns[0])):
                turn = turns.popleft()
                notices += self._play(colleague, turn)
                self._scene._turns.append(turn._name)
                self._reached[colleague] = self._has_reached(colleague)
        return notices

    def _is_due(self, turn: Turn) -> bool:
        with self._scene._open():
            return self._order != "last" and bool(turn._is_due(self._watch))

    def _answer_questions(self) -> Iterator[str]:
        # All the rows of a mail come from one call.
        fresh, self._rows_read = self.journal.rows[self._rows_read :], len(self.journal.rows)
        for mail in sent_mail([change for change in fresh if change.actor == AGENT]):
            self._mails += 1
            asked = mail.addresses("to")
            for colleague in self._cast.colleagues:
                if colleague._answers is not None and colleague._email in asked:
                    turn = answer_to(mail, self._mails, colleague, self._scene)
                    yield from self._play(colleague, turn)

    def _has_reached(self, colleague: Colleague) -> bool:
        with self._scene._open() as scene:
            return bool(colleague._goal and colleague._goal(scene))

    def _undone(self) -> list[str]:
        reached = (each for each, held in self._reached.items() if held)
        return sorted(each._email for each in reached if not self._has_reached(each))

    def _play(self, colleague: Colleague, turn: Turn) -> list[str]:
        journal = self.journal
        journal.write(colleague._email, f"turn {turn._name}", "begun")
        rows, files, tables = len(journal.rows), journal.files, self._log.new_tables()
        seat, ending = self._drive(colleague, turn)
        journal.write(colleague._email, f"turn {turn._name}", ending.stop_reason)
        made: list[int | str] = [*range(rows, len(journal.rows))]
        made += self._log.new_tables() - tables
        self._authors |= dict.fromkeys(made, colleague._email)
        touched = {name for name, _ in journal.files.items() ^ files.items()}
        for name in sorted(touched):
            digest = journal.files.get(name)
            self._files[name] = journal.content(digest) if digest else None
        return self._notices(colleague, seat, journal.rows[rows:], sorted(touched))

    def _drive(self, colleague: Colleague, turn: Turn) -> tuple[Seat, Ending]:
        async def script(episode: Episode) -> None:
            await turn._script(Desk(episode))

        host, scene, player = self._host, self._scene, self._player or script
        facts = {"owner": scene.owner, "owner_name": scene.owner_name, "now": scene.now}
        role = WORDING[host.lang].role.format(name=colleague._name, email=colleague._email, **facts)
        prompts = Prompts(turn._brief, role, {})
        seat = self._seat = Seat(host, colleague, turn._name, prompts, player)
        with closing(seat):
            seat._toolbox._open(seat._servers, seat._local_tools)
            if not seat.tools:
                raise TaskError(f"The tools of {colleague._name} match none: {colleague._tools}.")
            ending = drive(player, seat, host._settings.timeout)
        if ending.fault:
            raise ending.fault
        if ending.stop_reason != "done":
            # Once the agent has changed something, it may be what made the script fail.
            if player is script and not self._disturbed:
                raise Fault("task_error", f"The turn {turn._name} failed. {ending.detail}")
            seat._add("note", topic="colleague_stopped", text=ending.detail or ending.stop_reason)
        return seat, ending

    def _notices(
        self, colleague: Colleague, seat: Seat, rows: Sequence[Change], files: Sequence[str]
    ) -> list[str]:
        wording, who = WORDING[seat.lang], {"name": colleague._name, "email": colleague._email}
        inserted = (c.after for c in rows if (c.table, c.kind) == ("email.messages", "insert"))
        mails = [row for row in inserted if row and not row["is_read"]]
        notices = [wording.mailed.format(**who, subject=row["subject"]) for row in mails]
        places = seat._servers_written()
        if mails and len(mails) == places.count("emails"):
            places = [server for server in places if server != "emails"]
        if places:
            notices.append(wording.acted.format(**who, places=", ".join(dict.fromkeys(places))))
        if files:
            notices.append(wording.saved.format(**who, files=", ".join(files)))
        return notices
