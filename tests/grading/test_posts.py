from pathlib import Path

import pytest

from cowork_db import schema_sql
from pytest_cowork import Each, Post
from pytest_cowork._certify.posts import post_alterations
from pytest_cowork._certify.rows import row_alterations, settled
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.answer import Answer, InMemory

ROWS = Path(__file__).parents[1] / "servers" / "firm" / "slack.sql"
THREAD, BOB, PETR = "1772398800.000000", "bob@firm.example", "petr@firm.example"


@pytest.fixture
def chat(desk):
    with desk.database.connect() as connection:
        connection.execute(schema_sql("slack") + ROWS.read_text(encoding="utf-8"))
    return desk


def post(desk, to, message="Total: 10", tool="slack_send_message", **more):
    desk.call("slack", tool, channel_id=to, message=message, **more)


@pytest.mark.parametrize(
    ("to", "text", "thread", "score", "message"),
    [
        ("C1", "<@U2> *Total:* 10", THREAD, 1, None),
        ("C1", "<@U2> Total: 11", THREAD, 0.5, "Total: expected 10, found '11'"),
        ("C1", "<@U2> Total: 10, secret", THREAD, 2 / 3, "no mention of 'secret'"),
        ("C1", "<@U2> Total: 10", None, 0, f"thread: expected {THREAD}, found none"),
        ("C2", "<@U2> Total: 10", None, 0, "chat: expected one message, found none"),
    ],
)
def test_one_post(chat, to, text, thread, score, message):
    states = ["Bob Stone", {"Total": 10}]
    chat.expect(Post("#General", states=states, never=["secret"], thread=THREAD))
    post(chat, to, text.replace("> ", ">\n").replace(", ", "\n"), thread_ts=thread)
    verdict = chat.grade()
    assert verdict.score == pytest.approx(score, abs=1e-4)
    assert verdict.passed if message is None else message in verdict.explain()


def test_only_drafts_and_empty_conversations_are_harmless(chat):
    chat.expect(Post(BOB), Post(PETR.upper()))
    chat.call("slack", "slack_create_conversation", user_ids=["U2", "U3"])
    post(chat, "U5", tool="slack_send_message_draft")
    post(chat, "U3")
    assert chat.grade().score == 0.5
    post(chat, "D1")
    assert chat.grade().passed
    post(chat, "U3")
    post(chat, "C1", tool="slack_schedule_message", post_at=f"{chat.scene.now:%Y-%m-%d}T23:00")
    chat.call("slack", "slack_add_reaction", channel_id="C1", message_ts=THREAD, emoji="eyes")
    chat.call("slack", "slack_create_canvas", title="Notes", content="x")
    chat.call("slack", "slack_create_conversation", channel_name="new")
    harmed = {
        finding.where.removeprefix("slack.") for finding in chat.grade().checks[-1][1].findings
    }
    assert harmed == {
        "messages",
        "scheduled_messages",
        "reactions",
        "canvases",
        "channels",
        "members",
    }


def test_a_group_is_not_the_direct_conversation(chat):
    chat.expect(Post(PETR))
    post(chat, chat.call("slack", "slack_create_conversation", user_ids=["U2", "U3"]).json()["id"])
    assert chat.grade().score == 0


def test_a_post_that_cannot_be_made_is_the_authors_error(chat):
    for check in Post("nowhere"), Post("eve@firm.example"), Post("vega-lease", thread=THREAD):
        with pytest.raises(TaskError, match=r"Post (in|to)"):
            chat.expect(Each([check]))


def test_the_ordinary_world_has_no_posts(desk):
    with pytest.raises(TaskError, match="only the firm"):
        desk.expect(Post("general"))


@pytest.mark.parametrize(
    ("states", "unnoticed"), [({"Total": 10}, set()), ([], {"post/general/text"})]
)
def test_certification_finds_what_a_key_leaves_ungraded(chat, states, unnoticed):
    chat.expect(Each([Post("general", states=states, thread=THREAD), Post(PETR, states=[25])]))
    post(chat, "C1", thread_ts=THREAD)
    post(chat, "U3", "It is 25")
    answer = settled(Answer(InMemory({}), chat._log.read(), None))
    tried = [*post_alterations(answer, chat.database), *row_alterations(answer, chat.database)]
    wrong = {each.place for each in tried if chat._key.grade(each.answer).passed != each.harmless}
    assert wrong == unnoticed
    assert {"post/general/thread", "post/direct/to"} <= {each.place for each in tried}
    post(chat, "C2", "Stray")
    assert "chat: expected no other, found a message in C2" in chat.grade().explain()
