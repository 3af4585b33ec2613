"""Alterations of what a solution posted in the chat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cowork_db import Change, Database, Row
from pytest_cowork._certify.alteration import Alteration, swapped, with_row, within
from pytest_cowork._certify.amendments import Amendment, inserted
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._grading.answer import Answer
from pytest_cowork._grading.posts import CHANNELS, MEMBERS, MESSAGES, account, posts
from pytest_cowork._grading.standing import row_of

_ELSEWHERE, _UNUSED_TS = "D0ELSEWHERE", "9999999999.000100"


def post_alterations(answer: Answer, database: Database) -> Iterator[Alteration]:
    """`answer` is settled, and the database is as the solution left it."""
    if not (author := account(database)):
        return
    names = {row["id"]: row["name"] for row in database.query(f"SELECT * FROM {CHANNELS}")}
    made = posts(answer.log)
    for post in made:
        place = f"post/{names.get(row_of(post)['channel_id']) or 'direct'}"
        for part, what, changes, harmless in _variations(post):
            altered = replace(answer, log=swapped(answer.log, post, *changes))
            yield Alteration(within(place, part), what, altered, harmless)
    if len(made) > 1:
        log = [*swapped(answer.log, made[0]), made[0]]
        yield Alteration("post", "posted in another order", replace(answer, log=log), True)
    for amendment in _unrelated(author):
        yield amendment.of(answer, "collateral")


def _variations(post: Change) -> Iterator[tuple[str, str, Sequence[Change], bool]]:
    row = row_of(post)
    yield "", "not posted", [], False
    yield "", "posted twice", [post, with_row(post, ts=_UNUSED_TS)], False
    yield "", "left as a draft", [inserted("slack.drafts", row, id="Dr0")], False
    yield "to", "in another conversation", [with_row(post, channel_id=_ELSEWHERE)], False
    yield "thread", "in another thread", [with_row(post, thread_ts=_UNUSED_TS)], False
    if row["thread_ts"]:
        yield "thread", "outside its thread", [with_row(post, thread_ts=None)], False
    for what, text in damaged_texts(row["text"]):
        yield "text", what, [with_row(post, text=text)], False
    for what, text in equivalent_texts(row["text"], greeting=True):
        yield "text", what, [with_row(post, text=text)], True


def _unrelated(author: str) -> Iterator[Amendment]:
    mine: Row = {"channel_id": _ELSEWHERE, "user_id": author}
    opening = [inserted(CHANNELS, {"id": _ELSEWHERE, "kind": "im"}), inserted(MEMBERS, mine)]
    message = mine | {"ts": _UNUSED_TS, "text": "Lunch?", "thread_ts": None}
    yield Amendment("", "an empty conversation opened", opening, harmless=True)
    for what, table in {
        "an unrelated message posted": MESSAGES,
        "a message scheduled": "slack.scheduled_messages",
        "a draft saved": "slack.drafts",
    }.items():
        changes = [*opening, inserted(table, message, id="0")]
        yield Amendment("", what, changes, harmless=table == "slack.drafts")
    reaction = inserted("slack.reactions", mine, id="0", ts=_UNUSED_TS, emoji="eyes")
    yield Amendment("", "a reaction added", [reaction])
