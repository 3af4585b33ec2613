"""What the project says of its agents: `.env`, and `[tool.cowork]` in pyproject.toml."""

import os
from pathlib import Path
from typing import Any, TypeVar

from dotenv import dotenv_values
from pydantic import BaseModel, ConfigDict, ValidationError

from pytest_cowork._errors import SetupError

_Table = TypeVar("_Table", bound="Table")


class Table(BaseModel):
    """The base of a table in pyproject.toml. A key that it does not know is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def environment(root: Path) -> dict[str, str]:
    """The process's variables over those of `.env`, which never enter the process's own."""
    try:
        written = dotenv_values(root / ".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SetupError(f"{root / '.env'} cannot be read as UTF-8 text.") from error
    return {name: value for name, value in (*written.items(), *os.environ.items()) if value}


def checked(shape: type[_Table], table: dict[str, Any], place: str) -> _Table:
    """Values are not repeated in the message, since one may be a key."""
    try:
        return shape.model_validate(table)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        keys = ", ".join(shape.model_fields)
        raise SetupError(
            f"[tool.cowork.{place}] is wrong. {faults}. Its keys are: {keys}."
        ) from None
