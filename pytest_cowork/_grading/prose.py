"""Whether free text states the facts expected, and commits to them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from functools import cached_property

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.dates import Mention, day_comes_first
from pytest_cowork._grading.findings import Finding
from pytest_cowork._grading.labels import Expected, Labels, says
from pytest_cowork._grading.mentions import EITHER, LOOSE_EITHER, is_near
from pytest_cowork._grading.mentions import Prose as Prose
from pytest_cowork._grading.numbers import Figure
from pytest_cowork._grading.text import squash, unmark
from pytest_cowork._grading.values import Reader, Value, is_number, show

Labelled = Mapping[str, Expected]
States = Labelled | Sequence[Value | Labelled]

MAX_CHARACTERS = 200_000
# A rival is an unexplained value that could be taken for a stated one: a figure near it, any other
# date, or a code of the same shape. A text may hold this many for each fact.
_RIVALS_ALLOWED = 2

_LISTING = re.compile(r"[,;\n][-*• \n]*| |,? (?:and|и) ")
_CODE = re.compile(r"[a-z]+[-_]?\d[-_\d]*")


class Known:
    """What a text may say without its being a guess: the prompt, and the rest of the key."""

    def __init__(self, prompt: str, values: Iterable[Value]) -> None:
        self._prompt, self._values = prompt, list(values)
        self._weighed: dict[tuple[Facts, str, tzinfo | None], list[Finding | None]] = {}

    def weigh(self, facts: "Facts", text: str, zone: tzinfo | None) -> list[Finding | None]:
        """`facts.judge`, once for each text, however many answers to this key share it."""
        if (asked := (facts, text, zone)) not in self._weighed:
            self._weighed[asked] = facts.judge(text, self, zone)
        return [*self._weighed[asked]]

    @cached_property
    def _prose(self) -> Prose:
        return Prose("\n\0".join([self._prompt, *(str(v) for v in self._values if v is not None)]))

    @cached_property
    def _figures(self) -> set[Decimal]:
        return {abs(reading) for figure in self._prose.figures for reading in figure.readings}

    @cached_property
    def _moments(self) -> set[date | time]:
        return {reading for mention in self._prose.moments for reading in mention.readings}

    def explains(self, token: Figure | Mention | str) -> bool:
        if isinstance(token, str):
            return token in self._prose.text
        if isinstance(token, Figure):
            return any(abs(reading) in self._figures for reading in token.readings)
        return any(map(token.means, self._moments))


class Facts:
    """`states` must each be there, a mapping's as `label: value`. None of `never` may be."""

    def __init__(self, states: States, never: Iterable[Value]) -> None:
        if isinstance(states, str) or isinstance(never, str):
            raise TaskError("`states` and `never` are lists. Put the text in brackets.")
        entries = [states] if isinstance(states, Mapping) else list(states)
        self.plain = [entry for entry in entries if not isinstance(entry, Mapping)]
        self.labelled = {k: v for e in entries if isinstance(e, Mapping) for k, v in e.items()}
        self.never = list(never)
        self._labels = Labels(self.labelled)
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
            *self._labelled(prose.text, zone),
            *(
                Finding("text", f"no mention of {show(fact)}", "one")
                for fact in self.never
                if all(map(prose.has, _parts(fact, zone)))
            ),
        ]

    def further_lines(self, text: str) -> Iterator[Finding]:
        """Lines of the form `label: value` whose label is not expected, or was there already."""
        waiting = list(self.labelled)
        for line in unmark(text[:MAX_CHARACTERS]).splitlines():
            if not re.search(r"\S ?(?:[:=\t|]| -) ?\S", line):
                continue
            if label := next(
                (each for each in self._labels.on_line(line) if each in waiting), None
            ):
                waiting.remove(label)
            elif re.search(r"\S: \S", line):
                yield Finding("text", "no further line", show(line))

    def _labelled(self, text: str, zone: tzinfo | None) -> Iterator[Finding | None]:
        said, reader = self._labels.statements(text), Reader(zone, day_comes_first([text]))
        for label, value in self.labelled.items():
            if label not in said:
                yield Finding("text", f"a line '{label}: …' with {show(value)}", "no such line")
                continue
            wrong = [rest for rest in dict.fromkeys(said[label]) if not says(rest, value, reader)]
            yield Finding(label, show(value), reader.describe(wrong[0])) if wrong else None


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
        return [each for each in re.findall(rf"\b{_shape(code)}\b", prose.text) if each != code]
    if isinstance(fact, date | time):
        return [m for m in prose.moments if type(m.readings[0]) is type(fact) and not m.means(fact)]
    own = set(prose.mentions(fact))
    return [figure for figure in prose.figures if figure not in own and is_near(figure, fact)]


def _is_hedged(fact: Value, prose: Prose, known: Known) -> bool:
    """Whether every mention of the fact stands in a bare list or an "or" with another value."""
    if isinstance(fact, str):
        return _is_one_of_two_codes(fact, prose)
    own = set(prose.mentions(fact))
    rivals = {t for t in _lookalikes(fact, prose) if not known.explains(t)}
    tokens: Sequence[Figure | Mention] = prose.figures if is_number(fact) else prose.moments
    starts = {token.start: n for n, token in enumerate(tokens)}

    def beside_another(mention: Figure | Mention) -> bool:
        at = starts[mention.start]
        for other in set(tokens[max(0, at - 1) : at + 2]).difference(own):
            gap = prose.text[min(mention.end, other.end) : max(mention.start, other.start)]
            listed = _LISTING.fullmatch(gap) or LOOSE_EITHER.fullmatch(gap)
            if EITHER.fullmatch(gap) or (listed and other in rivals):
                return True
        return False

    return all(map(beside_another, own))


def _is_one_of_two_codes(fact: str, prose: Prose) -> bool:
    if not _lookalikes(fact, prose):
        return False
    code, shape = re.escape(squash(fact)), _shape(squash(fact))
    choice = rf"{code}(?:{EITHER.pattern}){shape}|{shape}(?:{EITHER.pattern}){code}"
    return not re.search(rf"\b{code}\b", re.sub(choice, " ", prose.text))


def _shape(code: str) -> str:
    return re.sub(r"\d", r"\\d", re.escape(code))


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


def _each(value: Expected) -> list[Value]:
    return [*value] if isinstance(value, Sequence) and not isinstance(value, str) else [value]
