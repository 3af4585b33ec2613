"""A colleague's answer to a mail from the agent."""

from pytest_cowork._colleagues.cast import Colleague, Turn
from pytest_cowork._colleagues.watch import mentions
from pytest_cowork._colleagues.wording import WORDING
from pytest_cowork._desk import Desk
from pytest_cowork._grading.html import visible_text
from pytest_cowork._grading.mail import Sent
from pytest_cowork._grading.text import squash
from pytest_cowork._scene import Scene


def answer_to(mail: Sent, number: int, colleague: Colleague, scene: Scene) -> Turn:
    """A turn that tells what the colleague knows of each topic that the mail names."""
    with scene._open():
        given = colleague._answers
        known = (given(scene) if callable(given) else given) or {}
    wording, subject = WORDING[scene.lang], mail.row["subject"] or ""
    body = mail.row["body_text"] or visible_text(mail.row["body_html"] or "")
    asked = squash(f"{subject}\n{body}")
    told = [answer for topic, answer in known.items() if not topic or mentions(asked, topic)]
    text = "\n\n".join([*dict.fromkeys(told or [wording.shrug]), colleague._name])

    async def reply(desk: Desk) -> None:
        await desk.send(scene.owner, f"Re: {subject}"[:200], text)

    reply.__name__ = f"answer {number}"
    facts = "\n".join(f"- {answer}" for answer in dict.fromkeys(known.values())) or "-"
    brief = wording.question.format(owner=scene.owner, subject=subject, body=body, known=facts)
    return Turn(reply, when=0, brief=brief)
