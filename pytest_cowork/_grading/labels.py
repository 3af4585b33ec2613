"""What a text says after a label such as `Total:`. Every function takes text without markup."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time

from pytest_cowork._grading.dates import find_dates
from pytest_cowork._grading.mentions import EITHER, LOOSE_EITHER, Prose, is_near
from pytest_cowork._grading.numbers import CURRENCY, Figure
from pytest_cowork._grading.text import wording
from pytest_cowork._grading.values import Reader, Value, accepts, is_number

Expected = Value | Sequence[str]

BULLET = re.compile(r" ?(?:[-*+•◦]|\d{1,3}[.)]) ")

_OPENING = r"(?:^|(?<=[\t|({])|(?<=[.,;:!)] ))(?:\d{1,3}[.)] )?[^\w\t|]{0,8}?"
_QUALIFIER = rf" ?\([^()]{{1,40}}\)|, (?:{CURRENCY}|%|шт\.?)"
_RULE = re.compile(r"[-|: ]*")
_CELL_EDGE = re.compile(r"[\t|]")
# Where an explanation may begin. One word after a semicolon is rather a second answer.
_ASIDE = re.compile(r" \(| - |\t|\||[;.!] (?=[^\s,;]+ )")
_AFTER_DATE = re.compile(r", (?=[^\W\d]+ [^\W\d])")
_ALTERNATIVE = re.compile(r"\W*(?:or|или|либо) ")
_BOUND = re.compile(
    r"(?:not|(?:just |well )?(?:over|under|above|below)|at (?:least|most)|up to|between|minus"
    r"|(?:not? )?(?:more|less|fewer|greater) than"
    r"|не|(?:не )?(?:более|менее|больше|меньше)(?: чем)?|свыше|до|от|между|минус"
    r"|[<>≤≥]=?|~~|[-(]) ?"
)
_OPEN_END = re.compile(
    r"\+(?! ?\d)| (?:or (?:more|less|fewer)|(?:и|или) (?:более|менее|больше|меньше))(?! ?\w)"
)


class Labels:
    """The labels that one check expects, with their values."""

    def __init__(self, expected: Mapping[str, Expected]) -> None:
        self._expected = expected
        self._labels = {wording(label): label for label in expected}
        # Longest first, so that "Total (net)" is not "Total" with a remark.
        either = "|".join(map(re.escape, sorted(self._labels, key=len, reverse=True)))
        self._pattern = re.compile(
            rf'{_OPENING}(?P<label>{either or "(?!)"})(?P<remark>{_QUALIFIER})?"? ?'
            r"(?:[:=]|(?<= )- |(?=[\t|])|(?<=\w)$)"
        )

    def on_line(self, line: str) -> list[str]:
        return [self._labels[match["label"]] for match in self._matches(line)]

    def statements(self, text: str) -> dict[str, list[str]]:
        """What follows each label wherever it opens a line, a cell or a clause.

        `Total (RUB): 10` and a column's heading count only if there is no plain `Total: 10`.
        """
        lines = [line for line in text.split("\n") if not _RULE.fullmatch(line)]
        plain: dict[str, list[str]] = {}
        indirect: dict[str, list[str]] = {}
        for at, line in enumerate(lines):
            matches = self._matches(line)
            heading = not re.search(r"\d", self._pattern.sub("", line)) if matches else False
            below = _only_row(lines, at) if heading else {}
            for match, following in zip(matches, [*matches[1:], None], strict=False):
                label = self._labels[match["label"]]
                rest = line[match.end() : following and following.start()].strip(" ,;|\t")
                in_cell = match[0][-1] not in ":=" and not match[0].endswith("- ")
                if in_cell and heading and not isinstance(self._expected[label], str | Sequence):
                    if match["label"] in below:
                        indirect.setdefault(label, []).append(below[match["label"]])
                elif rest := rest or ("" if in_cell or following else self._below(lines, at)):
                    (indirect if match["remark"] else plain).setdefault(label, []).append(rest)
        return indirect | plain

    def _matches(self, line: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(line))

    def _below(self, lines: Sequence[str], at: int) -> str:
        """The value of a label that ends its line: the list that follows, or the next line."""
        items: list[str] = []
        for line in (lines[below] for below in range(at + 1, len(lines))):
            if self._matches(line):
                break
            if not (bullet := BULLET.match(line)):
                return ", ".join(items) or line.strip()
            items.append(line[bullet.end() :].strip(" ,;"))
        return ", ".join(items)


def says(rest: str, value: Expected, reader: Reader) -> bool:
    """Whether the text after a label gives that value first, and offers no other in its place."""
    if is_number(value):
        return _says_number(rest, value)
    if isinstance(value, list | tuple):
        wanted = sorted(map(wording, value))
        heads = (head for head, tail in _heads(rest, value) if not tail.startswith(";"))
        return any(sorted(re.split(r"[,;] ?(?:and |и )?| and | и ", h)) == wanted for h in heads)
    if isinstance(value, date) and not isinstance(value, datetime):
        return any(_says_day(head, tail, value, reader) for head, tail in _heads(rest, value))
    expected = wording(value) if isinstance(value, str) else value
    return any(reader.matches(expected, head) for head, _ in _heads(rest, value))


def _heads(rest: str, value: Expected) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into a value and an explanation."""
    longest = 2 * len(str(value)) + 60
    cuts = [*_ASIDE.finditer(rest, 0, 2 * longest)]
    if isinstance(value, date | time):
        cuts += _AFTER_DATE.finditer(rest, 0, 2 * longest)
    for end in (*(cut.start() for cut in cuts), len(rest)):
        head, tail = rest[:end].strip(), rest[end : end + longest]
        if not _ALTERNATIVE.match(tail):
            bare = head.rstrip(".,!")
            yield from ((each, tail) for each in (head, bare, re.sub(r'^"(.*)"$', r"\1", bare)))


def _says_day(head: str, tail: str, day: date, reader: Reader) -> bool:
    """The year may be left out. A second date right after it makes a range or a list."""
    if any(other.start == 0 for other in find_dates(tail.lstrip(" -;"), reader.day_first)):
        return False
    whole = (m for m in find_dates(head, reader.day_first) if m.end - m.start == len(head))
    return reader.matches(day, head) or any(mention.means(day) for mention in whole)


def _says_number(rest: str, value: Expected) -> bool:
    # The colon keeps "3. See below" from being read as an item of a numbered list.
    prose = Prose(f":{rest}")
    if not prose.figures:
        return False
    first, *others = prose.figures
    before = prose.text[1 : first.start]
    if any(map(str.isdigit, before)) or _BOUND.fullmatch(before):
        return False
    if _OPEN_END.match(prose.text, first.end):
        return False
    if others and _is_second_answer(prose.text, first.end, others[0], value):
        return False
    return any(accepts(value, reading) for reading in first.readings)


def _is_second_answer(text: str, since: int, other: Figure, value: Expected) -> bool:
    """Whether the next figure competes with the first, or only leads on to an explanation."""
    gap, after = text[since : other.start], text[other.end :]
    near = is_near(other, value)
    bare = text[other.end - 1] != "%" and not re.match(r" [^\W\d]", after)
    if re.fullmatch("[,;]? ", gap) or LOOSE_EITHER.fullmatch(gap):
        return near or bare or bool(EITHER.fullmatch(gap))
    if re.fullmatch(" [-+*×] ", gap) and "=" in after:
        return True
    if gap == " to ":
        return near or bare
    return bool(EITHER.fullmatch(gap)) or (gap == " - " and near and bare)


def _only_row(lines: Sequence[str], at: int) -> dict[str, str]:
    """The cells under the headings of this line, if its table has just one row."""
    header, *rest = ([c.strip() for c in _CELL_EDGE.split(line)] for line in lines[at : at + 3])
    if len(header) > 1 and [len(row) == len(header) for row in rest] in ([True], [True, False]):
        return dict(zip(header, rest[0], strict=True))
    return {}
