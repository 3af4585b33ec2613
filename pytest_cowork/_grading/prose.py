"""Whether free text states the facts expected, and commits to them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from functools import cached_property

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.dates import Mention, blank_out, day_comes_first, find_dates, find_times
from pytest_cowork._grading.findings import Finding
from pytest_cowork._grading.numbers import Figure, find_figures
from pytest_cowork._grading.text import fold, squash
from pytest_cowork._grading.values import Reader, Value, accepts, is_number, magnitude, show

Labelled = Mapping[str, Value | Sequence[str]]
States = Labelled | Sequence[Value | Labelled]

MAX_CHARACTERS = 200_000
# A rival is an unexplained value that could be taken for a stated one: a figure within this factor
# of it, any other date, or a code of the same shape. A text may hold this many for each fact.
_RIVAL_FACTOR = 3
_RIVALS_ALLOWED = 2

_NOT_FIGURES = re.compile(r"(?<!\S)\S+@\S+|https?://\S+|^ ?\d{1,3}[.)] ", re.MULTILINE)
_OR = re.compile(r"\.?,? ?(?:or|или|либо|/)(?: maybe| perhaps)? ?")
_LISTING = re.compile(r"[,;\n][-*• \n]*| |,? (?:and|и) ")
_CODE = re.compile(r"[a-z]+[-_]?\d[-_\d]*")
_ASIDE = re.compile(r" \(| - |; |\t|\|")


class Prose:
    """A text, with its figures, dates and times found. Digits in `names` are not figures."""

    def __init__(self, text: str, names: Iterable[str] = ()) -> None:
        self.text = fold(text)
        # Longest first, so that "Vega Plus" is not also a mention of "Vega".
        longest_first = sorted({squash(name) for name in names}, key=len, reverse=True)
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
        return squash(fact) in self.names if isinstance(fact, str) else bool(self.mentions(fact))


class Known:
    """What a text may say without its being a guess: the prompt, and the rest of the key."""

    def __init__(self, prompt: str, values: Iterable[Value]) -> None:
        self._prompt, self._values = prompt, list(values)

    @cached_property
    def _prose(self) -> Prose:
        return Prose("\n\0".join([self._prompt, *(str(v) for v in self._values if v is not None)]))

    @cached_property
    def _figures(self) -> set[Decimal]:
        return {abs(reading) for figure in self._prose.figures for reading in figure.readings}

    def explains(self, token: Figure | Mention | str) -> bool:
        if isinstance(token, str):
            return token in self._prose.text
        if isinstance(token, Figure):
            return any(abs(reading) in self._figures for reading in token.readings)
        return any(token.means(value) for known in self._prose.moments for value in known.readings)


class Facts:
    """`states` must each be there, a mapping's as `label: value`. None of `never` may be."""

    def __init__(self, states: States, never: Iterable[Value]) -> None:
        if isinstance(states, str) or isinstance(never, str):
            raise TaskError("`states` and `never` are lists. Put the text in brackets.")
        entries = [states] if isinstance(states, Mapping) else list(states)
        self.plain = [entry for entry in entries if not isinstance(entry, Mapping)]
        self.labelled = {k: v for e in entries if isinstance(e, Mapping) for k, v in e.items()}
        self.never = list(never)
        for fact in (*self.values(), *self.never):
            if isinstance(fact, bool) or Reader(None).identity(fact) == "":
                raise TaskError(f"{fact!r} cannot be looked for in a text.")

    def __bool__(self) -> bool:
        return bool(self.plain or self.labelled)

    def values(self) -> list[Value]:
        return [*self.plain, *(each for value in self.labelled.values() for each in _each(value))]

    def judge(self, text: str, known: Known, zone: tzinfo | None) -> list[Finding | None]:
        """A finding or None for each fact stated, then a finding for each one forbidden."""
        if len(text) > MAX_CHARACTERS and (self or self.never):
            return [Finding("text", f"at most {MAX_CHARACTERS:,} characters", f"{len(text):,}")]
        names = [fact for fact in (*self.values(), *self.never) if isinstance(fact, str)]
        prose = Prose(text[:MAX_CHARACTERS], names)
        allowed = _RIVALS_ALLOWED * len(self.plain)
        return [
            *(_stated(fact, prose, known, zone, allowed) for fact in self.plain),
            *(self._labelled(label, prose, zone) for label in self.labelled),
            *(
                Finding("text", f"no mention of {show(fact)}", "one")
                for fact in self.never
                if all(map(prose.has, _parts(fact, zone)))
            ),
        ]

    def further_lines(self, text: str) -> Iterator[Finding]:
        """Lines of the form `label: value` whose label is not expected, or was there already."""
        waiting = list(self.labelled)
        for line in fold(text[:MAX_CHARACTERS]).splitlines():
            if label := next((each for each in waiting if any(self._statements(each, line))), None):
                waiting.remove(label)
            elif re.search(r"\S: +\S", line):
                yield Finding("text", "no further line", show(line))

    def _labelled(self, label: str, prose: Prose, zone: tzinfo | None) -> Finding | None:
        value, said = self.labelled[label], list(self._statements(label, prose.text))
        if not said:
            return Finding("text", f"a line '{label}: …' with {show(value)}", "no such line")
        day_first = day_comes_first([prose.text])
        wrong = [rest for rest in said if not _says(rest, value, Reader(zone, day_first))]
        found = Reader(zone, day_first).describe(wrong[0]) if wrong else None
        return Finding(label, show(value), found) if found else None

    def _statements(self, label: str, text: str) -> Iterator[str]:
        """What follows the label wherever it opens a line, a cell or a clause."""

        def opening(labels: Iterable[str]) -> str:
            either = "|".join(re.escape(squash(each)) for each in labels)
            lead = r"(?:^|(?<=[\t|])|(?<=[.,;:!)] ))(?:\d{1,3}[.)] )?[-*•#>_\"` ]{0,8}"
            return rf"{lead}(?:{either})[*_\"` ]{{0,4}}(?:[:=\t|]|(?<= )- )"

        for match in re.finditer(rf"{opening([label])}[*_`\s|]*(?=(.*))", text, re.MULTILINE):
            rest = re.split(opening(self.labelled), match[1], maxsplit=1)[0]
            yield re.sub(r"[*`]", "", rest).strip(" _,;|\t")


def _says(rest: str, value: Value | Sequence[str], reader: Reader) -> bool:
    """Whether the text after a label gives that value first, and offers no other in its place."""
    ends = [match.start() for match in _ASIDE.finditer(rest)]
    heads = [head for end in (*ends, None) for head in (rest[:end], rest[:end].rstrip(".,"))]
    if isinstance(value, list | tuple):
        wanted = sorted(map(squash, value))
        return any(sorted(re.split(r"[,;] ?(?:and |и )?| and | и ", h)) == wanted for h in heads)
    if isinstance(value, date | time):
        # After a date, a comma may lead on to an explanation, though not to a second date.
        commas = re.finditer(r", (?=[^\W\d]+ [^\W\d])", rest)
        heads += [rest[: comma.start()] for comma in commas if not _OR.match(rest, comma.start())]
    if not is_number(value):
        return any(reader.matches(value, head) for head in heads)
    prose = Prose(rest)
    if not prose.figures or any(map(str.isdigit, rest[: prose.figures[0].start])):
        return False
    first, *others = prose.figures
    gap = rest[first.end : others[0].start] if others else "?"
    hedged = _OR.fullmatch(gap) or re.fullmatch("[,;]? ", gap)
    return not hedged and any(accepts(value, reading) for reading in first.readings)


def _stated(
    fact: Value, prose: Prose, known: Known, zone: tzinfo | None, allowed: int
) -> Finding | None:
    parts = _parts(fact, zone)
    if not all(map(prose.has, parts)):
        return Finding("text", f"a mention of {show(fact)}", _instead(parts[0], prose))
    for part in parts:
        rivals = {
            _quote(token, prose): token
            for token in _lookalikes(part, prose)
            if not known.explains(token)
        }
        if len(rivals) > allowed or _is_hedged(part, prose, known):
            others = [*rivals] or [_quote(token, prose) for token in _lookalikes(part, prose)]
            found = f"it among other candidates: {', '.join(others[:8])}"
            return Finding("text", f"{show(fact)} as the answer", found)
    return None


def _lookalikes(fact: Value, prose: Prose) -> Sequence[Figure | Mention | str]:
    """The other values in the text that a reader could take for this fact."""
    if isinstance(fact, str):
        if not _CODE.fullmatch(code := squash(fact)):
            return []
        shape = re.sub(r"\d", r"\\d", re.escape(code))
        return [other for other in re.findall(rf"\b{shape}\b", prose.text) if other != code]
    if isinstance(fact, date | time):
        return [m for m in prose.moments if type(m.readings[0]) is type(fact) and not m.means(fact)]
    size, own = abs(magnitude(fact)), set(prose.mentions(fact))
    low, high = size / _RIVAL_FACTOR - 1, size * _RIVAL_FACTOR + 3
    near = (f for f in prose.figures if any(low <= abs(reading) <= high for reading in f.readings))
    return [figure for figure in near if figure not in own]


def _is_hedged(fact: Value, prose: Prose, known: Known) -> bool:
    """Whether every mention of the fact stands in a bare list or an "or" with another value."""
    if isinstance(fact, str):
        return False
    own = prose.mentions(fact)
    rivals = {t for t in _lookalikes(fact, prose) if not known.explains(t)}
    tokens: Sequence[Figure | Mention] = prose.figures if is_number(fact) else prose.moments
    starts = {token.start: n for n, token in enumerate(tokens)}

    def beside_another(mention: Figure | Mention) -> bool:
        at = starts[mention.start]
        for other in set(tokens[max(0, at - 1) : at + 2]).difference(own):
            gap = prose.text[min(mention.end, other.end) : max(mention.start, other.start)]
            if _OR.fullmatch(gap) or (other in rivals and _LISTING.fullmatch(gap)):
                return True
        return False

    return all(map(beside_another, own))


def _instead(fact: Value, prose: Prose) -> str:
    tokens = _lookalikes(fact, prose) or (prose.figures if is_number(fact) else [])
    quoted = list(dict.fromkeys(_quote(token, prose) for token in tokens))[:8]
    unclear = any(isinstance(token, Mention) and len(token.readings) > 1 for token in tokens)
    note = " (it is unclear which part is the month: use YYYY-MM-DD)" if unclear else ""
    return f"only {', '.join(quoted)}{note}" if quoted else "none"


def _quote(token: Figure | Mention | str, prose: Prose) -> str:
    return repr(token if isinstance(token, str) else prose.text[token.start : token.end])


def _parts(fact: Value, zone: tzinfo | None) -> list[Value]:
    """A moment is stated by its date and its time, which need not stand together."""
    if isinstance(fact, datetime):
        local = fact.astimezone(zone) if fact.tzinfo else fact
        return [local.date(), local.time()]
    return [fact]


def _each(value: Value | Sequence[str]) -> list[Value]:
    return [*value] if isinstance(value, Sequence) and not isinstance(value, str) else [value]
