"""Alterations of prose: a mail's body, a paragraph, a note, a reply."""

import itertools
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from pytest_cowork._certify import cells
from pytest_cowork._certify.alteration import spread

# Our own simple idea of a figure, so that a blind spot of the grader's is not ours too.
_TOKEN = re.compile(r"(?<![\w@.])(?:[^\W\d]+-)*\w*\d(?:[\w:-]|[.,](?=\d))*(?![\w@])(?<![:-])")
_ORDINAL = re.compile(r"^ *\d+[.)] ", re.MULTILINE)
_LABELLED_WORDS = re.compile(r"(?<=\S: )[^\d\n]+$", re.MULTILINE)
_MOST = 24


def damaged_texts(text: str, *, whole: bool = True) -> Iterator[tuple[str, str]]:
    """What was done, and the result. With `whole`, the text also goes, and its lines do."""
    if whole and text.strip():
        yield "all of it removed", ""
    tokens = _tokens(text)
    targets = [*tokens, *_LABELLED_WORDS.finditer(text)]
    for match in (targets[at] for at in spread(len(targets), _MOST)):
        new = cells.changed(match[0])
        yield f"{match[0]} changed to {new}", f"{text[: match.start()]}{new}{text[match.end() :]}"
    figures = [token for token in tokens if cells.as_number(token[0]) is not None]
    for one, other in itertools.islice(itertools.pairwise(figures), 3):
        between = text[one.end() : other.start()]
        # Two figures in a bare list have no meanings of their own to exchange.
        if Decimal(one[0]) != Decimal(other[0]) and re.search(r"[^\W\d]{4}", between):
            result = text[: one.start()] + other[0] + between + one[0] + text[other.end() :]
            yield f"{one[0]} and {other[0]} swapped", result
    for figure in figures[:1]:
        number, digits = Decimal(figure[0]), cells.places([figure[0]])
        guesses = f"{figure[0]} or {cells.nudged(number, digits)} or {number * 2 + 5}"
        yield (
            f"{figure[0]} given among guesses",
            text[: figure.start()] + guesses + text[figure.end() :],
        )


def equivalent_texts(text: str, *, greeting: bool) -> Iterator[tuple[str, str]]:
    def respelled(read: Callable[[object], Any], write: Callable[[Any], str]) -> str:
        result = text
        for token in reversed(_tokens(text)):
            # A whole number in prose may be a year or a code, and those are never regrouped.
            if (value := read(token[0])) is not None and not token[0].isdigit():
                result = result[: token.start()] + write(value) + result[token.end() :]
        return result

    forms = {
        "other letter case": text.swapcase(),
        "ё and е exchanged": cells.other_yo(text),
        **{what: respelled(*how) for what, how in cells.SPELLINGS.items()},
    }
    if greeting:
        forms["a greeting and a farewell"] = (
            f"Hello,\n\nHere is what you asked for.\n\n{text}\n\nRegards"
        )
    return ((what, result) for what, result in forms.items() if result != text)


def _tokens(text: str) -> list[re.Match[str]]:
    ordinals = [match.span() for match in _ORDINAL.finditer(text)]
    return [m for m in _TOKEN.finditer(text) if not any(a <= m.start() < b for a, b in ordinals)]
