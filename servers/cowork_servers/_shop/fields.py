"""The objects that describe a record: their field types, and how they become columns."""

import json
import re
from collections.abc import Collection, Mapping
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from cowork_db import Row
from cowork_servers._kit import Context, Shape, ToolError, to_json
from cowork_servers._kit.schema import faults
from cowork_servers._shop.store import MAX_ITEMS

_T = TypeVar("_T")
_Shape = TypeVar("_Shape", bound=Shape)

_Amount = Annotated[Decimal, Field(ge=0, lt=10**10, decimal_places=2)]
Money = Annotated[
    _Amount | None,
    BeforeValidator(lambda value: None if value == "" else value),
    WithJsonSchema({"type": "string"}),
]
"""An amount such as "12.50". An empty text is no amount."""
Figure = Annotated[_Amount, WithJsonSchema({"type": "number"})]
Quantity = Annotated[int, Field(ge=0, le=10**6), WithJsonSchema({"type": "integer"})]
Several = Annotated[list[_T], Field(max_length=MAX_ITEMS)]
Unlisted = Annotated[_T | None, SkipJsonSchema()]
"""A field that is checked like the others, though the tool's schema does not list it."""

_ALWAYS_DERIVED = dict.fromkeys(("id", "date_created", "date_modified"), "Leave it out.")


class Open(Shape):
    """An object whose unknown fields are kept, for the table to take or refuse."""

    model_config = ConfigDict(extra="allow")


class Reference(Open):
    id: int | None = None


class Meta(Open):
    key: str | None = None
    value: Annotated[Any, WithJsonSchema({"type": "string"})] = None


def parsed(shape: type[_Shape], data: Mapping[str, Any]) -> _Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise ToolError(f"Bad fields. {faults(error)}.") from None


def news(data: Mapping[str, Any], shown: Row) -> Row:
    """Without what repeats the record as it is shown, so that it can be sent back edited."""
    if not data:
        raise ToolError("Give at least one field to change.")
    current = json.loads(to_json(shown))
    return {name: v for name, v in data.items() if name not in current or current[name] != v}


def entry_of(update: Reference) -> tuple[int, Row]:
    """The id and the fields of one entry in a list of changes."""
    if update.id is None:
        raise ToolError("Give the `id` of the record to change.")
    return update.id, dict(update.model_extra or {})


def columns(fields: Shape, derived: Mapping[str, str], emptiable: Collection[str] = ()) -> Row:
    """The fields that were given. Null empties those in `emptiable`, and leaves the others.

    `derived` has the fields that cannot be set, each with what to do instead.
    """
    values = fields.model_dump(exclude_unset=True)
    for name, remedy in {**_ALWAYS_DERIVED, **derived}.items():
        if name in values:
            raise ToolError(f"The shop works out `{name}` by itself. {remedy}")
    return {name: v for name, v in values.items() if v is not None or name in emptiable}


def merge_into(values: Row, old: Row) -> None:
    """An address keeps the parts that are not given, and meta_data the keys. Null removes one."""
    for name in {"billing", "shipping"} & values.keys():
        parts = (old.get(name) or {}) | values[name]
        values[name] = {part: text for part, text in parts.items() if text is not None}
    if "meta_data" in values:
        if not all(entry.get("key") for entry in values["meta_data"]):
            raise ToolError("Each entry of meta_data needs a `key` and a `value`.")
        entries = {e.get("key"): e for e in (*(old.get("meta_data") or ()), *values["meta_data"])}
        values["meta_data"] = [e for e in entries.values() if e.get("value") is not None]


def amount(stored: object) -> Decimal:
    """A stored figure, which may be a number, a text or missing."""
    return Decimal(str(stored or 0))


def cents(exact: Decimal) -> Decimal:
    return exact.quantize(Decimal("0.01"), ROUND_HALF_UP)


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def moment(context: Context, field: str, text: str, time_of_day: time = time.min) -> datetime:
    """A time in ISO 8601, by default in the shop's zone. A plain date gets `time_of_day`."""
    text = text.strip().upper()
    try:
        if len(text) <= len("2026-03-10"):
            return datetime.combine(date.fromisoformat(text), time_of_day, context.now.tzinfo)
        found = datetime.fromisoformat(text)
    except ValueError:
        raise ToolError(
            f"{field}: {text[:60]!r} is no date. Write 2026-03-10 or 2026-03-10T14:00:00."
        ) from None
    return found if found.tzinfo else found.replace(tzinfo=context.now.tzinfo)
