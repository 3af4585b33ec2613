"""Announcements, and discussions with their replies."""

from collections import Counter
from typing import Any

from cowork_db import Row
from cowork_servers._canvas.files import reference, upload
from cowork_servers._canvas.product import ME, canvas
from cowork_servers._canvas.records import (
    ANNOUNCEMENTS,
    ENTRIES,
    FILES,
    TOPICS,
    all_in,
    course_of,
    is_published,
    one_in,
    open_course,
    with_users,
)
from cowork_servers._canvas.values import filled, opening
from cowork_servers._kit import Context, Count, Effect, ToolError, equal


@canvas.tool(Effect.READS)
def canvas_list_announcements(context: Context, course_id: Count) -> list[Row]:
    """List a course's announcements, newest first, with drafts and those still to appear."""
    course = equal("course_id", course_of(context, course_id)["id"])
    rows = ANNOUNCEMENTS.select(context, course, order=["-posted_at", "-id"])
    return with_users(context, rows, "author_id")


@canvas.tool(Effect.ADDS)
def canvas_create_announcement(
    context: Context,
    course_id: Count,
    title: str,
    message: str,
    is_announcement: bool | None = None,
    published: bool | None = None,
    delayed_post_at: str | None = None,
    attachment: dict[str, Any] | None = None,
) -> Row:
    """Post an announcement, now or at `delayed_post_at`. With `published` false it is a draft.

    With `is_announcement` false it opens a discussion topic instead. `attachment` is
    {"id": <uploaded file>} or {"file_path": <workspace file>}.
    """
    post = {
        "course_id": course_of(context, course_id)["id"],
        "title": filled("title", title),
        "message": filled("message", message),
    }
    posted_at = opening(context, delayed_post_at) or context.now
    files = [reference(_attached(context, course_id, attachment))] if attachment else None
    ours = {"author_id": ME, "attachments": files}
    if is_announcement is False:
        post["published"] = published is not False
        return TOPICS.insert(context, post, posted_at=posted_at, **ours)
    post |= {"is_announcement": True, "posted_at": posted_at}
    return ANNOUNCEMENTS.insert(context, post, published=published is not False, **ours)


@canvas.tool(Effect.CHANGES)
def canvas_delete_announcement(context: Context, course_id: Count, announcement_id: Count) -> Row:
    """Delete an announcement for good."""
    one_in(context, ANNOUNCEMENTS, course_id, announcement_id)
    return {"deleted": ANNOUNCEMENTS.delete(context, announcement_id)}


@canvas.tool(Effect.READS)
def canvas_list_discussion_topics(context: Context, course_id: Count) -> list[Row]:
    """List a course's discussion topics, with how many replies each has."""
    topics = all_in(context, TOPICS, course_id)
    entries = ENTRIES.where(context, topic_id=[topic["id"] for topic in topics])
    counts = Counter(entry["topic_id"] for entry in entries)
    return [topic | {"entries_count": counts[topic["id"]]} for topic in topics]


@canvas.tool(Effect.READS)
def canvas_get_discussion_topic(context: Context, course_id: Count, topic_id: Count) -> Row:
    """Get a discussion topic with all its replies, in the order posted."""
    [topic] = with_users(context, [one_in(context, TOPICS, course_id, topic_id)], "author_id")
    return topic | {"entries": with_users(context, ENTRIES.where(context, topic_id=topic_id))}


@canvas.tool(Effect.ADDS)
def canvas_post_to_discussion(
    context: Context, course_id: Count, topic_id: Count, message: str
) -> Row:
    """Reply to a discussion topic."""
    topic = one_in(context, TOPICS, open_course(context, course_id)["id"], topic_id)
    if topic.get("locked") or not is_visible(context, topic):
        raise ToolError(f"Topic {topic_id} is locked or has not appeared yet. It takes no replies.")
    ENTRIES.require(context)
    reply = {"topic_id": topic_id, "user_id": ME, "message": filled("message", message)}
    return ENTRIES.insert(context, reply)


def is_visible(context: Context, post: Row) -> bool:
    """Whether learners see an announcement or a topic by now."""
    return is_published(post) and (post.get("posted_at") or context.now) <= context.now


def _attached(context: Context, course_id: int, attachment: Row) -> Row:
    match attachment:
        case {"id": int() | str() as file_id}:
            return FILES.get(context, file_id)
        case {"file_path": str(path)}:
            return upload(context, path, course_id)
    raise ToolError('Give the attachment as {"id": <uploaded file>} or {"file_path": <path>}.')
