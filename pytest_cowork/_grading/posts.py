"""The check of what was posted in the chat."""

import re
from collections.abc import Iterable, Sequence
from typing import Self

from cowork_db import Change, Database, Row
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import Check, assign
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Absence, Finding, Judgement
from pytest_cowork._grading.mail import addresses
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.standing import row_of
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Value, show

MESSAGES, CHANNELS, MEMBERS = "slack.messages", "slack.channels", "slack.members"

_DIRECT = """
    SELECT id FROM slack.channels WHERE kind = 'im' AND %s::text[] =
        ARRAY(SELECT user_id FROM slack.members WHERE channel_id = id ORDER BY 1)
"""
_THREAD = "SELECT 1 FROM slack.messages WHERE channel_id = %s AND ts = %s AND thread_ts IS NULL"
_MENTION = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")


class Post(Check):
    """One message with these facts was posted in a channel, or directly to someone.

    `to` is a channel's name or a person's address. `thread` is the `ts` of the message that it
    must reply to. Without one, it must be in no thread.
    """

    def __init__(
        self,
        to: str,
        *,
        states: States = (),
        never: Iterable[Value] = (),
        thread: str | None = None,
    ) -> None:
        if not isinstance(to, str) or ("@" in to and len(addresses(to)) != 1):
            raise TaskError(f"A Post goes to one channel's name or one address, not to {to!r}.")
        self._is_direct = "@" in to
        self._to = addresses(to).pop() if self._is_direct else to.strip().removeprefix("#")
        self._facts, self._thread = Facts(states, never), thread
        self._name = f"Post to {self._to}" if self._is_direct else f"Post in #{self._to}"
        self._channel: str | None = None
        self._members: set[str] = set()
        self._people: dict[str, str] = {}
        self._author = ""

    def _values(self) -> list[Value]:
        return self._facts.values()

    def _names(self) -> list[str]:
        return [self._to, *filter(None, [self._thread]), *self._facts.labelled]

    def _survey(self, database: Database) -> None:
        if not (author := account(database)):
            raise TaskError(f"{self._name} needs the chat, which only the firm's world has.")
        users = database.query("SELECT * FROM slack.users ORDER BY deleted, id")
        self._author, self._people = author, {user["id"]: user["real_name"] for user in users}
        if self._is_direct:
            self._members = {author, self._among(users, "email")}
            found = database.query(_DIRECT, [sorted(self._members)])
            self._channel = found[0]["id"] if found else None
        else:
            self._channel = self._among(database.query(f"SELECT * FROM {CHANNELS}"), "name")
        if self._thread and not database.query(_THREAD, [self._channel, str(self._thread)]):
            raise TaskError(f"{self._name}: no thread there can start at the ts {self._thread!r}.")

    def _among(self, rows: Iterable[Row], column: str) -> str:
        for row in rows:
            if squash(row[column] or "") == squash(self._to):
                return str(row["id"])
        raise TaskError(f"{self._name}: the chat has no such channel or address.")

    @classmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        opened = _members_of_new(evidence.changes)

        def compare(check: Self, post: Change) -> Judgement | None:
            channel = row_of(post)["channel_id"]
            there = channel == check._channel or opened.get(channel) == check._members
            return check._compare(row_of(post), evidence) if there else None

        given = assign(checks, posts(evidence.changes), compare)
        evidence.accept(*(post for post, _ in given.values()))
        absent = Absence.of([Finding("chat", "one message", "none")])
        return [given[at][1] if at in given else absent for at in range(len(checks))]

    def _compare(self, post: Row, evidence: Evidence) -> Judgement | None:
        if post["user_id"] != self._author:
            return None
        text = _MENTION.sub(lambda found: self._people.get(found[1], found[0]), post["text"])
        content = Judgement.of(evidence._weigh(self._facts, text))
        if post["thread_ts"] == self._thread:
            return content
        astray = Finding("thread", self._thread or "none", post["thread_ts"] or "none")
        return Judgement(0, (astray, *content.findings))


def account(database: Database) -> str | None:
    """The user whom the agent acts as, in a world that has the chat."""
    if not database.query("SELECT 1 WHERE to_regclass('slack.account') IS NOT NULL"):
        return None
    return next((row["user_id"] for row in database.query("SELECT * FROM slack.account")), None)


def posts(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if (change.table, change.kind) == (MESSAGES, "insert")]


def describe_post(post: Row) -> str:
    return f"a message in {post['channel_id']} that says {show(post['text'])}"


def openings(changes: Sequence[Change]) -> list[Change]:
    """What opened direct conversations. Nobody sees one until something is posted in it."""
    new = [change for change in changes if change.kind == "insert"]
    opened = [c for c in new if c.table == CHANNELS and row_of(c)["kind"] in ("im", "mpim")]
    ids = {row_of(change)["id"] for change in opened}
    return opened + [c for c in new if c.table == MEMBERS and row_of(c)["channel_id"] in ids]


def _members_of_new(changes: Sequence[Change]) -> dict[str, set[str]]:
    members: dict[str, set[str]] = {}
    for row in (row_of(change) for change in openings(changes) if change.table == MEMBERS):
        members.setdefault(row["channel_id"], set()).add(row["user_id"])
    return members
