"""Finds and ranks papers, in English and in Russian."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from itertools import chain
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context
from cowork_servers._papers import ids
from cowork_servers._papers.queries import Group, Not, Query, Term, parse

# The fields that a term with no field is looked for in, and what a match in each is worth.
_WEIGHTS = {"title": 4, "authors": 4, "abstract": 1}
_MOST_MATCHES = 3
_WORD = re.compile(r"[^\W_]+")
_STEMS = """
    SELECT word, (ts_lexize(CASE WHEN word ~ '[а-я]' THEN 'russian_stem' ELSE 'english_stem' END
                            ::regdictionary, word))[1] AS stem
    FROM unnest(%s::text[]) AS word
"""

_Count = Callable[[str, str], int | None]
"""How often a term's text is in a field's. None if the term has nothing to look for."""


def names(values: Any) -> list[str]:
    """Authors or categories, whether they are stored as texts, as objects or as one text."""
    listed = values if isinstance(values, list) else [values] if values else []
    return [str(each.get("name", "") if isinstance(each, dict) else each) for each in listed]


def in_category(paper: Row, category: str) -> bool:
    """`cs` and `cs.*` stand for every category of that archive."""
    wanted = category.strip().lower()
    held = [each.lower() for each in names(paper.get("categories"))]
    held += [each.lower() for each in names(paper.get("primary_category"))]
    return any(fnmatchcase(each, wanted) or each.startswith(f"{wanted}.") for each in held)


def search(
    context: Context, papers: Iterable[Row], text: str, *, or_any_word: bool = False
) -> tuple[list[Row], str]:
    """The papers that match, the best first and otherwise as given, and how they matched.

    Looser ways of matching are tried until one finds something.
    """
    rows, query = list(papers), parse(text)
    if not text.strip():
        return rows, "everything"
    if same := [row for row in rows if _is_called(row, text)]:
        return same, "id"
    fields = [_fields(row) for row in rows]
    texts = [text, *chain.from_iterable(each.values() for each in fields)]
    by_stems = partial(_count_stems, _stems(context, texts))
    ways: dict[str, tuple[_Count, bool]] = {
        "words": (by_stems, False),
        "parts of words": (_count_parts, False),
    }
    if or_any_word:
        ways["any word"] = (by_stems, True)
    for way, (count, is_loose) in ways.items():
        scores = [
            _Match(row, its, count, is_loose).score(query) or 0
            for row, its in zip(rows, fields, strict=True)
        ]
        if any(scores):
            ranked = sorted(zip(scores, rows, strict=True), key=lambda pair: -pair[0])
            return [row for score, row in ranked if score], way
    return [], "nothing"


def _is_called(paper: Row, given: str) -> bool:
    known = [paper["id"], paper.get("eprint_url")]
    wanted = ids.versionless(given)
    return any(isinstance(each, str) and ids.versionless(each) == wanted for each in known)


def _fields(paper: Row) -> dict[str, str]:
    return {
        "title": paper["title"] or "",
        "authors": " ".join(names(paper["authors"])) if "authors" in paper else "",
        "abstract": paper.get("abstract") or paper.get("summary") or "",
        "venue": paper.get("venue") or paper.get("journal_ref") or "",
        "comment": paper.get("comment") or "",
    }


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("ё", "е"))


def _stems(context: Context, texts: Sequence[str]) -> dict[str, str | None]:
    """The stem of each word. A stop word has None."""
    words = sorted({word for text in texts for word in _words(text)})
    return {row["word"]: row["stem"] for row in context.db.execute(_STEMS, [words])}


def _count_stems(stems: Mapping[str, str | None], term: str, field: str) -> int | None:
    wanted, held = (
        "".join(f" {stem} " for word in _words(text) if (stem := stems.get(word, word)))
        for text in (term, field)
    )
    # Russian builds long words on short ones, which its stemmer leaves apart: прогноз-ирование.
    return held.count(re.sub("(?<=[а-я]{5}) $", "", wanted)) if wanted else None


def _count_parts(term: str, field: str) -> int | None:
    wanted, held = (" ".join(_words(text)) for text in (term, field))
    return held.count(wanted) if wanted else None


class _Match:
    """One paper against a query. With `is_loose`, one of the words is enough."""

    def __init__(self, paper: Row, fields: Row, count: _Count, is_loose: bool) -> None:
        self._paper, self._fields, self._count, self._is_loose = paper, fields, count, is_loose

    def score(self, query: Query) -> int | None:
        """0 if the paper does not match. None if the query asks for nothing, as `the` does."""
        match query:
            case Term():
                return self._term(query)
            case Not():
                score = self.score(query.part)
                return None if score is None else int(not score)
        scores = {part: score for part in query.parts if (score := self.score(part)) is not None}
        if not scores:
            return None
        needed = [part for part in scores if query.needs_all]
        if self._is_loose:
            needed = [part for part in needed if _restricts(part)]
            words = [score for part, score in scores.items() if part not in needed]
            if words and not any(words):
                return 0
        return sum(scores.values()) if all(scores[part] for part in needed) else 0

    def _term(self, term: Term) -> int | None:
        if term.field == "categories":
            return int(in_category(self._paper, term.text))
        if term.field == "id":
            return int(_is_called(self._paper, term.text))
        total = 0
        for field in [term.field] if term.field else _WEIGHTS:
            if (count := self._count(term.text, self._fields[field])) is None:
                return None
            total += min(count, _MOST_MATCHES) * _WEIGHTS.get(field, 1)
        return total


def _restricts(query: Query) -> bool:
    """An exclusion, or a term with a field, holds even when one of the words is enough."""
    if isinstance(query, Group):
        return any(map(_restricts, query.parts))
    return isinstance(query, Not) or query.field is not None
