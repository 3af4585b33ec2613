"""What was said and done in an episode, for its page."""

from pytest_cowork._report.allowance import MAX_PART, block, line, within
from pytest_cowork._report.attachments import Attachments
from pytest_cowork._report.markup import Content, Html, fold, remark, tag
from pytest_cowork._report.saved import IMAGE_SUFFIXES, Block, Call, Event, Trajectory

MAX_IMAGES = 200
_MAX_PER_CALL = MAX_PART // 10


def prompts(trajectory: Trajectory) -> Content:
    if trajectory.prompt is None:
        return remark("The episode ended before the agent started.")
    system = trajectory.system_prompt
    return (
        block(trajectory.prompt, "prose"),
        fold("System prompt", block(system, "prose")) if system else None,
    )


class Timeline:
    def __init__(self, attachments: Attachments) -> None:
        self._attachments = attachments
        self._images = 0

    def render(self, trajectory: Trajectory) -> Content:
        events, rest = within(trajectory.events, self._event, "events")
        reply = trajectory.reply
        return (
            tag("ol", events, class_="events") if events else remark("The agent did nothing."),
            rest,
            tag("h3", "Final reply", id="reply"),
            block(reply, "prose") if reply else remark("None."),
        )

    def _event(self, event: Event) -> Html:
        anchor = f"event-{event.seq}"
        step = tag("a", event.step, href=f"#{anchor}", aria_label=f"Step {event.step}")
        actor = None if event.actor == "agent" else tag("span", line(event.actor), class_="badge")
        body = self._call(event, actor) if isinstance(event, Call) else _other(event, actor)
        return tag("li", step, tag("div", body), id=anchor, class_="theirs" if actor else None)

    def _call(self, call: Call, actor: Content) -> Html:
        failed = tag("span", "✗ error", class_="badge failed") if call.is_error else None
        name = tag("code", line(f"{call.server}.{call.tool}", 120))
        gist = tag("span", line(call.arguments, 160), class_="gist")
        arguments = within(list(call.arguments.items()), _argument, "arguments", _MAX_PER_CALL)
        result: Content = remark("The episode ended before the tool answered.")
        if call.content is not None:
            result = within(call.content, self._block, "blocks", _MAX_PER_CALL)
        pictured = any(each.type == "image" for each in call.content or ())
        return fold(
            (actor, name, failed, gist),
            arguments,
            tag("h4", "Result"),
            result,
            shown=call.is_error or pictured,
        )

    def _block(self, content: Block) -> Html:
        if content.type == "text":
            return tag("div", block(content.text))
        if self._images < MAX_IMAGES and (image := content.image()):
            self._images += 1
            address = self._attachments.store(f"image{IMAGE_SUFFIXES[content.media_type]}", image)
            return tag("img", src=address, alt="An image from the tool", loading="lazy")
        return tag("div", remark("Not shown:"), block(content.outline()))


def _argument(pair: tuple[str, object]) -> Html:
    name, value = pair
    return tag("div", tag("code", line(name)), tag("div", block(value)), class_="argument")


def _other(event: Event, actor: Content) -> Content:
    fields = dict(event.fields)
    body: Content = block(fields)
    title = line(event.type)
    if event.type == "message":
        title, body = line(fields.get("role")), block(fields.get("content"), "prose")
    elif event.type == "note":
        title = f"note: {line(fields.pop('topic', ''))}"
        text = fields.pop("text", "")
        body = block(text, "prose note"), fold("Details", block(fields)) if fields else None
    elif event.type == "files" and isinstance(files := fields.get("files"), dict):
        title = "files changed without a tool"
        body = block("\n".join(f"{'wrote' if d else 'removed'} {n}" for n, d in files.items()))
    return tag("h4", actor, title), body
