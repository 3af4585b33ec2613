"""Numbers as people write them in English and Russian. Every function takes folded text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

CURRENCY = r"[$€£¥₽]|rub(?:les?)?|roubles?|usd|eur|руб(?:л(?:ь|я|ей))?\.?|р\.?"
_UNIT = r"h|hrs?|hours?|d|days?|pcs|ч\.?|час(?:а|ов)?|дн\.?|день|дня|дней|шт\.?"
_SCALES = {
    "k|thousands?|тыс(?:яч[аи]?)?": 10**3,
    "mn|mln|millions?|млн|миллион(?:а|ов)?": 10**6,
    "bn|billions?|млрд|миллиард(?:а|ов)?": 10**9,
}

# The groups of thousands, then the fraction. `1,234` fits two of these, and so has two readings.
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        r"(\d*)(?:[.,](\d+))?",
        r"([1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](\d+))?",
        r"([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?",
        r"([1-9]\d{0,2}(?:\.\d{3})+),(\d+)",
        r"([1-9]\d{0,2}(?:\.\d{3}){2,})()",
    )
]
_FIGURE = rf"""
    (?P<sign>[-+])? (?:(?:{CURRENCY})\ ?(?P<late_sign>-)?)?
    (?P<digits>(?>(?:[1-9]\d{{0,2}}(?:[ ']\d{{3}}(?!\d))+|\d+|(?=\.\d))(?:[.,]\d+)*))
    (?:e(?P<exponent>[-+]?\d{{1,2}}))?
    (?:\ ?(?P<scale>{"|".join(_SCALES)})(?!\w)\.?)?
    (?:\ ?(?P<percent>%|per\ ?cent\b|процент(?:а|ов)?\b)|\ ?(?:{CURRENCY}|{_UNIT})(?!\w))?
"""
_ALONE = re.compile(_FIGURE, re.VERBOSE)
# Not part of a word, code, range, fraction or time. "4.5/5" is a rating, and counts.
_IN_PROSE = re.compile(
    rf"(?<!\w)(?<!\w[-/])(?<!\d[.,:]){_FIGURE}(?!\w|[-:]\d|/(?!(?:5|10|100)\b(?!/))\d)",
    re.VERBOSE,
)
_LONGEST = 60


@dataclass(frozen=True)
class Figure:
    """A number found in prose, and where."""

    readings: frozenset[Decimal]
    start: int
    end: int


def read_number(text: str) -> frozenset[Decimal]:
    """What a cell that holds one number may mean. Empty if it holds anything else."""
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    match = _ALONE.fullmatch(text)
    return _readings(match) if match else frozenset()


def find_figures(text: str) -> Iterator[Figure]:
    """Every whole number token in prose."""
    for match in _IN_PROSE.finditer(text):
        if readings := _readings(match):
            yield Figure(readings, *match.span())


def _readings(match: re.Match[str]) -> frozenset[Decimal]:
    if len(match["digits"]) > _LONGEST:
        return frozenset()
    factor = Decimal(-1 if "-" in (match["sign"], match["late_sign"]) else 1)
    factor = factor.scaleb(int(match["exponent"] or 0))
    for names, scale in _SCALES.items():
        if re.fullmatch(names, match["scale"] or ""):
            factor *= scale
    readings = set()
    for spelling in _SPELLINGS:
        if parts := spelling.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", parts[1])
            readings.add(Decimal(f"{whole or 0}.{parts[2] or 0}") * factor)
    if match["percent"]:
        readings |= {reading / 100 for reading in readings}
    return frozenset(readings)
