"""The `clio` server: a law firm's matters, contacts and time entries, in the `clio` schema."""

from datetime import date
from typing import Any

from cowork_db import Row
from cowork_servers._kit import (
    Context,
    Effect,
    Filter,
    Product,
    Query,
    Table,
    ToolError,
    View,
    between,
    choose,
    equal,
    has_words,
    window_of,
    without,
)

clio = Product("clio", database=True, firm=True)

USERS = Table("clio.users", "user")
ACCOUNT = View("SELECT u.*, firm FROM clio.account JOIN clio.users u ON u.id = user_id", "account")
CONTACTS = View(
    """SELECT c.id, c.type, c.name, c.email, c.title, c.company_id, e.name AS company, c.is_client
       FROM clio.contacts c LEFT JOIN clio.contacts e ON e.id = c.company_id""",
    "contact",
)
MATTERS = View(
    """SELECT m.id, display_number, m.name, description, status, client_id, c.name AS client,
              practice_area, u.name AS responsible_attorney, open_date, close_date
       FROM clio.matters m JOIN clio.contacts c ON c.id = client_id
       JOIN clio.users u ON u.id = responsible_attorney_id""",
    "matter",
)
TEAMS = View(
    """SELECT m.id AS matter_id, u.*, u.id = responsible_attorney_id AS responsible
       FROM clio.matters m JOIN clio.users u ON u.id = responsible_attorney_id
           OR (m.id, u.id) IN (SELECT matter_id, user_id FROM clio.matter_users)""",
    "member of a team",
)
PARTIES = View(
    f"""SELECT matter_id, c.*, relationship
        FROM clio.matter_contacts JOIN ({CONTACTS.name}) c ON c.id = contact_id""",
    "contact of a matter",
)
_BY_WHOM = "JOIN clio.matters m ON m.id = matter_id JOIN clio.users u ON u.id = user_id"
_WHOSE = 'matter_id, m.name AS matter, user_id, u.name AS "user"'
ACTIVITIES = View(
    f"""SELECT a.id, date, {_WHOSE}, hours, category, note, bill, bill IS NOT NULL AS billed
        FROM clio.activities a {_BY_WHOM}""",
    "time entry",
)
NOTES = View(f"SELECT n.id, date, {_WHOSE}, subject, detail FROM clio.notes n {_BY_WHOM}", "note")
HISTORY = View(
    f"""SELECT h.id, at, {_WHOSE}, field, old_value, new_value
        FROM clio.matter_history h {_BY_WHOM}""",
    "change",
)


@clio.tool(Effect.READS)
def list_matters(
    context: Context,
    status: str | None = None,
    query: Query | None = None,
    client_id: int | None = None,
    limit: int = 100,
    offset: int = 0,
    user_id: int | None = None,
    contact_id: int | None = None,
) -> dict[str, Any]:
    """List matters by number, up to 500 at a time.

    `status` is Open, Pending or Closed. Each word of `query` must begin a word of the number,
    name, description, client or practice area. `user_id` leaves those with that user on the team,
    and `contact_id` those where that contact has any part, which is then shown.
    """
    searched = ["display_number", "name", "description", "client", "practice_area"]
    found = MATTERS.select(
        context,
        equal(
            "status", choose("status", status, ["Open", "Pending", "Closed"]) if status else None
        ),
        has_words(searched, query),
        _known(context, CONTACTS, "client_id", client_id),
        order=["display_number"],
    )[:]
    if member := _known(context, USERS, "id", user_id):
        theirs = {row["matter_id"] for row in TEAMS.select(context, member)}
        found = [matter for matter in found if matter["id"] in theirs]
    if party := _known(context, CONTACTS, "id", contact_id):
        parts = {matter["id"]: "client" for matter in found if matter["client_id"] == contact_id}
        parts |= {row["matter_id"]: row["relationship"] for row in PARTIES.select(context, party)}
        found = [
            each | {"relationship": parts[each["id"]]} for each in found if each["id"] in parts
        ]
    return window_of("matters", found, offset, limit)


@clio.tool(Effect.READS)
def get_matter(context: Context, id: int | str) -> Row:
    """Read a matter, with its present team and their roles, by its id or display number."""
    matter = _matter(context, id)
    team = TEAMS.select(context, equal("matter_id", matter["id"]), order=["-responsible", "name"])
    return matter | {"team": [without(member, "matter_id") for member in team]}


@clio.tool(Effect.READS)
def list_matter_contacts(context: Context, matter_id: int | str) -> dict[str, Any]:
    """List everyone outside the firm who has a part in a matter, and what that part is.

    It is `client`, `client contact`, `opposing party` or `other party`.
    """
    on_it = equal("matter_id", _matter(context, matter_id)["id"])
    found = PARTIES.select(context, on_it, order=["relationship", "name"])
    return {"contacts": [without(contact, "matter_id") for contact in found]}


@clio.tool(Effect.READS)
def list_contacts(
    context: Context,
    query: Query | None = None,
    type: str | None = None,
    limit: int = 100,
    offset: int = 0,
) -> dict[str, Any]:
    """List clients, other parties and their people by name, up to 500 at a time.

    Each word of `query` must begin a word of the name, address, title or employer. `type` is
    Person or Company. list_matters with `contact_id` gives a contact's matters.
    """
    kind = equal("type", choose("type", type, ["Person", "Company"]) if type else None)
    words = has_words(["name", "email", "title", "company"], query)
    found = CONTACTS.select(context, kind, words, order=["name"])
    return window_of("contacts", found, offset, limit)


@clio.tool(Effect.READS)
def list_activities(
    context: Context,
    matter_id: int | str | None = None,
    user_id: int | None = None,
    limit: int = 100,
    offset: int = 0,
    start_date: date | None = None,
    end_date: date | None = None,
    billed: bool | None = None,
    query: Query | None = None,
) -> dict[str, Any]:
    """List time entries, the earliest first, up to 500 at a time.

    The dates are YYYY-MM-DD, and both are included. `billed` false leaves the entries that are on
    no bill. Each word of `query` must begin a word of the note, category or bill. `total_hours`
    covers every entry that matches, on this page or not.
    """
    found = ACTIVITIES.select(
        context,
        _on_matter(context, matter_id),
        _known(context, USERS, "user_id", user_id),
        between("date", start_date, end_date),
        equal("billed", billed),
        has_words(["note", "category", "bill"], query),
        order=["date"],
    )
    listing = {"total_hours": found.sum("hours")} | window_of("activities", found, offset, limit)
    shown = [without(row, "user_id", "billed") for row in listing["activities"]]
    return listing | {"activities": shown}


@clio.tool(Effect.READS)
def list_notes(
    context: Context,
    matter_id: int | str | None = None,
    query: Query | None = None,
    limit: int = 100,
    offset: int = 0,
) -> dict[str, Any]:
    """List the notes on one matter or on all, the earliest first, up to 500 at a time.

    Each word of `query` must begin a word of the subject or the text.
    """
    filters = _on_matter(context, matter_id), has_words(["subject", "detail"], query)
    listing = window_of("notes", NOTES.select(context, *filters, order=["date"]), offset, limit)
    return listing | {"notes": [without(note, "user_id") for note in listing["notes"]]}


@clio.tool(Effect.READS)
def list_matter_history(
    context: Context, matter_id: int | str | None = None, limit: int = 100, offset: int = 0
) -> dict[str, Any]:
    """List the changes to the status, responsible attorney and team of one matter or of all.

    The earliest come first, up to 500 at a time. `user` is who made the change.
    """
    found = HISTORY.select(context, _on_matter(context, matter_id), order=["at"])
    listing = window_of("changes", found, offset, limit)
    return listing | {"changes": [without(row, "id", "user_id") for row in listing["changes"]]}


@clio.tool(Effect.READS)
def list_users(context: Context, enabled: bool | None = None) -> dict[str, Any]:
    """List the firm's people, with their titles and roles. One who has left is not enabled."""
    return {"users": USERS.select(context, equal("enabled", enabled), order=["name"])[:]}


@clio.tool(Effect.READS)
def who_am_i(context: Context) -> Row:
    """Tell which user these tools act for, and at which firm."""
    return ACCOUNT.select(context)[:1][0]


def _matter(context: Context, reference: int | str) -> Row:
    """An id wins over a display number that looks like one."""
    for column in ("id", "display_number"):
        for matter in MATTERS.select(context, equal(column, reference))[:1]:
            return matter
    raise ToolError(
        f"There is no matter {str(reference)[:200]!r} that you may open. "
        "Give an id or a display number from list_matters."
    )


def _on_matter(context: Context, reference: int | str | None) -> Filter:
    if reference is None or reference == "":
        return None
    return equal("matter_id", _matter(context, reference)["id"])


def _known(context: Context, table: Table, column: str, key: int | None) -> Filter:
    """An id that nobody has is refused, since an empty list would pass for an answer."""
    return None if key is None else equal(column, table.get(context, key)["id"])
