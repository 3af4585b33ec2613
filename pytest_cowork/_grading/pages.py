"""The check of a page in a knowledge base."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from cowork_db import Database
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.articles import PAGE_TABLES, Article, Library, PageId
from pytest_cowork._grading.check import Check, assign
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Finding, Judgement
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.revisions import Contents, lost_or_stray
from pytest_cowork._grading.tables import Names, Rows, Table, names
from pytest_cowork._grading.text import squash
from pytest_cowork._grading.values import Reader, Value, show


class Page(Check):
    """One page was created or, with `id`, that page was changed in just these ways, or removed.

    `parent` is the title of the page, space or database that it is in, or the end of the path to
    it. A database's row is a page with `properties`. The content is graded as a `Document`'s is,
    and `comment` is what one new comment states. Use a check for each section of a page.
    """

    def __init__(
        self,
        title: str | None = None,
        *,
        parent: Names | None = None,
        labels: Names | None = None,
        properties: Mapping[str, Value | Sequence[Value]] | None = None,
        states: States = (),
        never: Iterable[Value] = (),
        headings: Names = (),
        under: str | None = None,
        table: Rows | None = None,
        key: Names = (),
        order_by: Names = (),
        columns: Names = (),
        free: Names = (),
        comment: States = (),
        id: PageId | None = None,
        removed: bool = False,
    ) -> None:
        if id is None and (title is None or parent is None or removed):
            raise TaskError("A new Page needs a title and `parent`. Any other needs `id`.")
        self._title, self._id, self._removed = title, id, removed
        self._parent = None if parent is None else names(parent)
        self._labels = None if labels is None else names(labels)
        self._properties, self._free = dict(properties or {}), names(free)
        self._table = None if table is None else Table(table, key, order_by, columns, free)
        self._contents = Contents(Facts(states, never), names(headings), under, self._table)
        self._comment = Facts(comment, ())
        self._name = f"Page {title or id}{f', under {under!r}' if under else ''}"

    def _survey(self, database: Database) -> None:
        self._library = Library.read(database, [] if self._id is None else [self._id])
        self._before = None if self._id is None else self._library.article(self._id)
        if self._id is not None and self._before is None:
            raise TaskError(f"There is no page with the id {self._id!r} to change.")

    def _values(self) -> list[Value]:
        cells = (each for value in self._properties.values() for each in _each(value))
        return [*self._contents.values(), *self._comment.values(), *cells, self._title]

    def _names(self) -> list[str]:
        places = [*filter(None, [self._title]), *(self._parent or ()), *(self._labels or ())]
        return [*places, *self._properties, *self._contents.names(), *self._comment.labelled]

    @classmethod
    def _judge_all(cls, checks: Sequence[Self], evidence: Evidence) -> list[Judgement]:
        alike: dict[str, list[Page]] = defaultdict(list)
        for check in checks:
            alike[repr(check._id or (check._title, check._parent, check._properties))].append(check)
        pages = [_Wanted(group, evidence) for group in alike.values()]
        rows = (c.after for c in evidence.changes if c.table in PAGE_TABLES and not c.before)
        keys = [
            *(row["id"] for row in rows if row),
            *(page.id for page in pages if page.id is not None),
        ]
        given = assign(pages, keys, _Wanted.compare)
        results: dict[Page, Judgement] = {}
        for at, page in enumerate(pages):
            results |= page.claim(given[at][0]) if at in given else page.absent()
        return [results[check] for check in checks]


class _Wanted:
    """All that the checks of one page ask for, beside the knowledge base as the agent left it."""

    def __init__(self, checks: Sequence[Page], evidence: Evidence) -> None:
        self._checks, self._evidence = checks, evidence
        self.id, self._before = checks[0]._id, checks[0]._before
        self._library = checks[0]._library.after(evidence.changes)
        self._reader = Reader(evidence._zone)

    def compare(self, key: PageId) -> Judgement | None:
        judgements = self._judge(key)
        return Judgement.mean(judgements.values()) if judgements else None

    def claim(self, key: PageId) -> dict[Page, Judgement]:
        """A space or a database that had to be made for the page goes with it."""
        home = (page := self._library.article(key)) and page.home
        for change in self._evidence.changes:
            made = change.kind == "insert" and (change.table, (change.after or {}).get("id"))
            if made == home or self._library.page_of(change) == key:
                self._evidence.accept(change)
        return self._judge(key)

    def absent(self) -> dict[Page, Judgement]:
        finding = Finding("new pages", f"one titled {show(self._checks[0]._title)}", "none")
        return dict.fromkeys(self._checks, Judgement.of([finding]))

    def _judge(self, key: PageId) -> dict[Page, Judgement]:
        """Empty if that page cannot be the one meant."""
        first = self._checks[0]
        if key != self.id and (self._before or first._library.has(key)):
            return {}
        page = self._library.article(key)
        if self._before and (first._removed or page is None):
            states = ["it there", "it removed"]
            finding = Finding("page", states[first._removed], states[page is None])
            wrong = first._removed != (page is None)
            return dict.fromkeys(self._checks, Judgement.of([finding if wrong else None]))
        if page is None or not (self._before or squash(page.title) == squash(first._title or "")):
            return {}
        stray = tuple(self._unasked(page))
        results = {}
        for check in self._checks:
            parts = [Judgement.of(asked)] if (asked := [*self._asked(check, page)]) else []
            if check._contents:
                old = self._before.blocks if self._before else ()
                parts.append(check._contents.judge(old, page.blocks, self._evidence))
            whole = Judgement.mean(parts or [Judgement(1)])
            score = whole.score / 2 if stray else whole.score
            results[check] = Judgement(score, (*whole.findings, *stray), whole.table)
        return results

    def _asked(self, check: Page, page: Article) -> Iterator[Finding | None]:
        if check._title is not None:
            yield self._same("title", check._title, page.title)
        if check._parent is not None:
            found = " / ".join(step[0] for step in page.path) or "the top"
            wrong = Finding("place", " / ".join(check._parent) or "the top", found)
            yield None if _ends_with(page.path, check._parent) else wrong
        if check._labels is not None:
            yield self._same("labels", check._labels, page.labels)
        values = {squash(name): value for name, value in page.properties.items()}
        for name, value in check._properties.items():
            yield self._same(
                name, value, values.get(squash(name), False if value is False else None)
            )
        if check._comment:
            if len(new := self._new_comments(page)) == 1:
                yield from self._evidence._weigh(check._comment, new[0])
            else:
                yield Finding("comments", "one new", str(len(new)))

    def _unasked(self, page: Article) -> Iterator[Finding]:
        """What no check asks for must be as it was, or on a new page empty."""
        checks, before = self._checks, self._before
        old = before.properties if before else {}
        free = {squash(name) for check in checks for name in (*check._properties, *check._free)}
        pairs = {n: (old.get(n), page.properties.get(n)) for n in old | page.properties}
        pairs = {name: pair for name, pair in pairs.items() if squash(name) not in free}
        if not any(check._comment for check in checks):
            pairs["new comments"] = [], self._new_comments(page)
        if before:
            pairs |= {name: (value, page.looks[name]) for name, value in before.looks.items()}
            for part in ("title", "labels"):
                if all(getattr(check, f"_{part}") is None for check in checks):
                    pairs[part] = getattr(before, part), getattr(page, part)
            if all(check._parent is None for check in checks):
                pairs["place"] = before.place, page.place
            contents = [check._contents for check in checks if check._contents]
            yield from lost_or_stray(before.blocks, page.blocks, contents, self._evidence)
        yield from (
            Finding(n, show(was), show(now)) for n, (was, now) in pairs.items() if was != now
        )

    def _new_comments(self, page: Article) -> list[str]:
        old = self._before.comments if self._before else {}
        return [text for key, text in page.comments.items() if key not in old]

    def _same(self, where: str, expected: Any, found: Any) -> Finding | None:
        """Lists are equal in any order, and a single value is a list of one."""
        wanted, present = _each(expected), _each(found)
        matched = all(any(self._reader.matches(w, each) for each in present) for w in wanted)
        right = matched and len(wanted) == len(present)
        return None if right else Finding(where, show(expected), show(found))


def _each(value: Any) -> list[Any]:
    return [*value] if isinstance(value, list | tuple) else [] if value is None else [value]


def _ends_with(path: Sequence[tuple[str, ...]], titles: Sequence[str]) -> bool:
    end = path[-len(titles) :]
    return len(end) == len(titles) and all(
        squash(title) in map(squash, step) for title, step in zip(titles, end, strict=True)
    )
