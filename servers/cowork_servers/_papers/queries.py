"""The language of a search: words, "phrases", fields, AND, OR, NOT and brackets."""

import re
from dataclasses import dataclass

from cowork_servers._kit import ToolError

MAX_TOKENS = 100
FIELDS = {
    **dict.fromkeys(("ti", "title", "intitle"), "title"),
    **dict.fromkeys(("au", "author"), "authors"),
    **dict.fromkeys(("abs", "abstract"), "abstract"),
    **dict.fromkeys(("jr", "source"), "venue"),
    "cat": "categories",
    "co": "comment",
    "id": "id",
    "all": None,
}
_TOKEN = re.compile(rf'-(?=[\w"«(])|(?i:{"|".join(FIELDS)}):|["«][^"»]*["»]?|[()]|[^\s()"«]+')


@dataclass(frozen=True)
class Term:
    """Words that must stand together, in one field or, with None, in any."""

    text: str
    field: str | None


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class Group:
    parts: tuple["Query", ...]
    needs_all: bool


Query = Term | Not | Group


def parse(text: str) -> Query:
    """As in a web search, OR binds tighter than AND, and a stray operator or bracket is ignored."""
    tokens = _TOKEN.findall(text)
    if len(tokens) > MAX_TOKENS:
        raise ToolError(f"A query may have {MAX_TOKENS} words at most. Keep the most telling.")
    tokens.reverse()
    parts = []
    while tokens:
        parts.append(_all(tokens, None))
    return Group(tuple(parts), needs_all=True)


def _all(tokens: list[str], field: str | None) -> Query:
    """Takes tokens from the end of the list, up to and with a closing bracket."""
    choices: list[list[Query]] = []
    while tokens and (token := tokens.pop()) != ")":
        if token == "OR" and choices:
            choices[-1].append(_one(tokens, field))
        elif token not in ("AND", "OR"):
            tokens.append(token)
            choices.append([_one(tokens, field)])
    return Group(tuple(Group(tuple(each), needs_all=False) for each in choices), needs_all=True)


def _one(tokens: list[str], field: str | None) -> Query:
    token = tokens.pop() if tokens and tokens[-1] != ")" else ""
    if token in ("-", "NOT", "ANDNOT"):
        return Not(_one(tokens, field))
    if token.endswith(":") and token[:-1].lower() in FIELDS:
        return _one(tokens, FIELDS[token[:-1].lower()])
    return _all(tokens, field) if token == "(" else Term(token.strip('"«»'), field)
