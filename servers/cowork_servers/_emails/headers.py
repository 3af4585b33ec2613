"""Addresses and subjects: strict with what a caller gives, lenient with what is stored."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cowork_servers._kit import Context, ToolError

MAX_LINE = 998
MAX_RECIPIENTS = 500

_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@[\w-]+(?:\.[\w-]+)+")
_NAMED = re.compile(r'((?:"[^"]*"|[^"<>])*)<([^<>]*)>')
_QUOTED = re.compile(r'"[^"]*"')
_ENTRY = re.compile(r'(?:"[^"]*"|[^,;])+')


class Owner(NamedTuple):
    name: str | None
    address: str

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name else self.address


def owner(context: Context) -> Owner:
    """Whose mailbox and calendar these are."""
    if context.sender:
        return Owner(*context.sender)
    row = context.db.execute("SELECT * FROM email.account_config ORDER BY id LIMIT 1").fetchone()
    if row and row["email"]:
        return Owner(row["name"], row["email"])
    return Owner("PG Email User", "user@example.com")


def single_line(field: str, text: str, longest: int = MAX_LINE) -> str:
    """`text`, if it can stand in a header."""
    if len(text) > longest:
        raise ToolError(f"{field} has {len(text):,} characters. The limit is {longest:,}.")
    if "".join(text.splitlines()) != text:
        raise ToolError(f"{field} contains a line break. Put it on one line.")
    return text


def address(field: str, entry: str) -> str:
    """The bare address in `name@host` or `Name <name@host>`."""
    name, found = _parts(single_line(field, entry))
    # An address in place of the name is a recipient whose comma was forgotten.
    hides_another = "@" in _QUOTED.sub("", name) and name.casefold() != found.casefold()
    if hides_another or not _ADDRESS.fullmatch(found):
        raise ToolError(
            f"{field}: {entry.strip()[:200]!r} is not an email address. Write anna@example.com or "
            "Anna <anna@example.com>, with double quotes around a name that has a comma."
        )
    return found


def recipients(field: str, text: str | None) -> list[str]:
    """The bare addresses in a list that commas or semicolons separate."""
    listed = entries(single_line(field, text or "", longest=100 * MAX_RECIPIENTS))
    if len(listed) > MAX_RECIPIENTS:
        raise ToolError(f"{field} has {len(listed):,} addresses. The limit is {MAX_RECIPIENTS}.")
    return distinct(address(field, entry) for entry in listed)


def entries(stored: object) -> list[str]:
    """The entries of an address column, which may hold an array, one string or null."""
    if isinstance(stored, list):
        return [entry for entry in stored if isinstance(entry, str)]
    if isinstance(stored, str):
        return [entry.strip() for entry in _ENTRY.findall(stored) if entry.strip()]
    return []


def addresses_in(stored: object) -> list[str]:
    """The bare addresses in a column, less any entry that is not one."""
    found = (_parts(entry)[1] for listed in entries(stored) for entry in entries(listed))
    return distinct(filter(_ADDRESS.fullmatch, found))


def distinct(addresses: Iterable[str], without: Iterable[str] = ()) -> list[str]:
    """Each address once, in its first spelling, whatever its letter case."""
    first: dict[str, str] = {}
    for each in addresses:
        first.setdefault(each.casefold(), each)
    for each in without:
        first.pop(each.casefold(), None)
    return list(first.values())


def unfolded(text: str | None) -> str:
    """Stored text on one line."""
    return " ".join((text or "").split())


def _parts(entry: str) -> tuple[str, str]:
    named = _NAMED.fullmatch(entry.strip())
    return (named[1].strip(), named[2].strip()) if named else ("", entry.strip())
