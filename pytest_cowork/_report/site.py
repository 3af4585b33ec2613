"""A whole report: index.html, a page for each saved episode, and the files that those link to."""

from collections.abc import Collection, Sequence
from importlib.resources import files
from pathlib import Path

from pytest_cowork._report import standings
from pytest_cowork._report.attachments import Attachments
from pytest_cowork._report.episode import ROOT, EpisodePage, address
from pytest_cowork._report.markup import STYLESHEET, page, remark, section, tag
from pytest_cowork._report.output import Written, replacing, save
from pytest_cowork._report.runs import NamedRun
from pytest_cowork._report.saved import SavedEpisode
from pytest_cowork._report.tasks import task_domains, task_table
from pytest_cowork._report.together import among_colleagues
from pytest_cowork._results.stored import Line, identity

_TITLE = "Cowork report"


def build(runs: Sequence[NamedRun], target: Path) -> Written:
    written = Written()
    alike: dict[object, list[tuple[NamedRun, Line, SavedEpisode]]] = {}
    for run in runs:
        for line in run.stored.lines:
            if saved := SavedEpisode.find(run.stored, line):
                alike.setdefault(identity(line), []).append((run, line, saved))
            else:
                written.absent += 1
    with replacing(target, "report") as draft:
        attachments, paged = Attachments(draft, ROOT), set()
        for group in alike.values():
            for run, line, saved in group:
                episode = EpisodePage(run, line, saved, attachments)
                others = [(other, its_line) for other, its_line, _ in group if other is not run]
                save(draft / address(run, line), episode.render(others))
                paged.add(run.place(line))
                for problem in sorted(episode.problems):
                    written.complain(run, line, problem)
        save(draft / STYLESHEET, _asset(STYLESHEET).encode())
        save(draft / "index.html", _index(runs, paged))
    written.episodes = len(paged)
    return written


def _index(runs: Sequence[NamedRun], paged: Collection[str]) -> bytes:
    ranked, domains = standings.rank(runs), task_domains(runs)
    parts = {
        "leaderboard": ("Leaderboard", standings.leaderboard(ranked)),
        "domains": ("By domain", standings.by_domain(ranked, domains)),
        "colleagues": ("Among colleagues", among_colleagues(ranked)),
        "cost": ("Cost against score", standings.cost_against_score(ranked)),
        "tasks": ("Tasks", task_table(ranked, domains, paged)),
        "runs": ("Runs", map(standings.particulars, ranked)),
    }
    parts = {anchor: part for anchor, part in parts.items() if part[1] is not None}
    episodes = sum(len(run.stored.lines) for run in runs)
    body = (
        tag("nav", (tag("a", title, href=f"#{anchor}") for anchor, (title, _) in parts.items())),
        tag(
            "main",
            tag("h1", _TITLE),
            remark(f"Runs: {len(runs):,} · Tasks: {len(domains):,} · Episodes: {episodes:,}"),
            (section(anchor, *part) for anchor, part in parts.items()),
        ),
    )
    return page(_TITLE, "", body, _asset("report.js"))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
