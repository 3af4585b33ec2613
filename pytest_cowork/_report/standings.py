"""The runs side by side: the leaderboard, the charts, and what each run was."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pytest_cowork._gate.comparison import compare
from pytest_cowork._report.allowance import line
from pytest_cowork._report.charts import Point, rate_bar, scatter, series
from pytest_cowork._report.formats import UNKNOWN, dollars, number, percent, score
from pytest_cowork._report.markup import Content, Html, facts, fold, remark, table, tag, warning
from pytest_cowork._report.runs import NamedRun
from pytest_cowork._results.statistics import Statistics, cell, grouped, is_graded, measure

_NOT_ENOUGH = "not enough"


@dataclass(frozen=True, eq=False)
class Standing:
    rank: int
    run: NamedRun
    figures: Statistics

    @property
    def title(self) -> Html:
        chip = tag("span", self.rank, class_=f"chip {series(self.rank)}")
        parts = ((part, tag("wbr")) for part in re.split(r"(?<=[:/])", line(self.run.label, 80)))
        return tag("span", chip, tag("span", parts), class_="run")


def rank(runs: Sequence[NamedRun]) -> list[Standing]:
    """By pass rate, then by mean score. A run with nothing graded is last."""

    def order(pair: tuple[NamedRun, Statistics]) -> tuple[float, float]:
        figures = pair[1]
        return -figures.pass_at_1.value if figures.pass_at_1 else 1, -(figures.mean_score or 0)

    measured = [(r, measure(r.stored.lines, r.stored.manifest.get("planned"))) for r in runs]
    return [Standing(n, *pair) for n, pair in enumerate(sorted(measured, key=order), 1)]


def leaderboard(standings: Sequence[Standing]) -> Content:
    header = ["Agent", "pass@1", "95% interval", "Graded", "Score", "pass@k", "pass^k"]
    header += ["Finished", "Steps", "Tokens", "Cost"]
    return (
        table("Leaderboard", header, map(_leader, standings), "leaders"),
        remark(
            "Each task weighs the same. Errors and skips are in no rate. "
            "Score, steps, tokens and cost are means for an episode."
        ),
        map(warning, _caveats([standing.run for standing in standings])),
    )


def by_domain(standings: Sequence[Standing], domains: Mapping[str, str]) -> Content:
    shares = [grouped(s.run.stored.lines, lambda x: domains[x["task"]]) for s in standings]

    def chart(domain: str) -> Html:
        rows = (
            _domain_row(standing, measure(share[domain]))
            for standing, share in zip(standings, shares, strict=True)
            if domain in share
        )
        return tag("figure", tag("figcaption", domain), rows)

    return (
        remark("pass@1 with its 95% interval, and the episodes graded of those recorded."),
        tag("div", map(chart, sorted(set(domains.values()))), class_="domains"),
    )


def cost_against_score(standings: Sequence[Standing]) -> Content:
    points = {
        s: Point(s.rank, s.run.label, s.figures.mean_cost, s.figures.mean_score)
        for s in standings
        if s.figures.mean_cost is not None and s.figures.mean_score is not None
    }
    if not points:
        return remark("No run reported a cost.")
    others = ", ".join(s.run.label for s in standings if s not in points)
    return (
        remark("Mean score, upwards, against the mean cost of an episode in US dollars."),
        tag(
            "figure",
            scatter(list(points.values())),
            tag("figcaption", (standing.title for standing in points), class_="legend"),
        ),
        remark(f"No cost was reported for {others}.") if others else None,
    )


def particulars(standing: Standing) -> Html:
    stored = standing.run.stored
    manifest, commit = stored.manifest, stored.manifest.get("commit")
    endings = Counter(f"{x['status']} ({x['stop_reason']})" for x in stored.lines)
    return fold(
        standing.title,
        facts(
            [
                ("Folder", stored.path.resolve().name),
                ("Started", manifest.get("started")),
                ("Finished", manifest.get("finished") or "no"),
                ("Model", (manifest.get("agent_settings") or {}).get("model")),
                ("Commit", commit and commit["id"][:12] + " with changes" * commit["dirty"]),
                ("Sandbox", manifest.get("sandbox")),
                ("Total tokens", number(standing.figures.tokens)),
                ("Total cost", dollars(standing.figures.cost)),
                ("Endings", ", ".join(f"{n:,} {how}" for how, n in endings.most_common())),
                ("Options", _pairs(manifest.get("options") or {})),
                ("Versions", _pairs(manifest.get("versions") or {})),
            ]
        ),
    )


def _leader(standing: Standing) -> Html:
    figures = standing.figures
    rate, repeats = figures.pass_at_1, figures.repeats
    unrun = figures.planned - figures.graded - figures.errors - figures.skipped
    lacking = {"errors": figures.errors, "skipped": figures.skipped, "not run": unrun}
    k = _small(f"k = {repeats.k}, {repeats.tasks:,} tasks") if repeats else None
    cells: list[Content] = [
        tag("strong", percent(rate.value)) if rate else _small(_NOT_ENOUGH),
        (rate_bar(rate, standing.rank), _small(f"{percent(rate.low)} to {percent(rate.high)}"))
        if rate
        else UNKNOWN,
        (
            f"{figures.graded:,} of {figures.planned:,}",
            [_small(f"{why}: {count:,}") for why, count in lacking.items() if count],
        ),
        score(figures.mean_score),
        (percent(repeats.pass_at_k), k) if repeats else _small(_NOT_ENOUGH),
        percent(repeats.pass_hat_k) if repeats else _small(_NOT_ENOUGH),
        percent(figures.completion),
        number(figures.mean_steps, 1),
        number(figures.mean_tokens or None),
        dollars(figures.mean_cost),
    ]
    return tag("tr", tag("th", standing.title, scope="row"), (tag("td", c) for c in cells))


def _domain_row(standing: Standing, figures: Statistics) -> Html:
    rate = figures.pass_at_1
    return tag(
        "div",
        standing.title,
        tag("strong", percent(rate.value) if rate else _NOT_ENOUGH),
        _small(f"{figures.graded:,} of {figures.planned:,}"),
        rate_bar(rate, standing.rank) if rate else None,
    )


def _caveats(runs: Sequence[NamedRun]) -> Iterator[str]:
    """Why the rates may not be of the same thing."""
    if len({frozenset(map(cell, filter(is_graded, run.stored.lines))) for run in runs}) > 1:
        yield (
            "These runs were not graded on the same tasks, languages and variants. "
            "cowork compare pairs two runs on what they share."
        )
    pairs = itertools.combinations((run.stored for run in runs), 2)
    if changed := {task for pair in pairs for task in compare(*pair).changed}:
        more = f" and {len(changed) - 10:,} more" if len(changed) > 10 else ""
        names = ", ".join(sorted(changed)[:10])
        yield f"Tasks or their data changed between these runs: {names}{more}."
    for run in runs:
        if broken := run.stored.manifest.get("uncollected"):
            yield f"{run.label}: {len(broken):,} task(s) could not be collected, and did not run."


def _small(text: str) -> Html:
    return tag("small", text)


def _pairs(settings: Mapping[str, object]) -> str | None:
    return ", ".join(f"{k} {v}" for k, v in settings.items() if v is not None) or None
