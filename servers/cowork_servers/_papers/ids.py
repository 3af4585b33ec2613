"""Which paper an id means, with or without its version."""

import re

from cowork_db import Row
from cowork_servers._kit import Context, Table, among

_WRAPPED = re.compile(r"^(arxiv:\s*|\S*/(abs|pdf)/)|\.pdf$", re.IGNORECASE)
_VERSION = re.compile(r"(?<=[0-9])v([0-9]{1,3})$")


def bare(given: str) -> str:
    """The id in an address, or after `arXiv:`."""
    return _WRAPPED.sub("", given.strip())


def versionless(given: str) -> str:
    return _VERSION.sub("", bare(given))


def version(given: str | None) -> int | None:
    found = _VERSION.search(bare(given or ""))
    return int(found[1]) if found else None


def find(context: Context, table: Table, given: str) -> Row:
    """The row with that very id, or else the paper's latest: the one with no version, if any."""
    paper = versionless(given)
    spellings = [paper, *(f"{paper}v{number}" for number in range(1, 100))]
    held = {row["id"].lower(): row for row in table.select(context, among("id", spellings))}
    latest = max(held.values(), key=lambda row: version(row["id"]) or 100, default=None)
    return held.get(bare(given).lower()) or latest or table.get(context, bare(given))
