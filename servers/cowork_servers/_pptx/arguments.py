"""The kinds of argument that many tools take. Their limits hold before a tool runs."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, WithJsonSchema

from cowork_servers._kit import choose

_T = TypeVar("_T")

MAX_TEXT = 20_000
MAX_LINES = 200
MAX_INCHES = 56

_NOT_XML = re.compile("[\0-\x08\x0c\x0e-\x1f\ufffe\uffff]")


def _storable(most: int, text: str) -> str:
    if len(text) > most:
        raise ValueError(f"it has {len(text):,} characters, and the limit is {most:,}")
    if found := _NOT_XML.search(text):
        raise ValueError(f"a deck cannot store the character U+{ord(found[0]):04X}")
    text = re.sub("\r\n|[\r\v]", "\n", text)
    if text.count("\n") >= MAX_LINES:
        raise ValueError(f"it has more than {MAX_LINES} lines")
    return text


Text = Annotated[str, AfterValidator(partial(_storable, MAX_TEXT))]
Name = Annotated[str, AfterValidator(partial(_storable, 255))]
Color = Annotated[list[Annotated[int, Field(ge=0, le=255)]], Field(min_length=3, max_length=3)]
Offset = Annotated[float, Field(ge=-MAX_INCHES, le=MAX_INCHES)]
Length = Annotated[float, Field(ge=0.01, le=MAX_INCHES)]
FontSize = Annotated[int, Field(ge=1, le=400)]
Points = Annotated[float, Field(ge=0, le=200)]

ANY_OBJECT = WithJsonSchema({"type": "object", "additionalProperties": True})
"""For an object with known fields that the interface advertises as having any."""


def pick(what: str, name: str, options: Mapping[str, _T]) -> _T:
    return options[choose(what, name, options)]
