"""From a form's submission to a row, whose columns say which fields there are."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from email.parser import BytesParser
from email.policy import HTTP
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import psycopg

from cowork_db import Row
from cowork_servers._kit import Context, Table, ToolError, not_found

_MOST_FIELDS = 1000
# Those that the table fills by itself, such as a serial number, are no fields.
_FIELDS = """
    SELECT column_name AS name, data_type AS type FROM information_schema.columns
    WHERE table_schema || '.' || table_name = %s AND is_identity = 'NO' AND is_generated = 'NEVER'
      AND coalesce(column_default, '') !~ 'nextval|now\\(' ORDER BY ordinal_position
"""


class _Upload(NamedTuple):
    name: str
    content: bytes


def submit(context: Context, form: Row, media_type: str, body: bytes) -> bytes:
    """Store one row and return the reply, or raise `ToolError` and store nothing."""
    types = {r["name"]: r["type"] for r in context.db.execute(_FIELDS, [form["target"]])}
    try:
        row = _row(_fields(media_type, body), types)
        stored = Table(form["target"], "form").insert(context, row)
    except psycopg.errors.NotNullViolation as error:
        raise ToolError(f"The field {error.diag.column_name} is required.") from None
    except (
        psycopg.DataError,
        psycopg.IntegrityError,
        psycopg.errors.ProgramLimitExceeded,
    ) as error:
        raise ToolError(f"Not accepted: {error.diag.message_primary or error}") from None
    except (ValueError, RecursionError) as error:
        raise ToolError(f"The submission cannot be read: {error}") from None
    return _filled(form["content"].decode(), stored).encode()


def _fields(media_type: str, body: bytes) -> list[tuple[str, str | _Upload]]:
    match media_type.partition(";")[0].strip().lower():
        case "application/x-www-form-urlencoded":
            limits: dict[str, Any] = {"errors": "strict", "max_num_fields": _MOST_FIELDS}
            return [*parse_qsl(body.decode(), keep_blank_values=True, **limits)]
        case "multipart/form-data":
            return [*_parts(media_type, body)]
        case "application/json":
            return [*_members(json.loads(body, parse_float=str))]
    raise ToolError("Send the form URL-encoded, as multipart/form-data or as application/json.")


def _parts(media_type: str, body: bytes) -> Iterator[tuple[str, str | _Upload]]:
    message = BytesParser(policy=HTTP).parsebytes(
        b"Content-Type: %b\r\n\r\n%b" % (media_type.encode("latin-1"), body)
    )
    if message.defects:
        raise ValueError("its parts are not whole")
    for part in message.iter_parts():
        content = part.get_payload(decode=True)
        name = part["content-disposition"] and part["content-disposition"].params.get("name")
        if not name or not isinstance(content, bytes):
            raise ValueError("a part is not a named field")
        file = part.get_filename()
        yield name, _Upload(file, content) if file else content.decode()


def _members(data: object) -> Iterator[tuple[str, str]]:
    if not isinstance(data, dict):
        raise ValueError("it is not an object")
    for name, value in data.items():
        for each in value if isinstance(value, list) else [value]:
            if each is not None:
                yield name, each if isinstance(each, str) else json.dumps(each)


def _row(fields: list[tuple[str, str | _Upload]], types: Mapping[str, str]) -> Row:
    """A field that was left blank is left out, so that its column takes its default."""
    given: dict[str, list[Any]] = defaultdict(list)
    for name, value in fields:
        if name not in types:
            raise not_found("field", name, types)
        if isinstance(value, str) and not value.strip():
            continue
        if isinstance(value, _Upload) != (types[name] == "bytea"):
            raise ToolError(
                f"The field {name} takes {'a' if types[name] == 'bytea' else 'no'} file."
            )
        if isinstance(value, str):
            given[name].append(value.replace("\r\n", "\n").strip())
        else:
            given[name].append(value.content)
            if f"{name}_name" in types:
                given[f"{name}_name"].append(value.name)
    if not given:
        raise ToolError("The form is empty.")
    for name, values in given.items():
        if len(values) > 1 and types[name] != "ARRAY":
            raise ToolError(f"The field {name} takes one value.")
    return {name: sorted(v) if types[name] == "ARRAY" else v[0] for name, v in given.items()}


def _filled(reply: str, row: Row) -> str:
    def shown(blank: re.Match[str]) -> str:
        value = row.get(blank[1], blank[0])
        values = value if isinstance(value, list) else [value]
        return html.escape(", ".join(str(each) for each in values if each is not None))

    return re.sub(r"\{\{\s*(\w+)\s*\}\}", shown, reply)
