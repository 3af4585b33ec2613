"""The platform's inbox. A conversation is one row, with its people and messages as JSON."""

import re

from cowork_db import Row
from cowork_servers._canvas.enrollments import role_named
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import CONVERSATIONS, ENROLLMENTS, USERS, all_in
from cowork_servers._canvas.values import filled
from cowork_servers._kit import Context, Count, Effect, ToolError, without

MAX_RECIPIENTS = 500
_COURSE = re.compile(r"course_([0-9]{1,9})(?:_([a-z]+)s)?")


@canvas.tool(Effect.READS)
def canvas_list_conversations(context: Context) -> list[Row]:
    """List your conversations, the most recent first, each with its last message."""
    rows = CONVERSATIONS.select(context, order=["-last_message_at", "-id"])
    return [without(row, "messages") for row in rows]


@canvas.tool(Effect.READS)
def canvas_get_conversation(context: Context, conversation_id: Count) -> Row:
    """Get a conversation with all its messages. It is not marked as read."""
    return CONVERSATIONS.get(context, conversation_id)


@canvas.tool(Effect.ADDS)
def canvas_create_conversation(
    context: Context, recipients: list[str], body: str, subject: str | None = None
) -> Row:
    """Send a message on the platform, in one conversation that all its recipients share.

    A recipient is a user's id or email, or a course's active members: course_12,
    course_12_students or course_12_teachers.
    """
    ids = {user for name in recipients[: MAX_RECIPIENTS + 1] for user in _meant(context, name)}
    if not ids or max(len(ids), len(recipients)) > MAX_RECIPIENTS:
        raise ToolError(f"A conversation needs 1 to {MAX_RECIPIENTS} recipients.")
    people = USERS.where(context, id=[ME, *ids])
    return CONVERSATIONS.insert(
        context,
        {
            "subject": subject,
            "last_message": filled("body", body),
            "last_message_at": context.now,
            "message_count": 1,
            "participants": [{"id": user["id"], "name": user["name"]} for user in people],
            "messages": [{"author_id": ME, "body": body, "created_at": context.now}],
            "workflow_state": "read",
        },
    )


@canvas.tool(Effect.CHANGES)
def canvas_delete_conversation(context: Context, conversation_id: Count) -> Row:
    """Delete a conversation for good."""
    return {"deleted": without(CONVERSATIONS.delete(context, conversation_id), "messages")}


def _meant(context: Context, recipient: str) -> list[int]:
    if found := _COURSE.fullmatch(recipient.strip().lower()):
        role = found[2] and role_named(found[2])
        return [
            row["user_id"]
            for row in all_in(context, ENROLLMENTS, int(found[1]))
            if row["enrollment_state"] == "active" and role in (None, row["type"])
        ]
    by_address = USERS.where(context, email=recipient) if "@" in recipient else []
    return [(by_address[0] if by_address else USERS.get(context, recipient))["id"]]
