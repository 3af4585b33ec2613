"""The JSON Schemas that the tools advertise, and the checking of rich text, icons and covers.

The schemas describe only the simplest calls, so they are left open and the tools accept more.
"""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AfterValidator, Field, WithJsonSchema

from cowork_db import Row
from cowork_servers._kit import ToolError, to_json
from cowork_servers._notion.content import text_of

MAX_ITEMS = 100
MAX_BYTES = 500_000

_STRING = {"type": "string"}


def _object(*required: str, **properties: Row) -> Row:
    schema = {"type": "object", "properties": properties, "additionalProperties": True}
    return schema | ({"required": list(required)} if required else {})


def _one_of(*values: str) -> Row:
    return {"type": "string", "enum": list(values)}


def _array(items: Row) -> Row:
    return {"type": "array", "items": items}


def _sendable(value: Any) -> Any:
    if len(json.dumps(value, ensure_ascii=False, allow_nan=False).encode()) > MAX_BYTES:
        raise ValueError(f"an argument may have {MAX_BYTES:,} bytes at most")
    return value


def decoded(value: Any) -> Any:
    """The object that a string of JSON stands for. Anything else is returned as it is."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(json.JSONDecodeError, RecursionError):
            found = json.loads(value)
            try:
                return _sendable(found)
            except ValueError as error:
                raise ToolError(f"That JSON cannot be stored: {error}.") from None
    return value


_SIMPLE_TEXT = _array(_object("text", text=_object("content", content=_STRING)))
_TEXT = _array(
    _object(
        "text",
        text=_object("content", content=_STRING, link={"type": "object"}),
        type=_one_of("text"),
    )
)
_TEXT_BLOCK = _object("rich_text", rich_text=_TEXT)
_BLOCK = _object(
    paragraph=_TEXT_BLOCK,
    bulleted_list_item=_TEXT_BLOCK,
    type=_one_of("paragraph", "bulleted_list_item"),
)
_SORT = _object(
    "property", "direction", property=_STRING, direction=_one_of("ascending", "descending")
)
_COVER = _object("external", external=_object("url", url=_STRING), type=_one_of("external"))
_DATABASE_PARENT = _object("type", "page_id", type=_one_of("page_id"), page_id=_STRING)

Object = Annotated[dict[str, Any], AfterValidator(_sendable)]
_Array = Annotated[list[Any], AfterValidator(_sendable)]

RichText = Annotated[_Array, WithJsonSchema(_TEXT)]
CommentText = Annotated[_Array, WithJsonSchema(_SIMPLE_TEXT)]
Blocks = Annotated[_Array, WithJsonSchema(_array(_BLOCK))]
Paragraphs = Annotated[_Array, WithJsonSchema(_array(_STRING))]
Parent = Annotated[Object, WithJsonSchema(_object("page_id", page_id=_STRING))]
DatabaseParent = Annotated[Object, WithJsonSchema(_DATABASE_PARENT)]
NewValues = Annotated[
    Object, WithJsonSchema(_object("title", title=_SIMPLE_TEXT, type=_one_of("title")))
]
Values = Annotated[Object, WithJsonSchema(_object("title", title=_TEXT, type=_one_of("title")))]
Definitions = Annotated[Object, WithJsonSchema(_object(name=_STRING))]
Sorts = Annotated[list[Object], Field(max_length=MAX_ITEMS), WithJsonSchema(_array(_SORT))]
SearchSort = Annotated[Object, WithJsonSchema(_object(direction=_STRING, timestamp=_STRING))]
SearchFilter = Annotated[Object, WithJsonSchema(_object(value=_STRING, property=_STRING))]
Icon = Annotated[Object, WithJsonSchema(_object("emoji", emoji=_STRING))]
Cover = Annotated[Object, WithJsonSchema(_COVER)]
Picture = Annotated[str | Object, WithJsonSchema(_STRING)]
# Leaving these out differs from giving the default that they advertise.
TrueByDefault = Annotated[bool | None, Field(json_schema_extra={"default": True})]
FalseByDefault = Annotated[bool | None, Field(json_schema_extra={"default": False})]


def rich(text: str) -> list[Row]:
    return [{"type": "text", "text": {"content": text}}]


def checked_text(where: str, value: Any) -> list[Any]:
    """Rich text as it was sent. A bare string stands for one piece of it."""
    if isinstance(value, str):
        return rich(value)
    if not isinstance(value, list) or len(value) > MAX_ITEMS or not all(map(_is_piece, value)):
        raise malformed(
            where, value, f'up to {MAX_ITEMS} pieces: [{{"text": {{"content": "..."}}}}]'
        )
    return value


def checked_picture(where: str, value: Any) -> Row | None:
    """An icon or a cover as it was sent. A bare string is an address or, for an icon, an emoji."""
    match value := decoded(value):
        case None | "":
            return None
        case {"external": {"url": str()}}:
            return dict(value)
        case {"emoji": str()} if where == "icon":
            return dict(value)
        case str() if value.startswith(("http://", "https://")):
            return {"type": "external", "external": {"url": value}}
        case str() if where == "icon" and len(value) <= 16 and not value.isascii():
            return {"type": "emoji", "emoji": value}
    emoji = '{"emoji": "📘"} or ' if where == "icon" else ""
    raise malformed(where, value, f'{emoji}{{"external": {{"url": "https://..."}}}}')


def malformed(where: str, value: Any, wanted: str) -> ToolError:
    return ToolError(f"{where[:200]} cannot be {to_json(value)[:200]}. Give {wanted}.")


def _is_piece(piece: Any) -> bool:
    match piece:
        case {"text": {"content": str()}} | {"mention": dict()}:
            return True
    return isinstance(piece, dict) and bool(text_of(piece))
