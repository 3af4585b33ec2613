"""An episode's page. It runs no script at all."""

from collections.abc import Callable, Sequence
from functools import cache

from pytest_cowork._report import formats
from pytest_cowork._report.allowance import block
from pytest_cowork._report.attachments import Attachments
from pytest_cowork._report.changes import changes
from pytest_cowork._report.checks import checks
from pytest_cowork._report.markup import Content, facts, fold, page, section, tag, warning
from pytest_cowork._report.runs import NamedRun
from pytest_cowork._report.saved import SavedEpisode, Unreadable
from pytest_cowork._report.together import episode_facts
from pytest_cowork._report.trajectory import Timeline, prompts
from pytest_cowork._results.stored import Line

ROOT = "../../../"


def address(run: NamedRun, line: Line) -> str:
    return f"episodes/{run.place(line)}.html"


class EpisodePage:
    def __init__(
        self, run: NamedRun, line: Line, saved: SavedEpisode, attachments: Attachments
    ) -> None:
        self._run, self._line, self._saved, self._attachments = run, line, saved, attachments
        self.problems: set[str] = set()
        """Why parts of the page are missing."""

    def render(self, others: Sequence[tuple[NamedRun, Line]]) -> bytes:
        """`others` is the same episode in other runs."""
        saved, line = self._saved, self._line
        trajectory = cache(saved.trajectory)
        timeline = Timeline(self._attachments)
        parts: dict[str, Callable[[], Content]] = {
            "Checks": lambda: checks(saved.evaluation()),
            "Prompt": lambda: prompts(trajectory()),
            "Trajectory": lambda: timeline.render(trajectory()),
            "Database": lambda: changes(saved.changes()),
            "Files": self._files,
        }
        links = (tag("a", title, href=f"#{title.lower()}") for title in parts)
        body = (
            tag("nav", tag("a", "← Report", href=f"{ROOT}index.html#tasks"), links),
            tag(
                "main",
                tag("h1", line["task"], formats.badge(line["status"])),
                self._facts(),
                _elsewhere(others),
                (self._section(title, part) for title, part in parts.items()),
            ),
        )
        return page(f"{line['task']} · {self._run.label}", ROOT, body)

    def _files(self) -> Content:
        listing = self._attachments.listing(self._saved)
        lost = self._saved.files_not_saved()
        return listing, fold("Not saved with the run", block("\n".join(lost))) if lost else None

    def _facts(self) -> Content:
        line = self._line
        return facts(
            [
                ("Agent", self._run.label),
                ("Episode", f"{line['lang']}, variant {line['variant']}, trial {line['trial']}"),
                ("Score", formats.score(line["score"])),
                ("Ended by", line["stop_reason"]),
                *episode_facts(line),
                ("Steps", formats.number(line.get("steps"))),
                ("Tokens", formats.number(line.get("tokens"))),
                ("Cost", formats.dollars(line.get("cost"))),
                ("Seconds", formats.number(line.get("seconds"), 1)),
                ("In the run", tag("code", line["dir"])),
            ]
        )

    def _section(self, title: str, render: Callable[[], Content]) -> Content:
        try:
            return section(title.lower(), title, render())
        except Unreadable as error:
            self.problems.add(str(error))
            return section(title.lower(), title, warning(str(error)))


def _elsewhere(others: Sequence[tuple[NamedRun, Line]]) -> Content:
    links = [
        tag("a", formats.badge(line["status"]), " ", run.label, href=ROOT + address(run, line))
        for run, line in others
    ]
    return tag("p", "In other runs:", links, class_="elsewhere") if links else None
