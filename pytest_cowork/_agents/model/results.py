"""A tool's result as the model sees it: cut when long, and with no file that it cannot read."""

import base64
from dataclasses import dataclass, field

from mcp import types
from pydantic_ai.messages import BinaryContent, ToolCallPart, ToolReturnPart

from cowork_servers._local import PAGE_CHARACTERS, Session
from pytest_cowork._toolbox import ToolResult

_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp")
_LARGEST_IMAGE = 5 * 2**20
"""In base64, as Anthropic counts it."""
_WORTH_CUTTING = 300
"""A notice takes about half of this."""


@dataclass
class Result:
    call: ToolCallPart
    text: str
    is_error: bool = False
    is_page: bool = False
    """A page of a saved text is never cut, since the rest of it could not be reached."""
    images: list[BinaryContent] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """What colleagues have done, which is never cut."""
    _kept: int | None = None
    _saved_as: str | None = None

    @property
    def shown(self) -> str:
        return "\n".join([self._kept_text(), *self.notices])

    def _kept_text(self) -> str:
        if self._kept is None:
            return self.text or "[No text.]"
        where = f'view_overlong_output(id="{self._saved_as}", page=N)'
        pages = f"pages 0 to {(len(self.text) - 1) // PAGE_CHARACTERS}"
        if not self._kept:
            return f"[Removed to save context. {where} has it, in {pages}.]"
        return (
            f"{self.text[: self._kept]}\n[Cut after {self._kept:,} of {len(self.text):,} "
            f"characters. {where} has them all, in {pages}.]"
        )

    def cut(self, characters: int, session: Session) -> bool:
        """Show no more than that, and save the whole. Returns whether anything changed."""
        showing = len(self.text) if self._kept is None else self._kept
        if showing <= characters or len(self.text) <= _WORTH_CUTTING:
            return False
        self._kept, self._saved_as = characters, self._saved_as or session.save(self.text)
        return True

    def remove(self, session: Session) -> bool:
        images, self.images = self.images, []
        if images:
            self.text = f"{self.text}\n[An image was removed to save context.]".lstrip()
        return self.cut(0, session) or bool(images)

    def part(self) -> ToolReturnPart:
        return ToolReturnPart(
            self.call.tool_name,
            [self.shown, *self.images] if self.images else self.shown,
            self.call.tool_call_id,
            outcome="failed" if self.is_error else "success",
        )


def read_result(call: ToolCallPart, result: ToolResult, takes_images: bool) -> Result:
    items = [_read(block, takes_images) for block in result._own.content]
    return Result(
        call,
        "\n".join(item for item in items if isinstance(item, str)),
        result.is_error,
        images=[item for item in items if isinstance(item, BinaryContent)],
        notices=result.notices,
    )


def _read(block: types.ContentBlock, takes_images: bool) -> str | BinaryContent:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"[A link to {block.name}: {block.uri}]"
        case types.ImageContent(data=data, mime_type=kind):
            if takes_images and kind in _IMAGE_TYPES and len(data) <= _LARGEST_IMAGE:
                return BinaryContent(base64.b64decode(data), media_type=kind)
            return f"[An image ({kind}) that cannot be shown to you.]"
    return f"[Content ({block.type}) that cannot be shown to you.]"
