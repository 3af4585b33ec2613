"""The `meetings` server: recorded meetings and who said what in them, in the `meetings` schema."""

from datetime import date
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field

from cowork_db import Row
from cowork_servers._kit import (
    Context,
    Effect,
    Product,
    Query,
    ToolError,
    View,
    among,
    between,
    has_words,
    window_of,
)

meetings = Product("meetings", database=True, firm=True)

MEETINGS = View("SELECT *, starts::date AS day FROM meetings.meetings", "meeting")
ATTENDANCE = View(
    """SELECT id, person->>'name' AS name, person->>'email' AS email
       FROM meetings.meetings, jsonb_array_elements(participants) AS person""",
    "participant",
)
TURNS = View(
    """SELECT t.*, title, starts, starts::date AS day
       FROM meetings.turns t JOIN meetings.meetings m ON m.id = t.meeting_id""",
    "turn",
    key="position",
)


@meetings.tool(Effect.READS)
def list_meetings(
    context: Context,
    title: Query | None = None,
    participant: Query | None = None,
    after: date | None = None,
    before: date | None = None,
    limit: int = 50,
    offset: int = 0,
) -> dict[str, Any]:
    """List the recorded meetings, the latest first, up to 500 at a time.

    `title` has words of the title, and `participant` of the name or address of one who came.
    `after` and `before` are the first and last day, as YYYY-MM-DD, and both are included.
    """
    came = None
    if who := has_words(["name", "email"], participant):
        came = among("id", [row["id"] for row in ATTENDANCE.select(context, who)])
    filters = has_words(["title"], title), came, between("day", after, before)
    found = MEETINGS.select(context, *filters, order=["-starts"])
    listing = window_of("meetings", found, offset, limit)
    shown = [
        _heading(row) | {"participants": [person["name"] for person in row["participants"]]}
        for row in listing["meetings"]
    ]
    return listing | {"meetings": shown}


@meetings.tool(Effect.READS)
def get_transcript(context: Context, meetingId: str) -> Row:
    """Read a whole meeting: who came, and each turn with its speaker and time from the start."""
    meeting = MEETINGS.get(context, meetingId)
    turns = [_turn(row) for row in _turns_of(context, [meeting["id"]])]
    return _heading(meeting) | {"participants": meeting["participants"], "turns": turns}


@meetings.tool(Effect.READS)
def search_transcripts(
    context: Context,
    query: Query,
    title: Query | None = None,
    speaker: Query | None = None,
    after: date | None = None,
    before: date | None = None,
    context_turns: Annotated[int, Field(ge=0, le=10)] = 0,
    limit: int = 25,
    offset: int = 0,
) -> dict[str, Any]:
    """Find the turns that have all the words of `query`, grouped by meeting, the latest first.

    A word matches the beginning of a word, in any letter case. A "quoted phrase" matches whole
    words in that order. `title` and `speaker` take words too. `after` and `before` are the first
    and last day, as YYYY-MM-DD. `context_turns` adds that many turns on each side of a match,
    which is where a reply usually is. `limit` (up to 200), `offset` and `total` count matches.
    """
    if not (said := has_words(["text"], query)):
        raise ToolError("Give words to search for. list_meetings lists meetings without any.")
    filters = has_words(["title"], title), has_words(["speaker"], speaker)
    found = TURNS.select(
        context, between("day", after, before), *filters, said, order=["-starts", "meeting_id"]
    )
    listing = window_of("meetings", found, offset, limit, most=200)
    matches = {(row["meeting_id"], row["position"]) for row in listing["meetings"]}
    near = {(id_, at + n) for id_, at in matches for n in range(-context_turns, context_turns + 1)}
    rows = _turns_of(context, [id_ for id_, _ in matches]) if context_turns else listing["meetings"]
    groups = []
    for (id_, name, starts), turns in groupby(rows, _meeting_of):
        shown = [
            _turn(row) | ({"match": True} if context_turns and place in matches else {})
            for row in turns
            if (place := (id_, row["position"])) in near
        ]
        groups.append({"id": id_, "title": name, "starts": starts, "turns": shown})
    return listing | {"meetings": groups}


def _turns_of(context: Context, ids: list[str]) -> list[Row]:
    statement = f"{TURNS.name} WHERE meeting_id = ANY(%s) ORDER BY starts DESC, id, position"
    return context.db.execute(statement, [ids]).fetchall()


def _meeting_of(turn: Row) -> tuple[Any, ...]:
    return turn["meeting_id"], turn["title"], turn["starts"]


def _heading(meeting: Row) -> Row:
    return {name: meeting[name] for name in ("id", "title", "starts", "ends", "organizer")}


def _turn(row: Row) -> Row:
    minutes, seconds = divmod(row["seconds"], 60)
    return {"at": f"{minutes:02}:{seconds:02}", "speaker": row["speaker"], "text": row["text"]}
