"""Searching by the beginnings of words, in any letter case and with `е` for `ё`."""

import re
from collections.abc import Iterable
from typing import Annotated

from psycopg import sql
from pydantic import Field

from cowork_servers._kit.errors import ToolError
from cowork_servers._kit.tables import Filter

Query = Annotated[str, Field(max_length=500)]

_MOST_TERMS = 20
_TERM = re.compile(r'["«“„]([^"«»“”„]*)["»”“]|([^\s"«»“”„]+)')
_WORD = re.compile(r"[^\W_]+")
_EXCERPT = 200


def folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


def has_words(columns: Iterable[str], query: str | None) -> Filter:
    """Each word of the query begins a word in one of the columns. A quoted phrase is whole."""
    if not query or not query.strip():
        return None
    texts = [sql.SQL("{}::text").format(sql.Identifier(column)) for column in columns]
    terms = [
        sql.SQL(" OR ").join(sql.SQL("{} ~* {}").format(text, pattern) for text in texts)
        for pattern in _patterns(query)
    ]
    return sql.SQL(" AND ").join(sql.SQL("({})").format(term) for term in terms)


def excerpt(text: str, query: str) -> str:
    """One line from around the first match, or from the beginning. `…` marks what is cut off."""
    line = " ".join(text.split())
    found = re.search("|".join(_patterns(query)), line, re.IGNORECASE)
    start = line.rfind(" ", 0, max(0, found.start() - _EXCERPT // 4)) + 1 if found else 0
    end = start + _EXCERPT
    return f"{'…' * (start > 0)}{line[start:end]}{'…' * (end < len(line))}"


def _patterns(query: str) -> list[str]:
    """Regular expressions that PostgreSQL and Python read alike."""
    patterns = []
    for phrase, loose in _TERM.findall(query):
        if words := _WORD.findall(phrase or loose):
            joined = re.sub("[еёЕЁ]", "[её]", r"[\W_]+".join(words))
            patterns.append(rf"(?:^|[\W_]){joined}" + (r"(?:$|[\W_])" if phrase else ""))
    if not 0 < len(patterns) <= _MOST_TERMS:
        raise ToolError(f"Search for 1 to {_MOST_TERMS} words or quoted phrases.")
    return patterns
