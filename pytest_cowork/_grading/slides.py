"""The check of a slide deck."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import zip_longest

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import FileCheck
from pytest_cowork._grading.decks import Cells, Slide, read_deck
from pytest_cowork._grading.evidence import Evidence, file_identity
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.tables import Grid, Names, Rows, Table
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Value, show


class Slides(FileCheck):
    """A .pptx file with these facts, speaker's notes and slides, and a table or a chart.

    `titles` are those of all the slides, in order, with None for one that may have any. `slide`
    limits the rest to the one slide of that title. In the rows of `chart`, the first column is
    the category and each other is a series. Use a check for each table and chart.
    """

    def __init__(
        self,
        path: str,
        *,
        titles: Sequence[str | None] = (),
        slide: str | None = None,
        states: States = (),
        never: Iterable[Value] = (),
        notes: States = (),
        table: Rows | None = None,
        chart: Rows | None = None,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
    ) -> None:
        super().__init__(path, f", slide {slide!r}" if slide else "")
        self._titles = [titles] if isinstance(titles, str) else list(titles)
        self._slide, self._charted = slide, chart is not None
        self._facts = Facts(states, never)
        self._notes, self._unseen = Facts(notes, self._facts.never), Facts((), self._facts.never)
        rows = chart if table is None else table
        self._table = None if rows is None else Table(rows, key, order_by, columns, free)
        if table is not None and chart is not None:
            raise TaskError(f"{self._name} takes `table` or `chart`. Use a check for each.")
        if not (self._reads_content() or (any(self._titles) and not slide)):
            raise TaskError(
                f"{self._name} would pass any content. Give `states`, `notes`, `table` or `chart`."
            )

    def _reads_content(self) -> bool:
        return bool(self._facts or self._notes or self._table)

    def _values(self) -> list[Value]:
        cells = self._table.values() if self._table else []
        return [*cells, *self._facts.values(), *self._notes.values()]

    def _names(self) -> list[str]:
        # A chart does not show what its categories are called as a whole.
        columns = self._table.header[self._charted :] if self._table else ()
        titles = filter(None, [*self._titles, self._slide])
        return [self._path, *titles, *columns, *self._facts.labelled, *self._notes.labelled]

    def _judge(self, evidence: Evidence) -> Judgement:
        if self._reads_content():
            evidence._accept_file(self._path, self._slide)
        slides = evidence._parse(self._path, read_deck)
        shown = [slide for slide in slides if not slide.hidden]
        parts = [Judgement.of(self._outline(shown))] if self._titles else []
        if self._slide:
            slides = [slide for slide in shown if slide.is_titled(self._slide)]
            if len(slides) != 1:
                found = str(len(slides)) if slides else _titles(shown)
                wanted = f"one titled {show(self._slide)}"
                return Judgement.mean([*parts, Judgement.of([Finding("slides", wanted, found)])])
        return Judgement.mean([*parts, *self._content(slides, evidence)])

    def _outline(self, slides: Sequence[Slide]) -> Iterator[Finding | None]:
        for number, (title, slide) in enumerate(zip_longest(self._titles, slides), 1):
            if number > len(self._titles):
                yield Finding("slides", f"{len(self._titles)}", f"{len(slides)}: {_titles(slides)}")
                return
            wanted = f"one titled {show(title)}" if title else "one with any title"
            right = slide and (slide.is_titled(title) if title else slide.title)
            found = show(slide.title) if slide else "none"
            yield None if right else Finding(f"slide {number}", wanted, found)

    def _content(self, slides: Sequence[Slide], evidence: Evidence) -> Iterator[Judgement]:
        shown = [slide for slide in slides if not slide.hidden]
        graded: list[Cells] = []
        if self._table:
            grids = [grid for s in shown for grid in (s.charts if self._charted else s.tables)]
            judgement, graded = self._rows(self._table, grids, evidence._zone)
            yield judgement
        texts = {
            "": (self._facts, [slide.prose(graded) for slide in shown]),
            "notes, ": (self._notes, [slide.notes for slide in shown]),
            "charts and hidden slides, ": (
                self._unseen,
                [slide.everything() if slide.hidden else slide.data(graded) for slide in slides],
            ),
        }
        results = [
            finding and Finding(where + finding.where, finding.expected, finding.found)
            for where, (facts, lines) in texts.items()
            if facts or facts.never
            for finding in evidence._weigh(facts, "\n".join(lines))
        ]
        if results:
            yield Judgement.of(results)

    def _rows(
        self, table: Table, grids: Sequence[Cells], zone: tzinfo | None
    ) -> tuple[Judgement, list[Cells]]:
        """The judgement of the likeliest grid, and the grids that it took in."""

        def headed(grid: Cells) -> Cells:
            return [[table.columns[0], *grid[0][1:]], *grid[1:]] if self._charted else grid

        scores = [table.resemblance(Grid(headed(grid))) for grid in grids]
        if not (best := max(scores, default=0)):
            where, what = ("charts", "series") if self._charted else ("tables", "columns")
            wanted = f"one with the {what} {show(table.columns[self._charted :])}"
            return Judgement.of([Finding(where, wanted, "none")]), []
        # A second with the same header continues the first, or else competes with it.
        first, *twins = [grid for grid, score in zip(grids, scores, strict=True) if score == best]
        twins = twins if best == len(table.columns) else []
        rows = [*headed(first), *(row for twin in twins for row in twin[1:])]
        return table.judge(Grid(rows), zone), [first, *twins]


def stray_changes(
    path: str, original: bytes, current: bytes, graded: Collection[str | None], evidence: Evidence
) -> Iterator[str]:
    """How an input deck differs, apart from the slides whose titles are `graded`.

    A check's `titles` account for the order, and for slides that come or go as they say.
    """
    outlines = [
        check._titles
        for check in evidence._file_checks
        if isinstance(check, Slides) and file_identity(check._path) == file_identity(path)
    ]
    outline = [title for titles in outlines for title in titles]

    def among(slide: Slide, titles: Iterable[str | None]) -> bool:
        return any(map(slide.is_titled, filter(None, titles)))

    decks = [read_deck(path, data, evidence._start.now) for data in (original, current)]
    before, after = ([slide for slide in deck if not among(slide, graded)] for deck in decks)
    first, last = ([among(slide, graded) and squash(slide.title) for slide in d] for d in decks)
    if outline:
        old = [slide.title for slide in before]
        after = [s for s in after if s.hidden or not among(s, outline) or among(s, old)]
        before = [s for s in before if s.hidden or among(s, outline) or None in outline]
    lost, new = [s for s in before if s not in after], [s for s in after if s not in before]
    for title in dict.fromkeys(slide.title for slide in (*lost, *new)):
        was, stays = (any(slide.title == title for slide in side) for side in (lost, new))
        yield f"the slide {show(title)} {'changed' if was and stays else 'added or removed'}"
    moved = Counter(first) == Counter(last) and first != last
    if not (lost or new or outline) and (moved or before != after):
        yield "its slides doubled or in another order"


def _titles(slides: Sequence[Slide]) -> str:
    return show([slide.title for slide in slides[:10]])
