"""The figures, dates, times and names that a text mentions."""

import re
from collections.abc import Iterable
from datetime import date, time

from pytest_cowork._grading.dates import Mention, blank_out, day_comes_first, find_dates, find_times
from pytest_cowork._grading.numbers import Figure, find_figures
from pytest_cowork._grading.text import squash, unmark, wording
from pytest_cowork._grading.values import Value, accepts, magnitude

# What stands between two values that are offered as a choice. The loose form may also lead on to
# the same thing in other terms, as in "10 tickets (or 40%)", so it counts only for a close figure.
EITHER = re.compile(r"\.?,? ?(?:or|или|либо|/)(?: maybe| perhaps)? ?")
LOOSE_EITHER = re.compile(r"(?: [^\W\d]+)?,? \(?(?:or|или|либо)(?: [^\W\d]+)? ")

_NEAR_FACTOR = 3
_NOT_FIGURES = re.compile(r"(?<!\S)\S+@\S+|https?://\S+|^ ?\d{1,3}[.)] ", re.MULTILINE)


class Prose:
    """A text, with its figures, dates and times found. Digits in `names` are not figures."""

    def __init__(self, text: str, names: Iterable[str] = ()) -> None:
        self.text = unmark(text)
        # Longest first, so that "Vega Plus" is not also a mention of "Vega".
        longest_first = sorted({wording(name) for name in names}, key=len, reverse=True)
        either = "|".join(re.escape(name).replace(r"\ ", r"\s+") for name in longest_first)
        found = list(re.finditer(rf"(?<!\w)(?:{either or '(?!)'})(?!\w|-\d)", self.text))
        self.names = {squash(match[0]) for match in found}
        spans = [match.span() for match in (*found, *_NOT_FIGURES.finditer(self.text))]
        rest = blank_out(self.text, spans)
        self.moments = [*find_dates(rest, day_comes_first([rest])), *find_times(rest)]
        self.figures = list(find_figures(blank_out(rest, [(m.start, m.end) for m in self.moments])))

    def mentions(self, fact: Value) -> list[Figure | Mention]:
        if isinstance(fact, date | time):
            return [mention for mention in self.moments if mention.means(fact)]
        return [f for f in self.figures if any(accepts(fact, reading) for reading in f.readings)]

    def has(self, fact: Value) -> bool:
        return wording(fact) in self.names if isinstance(fact, str) else bool(self.mentions(fact))


def is_near(figure: Figure, fact: object) -> bool:
    """Whether a reader could take the figure for this number."""
    size = abs(magnitude(fact))
    low, high = size / _NEAR_FACTOR - 1, size * _NEAR_FACTOR + 3
    return any(low <= abs(reading) <= high for reading in figure.readings)
