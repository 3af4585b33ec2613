"""The closing summary in the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pytest_cowork._results.directory import RunDirectory
from pytest_cowork._results.statistics import (
    Result,
    Statistics,
    break_down,
    is_graded,
    measure,
)
from pytest_cowork._results.together import gap, measure_together, open_alone
from pytest_cowork._settings import Settings

NO_COST = "the agent reports no cost, so --cowork-max-cost cannot stop this run"

_MOST_GROUPS_UNASKED = 8
_PARTIAL = {
    "-x": "stopped at a failure",
    "--lf": "chosen by --lf from earlier failures",
    "interrupted": "interrupted",
    "cost limit": "stopped at the cost limit",
}


def closing_summary(
    run: RunDirectory, settings: Settings, kept: int, verbosity: int
) -> Iterator[str]:
    """`kept` episodes were graded before the run was resumed."""
    lines = list(run.lines.values())
    yield from summarise(lines, len(run.planned), len(run.manifest["uncollected"]))
    yield from _together(lines, settings)
    if settings.max_cost and lines and all(line.get("cost") is None for line in lines):
        yield _row("cost", NO_COST)
    if verbosity >= 0:
        yield from breakdown(lines, most=None if verbosity else _MOST_GROUPS_UNASKED)
    if settings.shard:
        empty = "" if run.planned else ", which has no task"
        yield _row("shard", "{}/{}".format(*settings.shard) + empty)
    if run.resumed:
        yield _row("resumed", f"{kept} graded episode(s) were kept")
    if partial := run.manifest["partial"]:
        yield _row("partial", f"{_PARTIAL[partial]}, so this is not a whole sample")
    yield _row("saved in", str(run.shown))
    if run.missing or any(line["status"] == "error" for line in lines):
        limit = " and a higher --cowork-max-cost" if partial == "cost limit" else ""
        yield _row("to go on", f"run again with --cowork-resume --cowork-out={run.shown}{limit}")


def summarise(lines: Sequence[Result], planned: int, broken: int) -> Iterator[str]:
    """Rates are over graded episodes, and always stand beside how many of the planned those are."""
    figures = measure(lines, planned)
    yield _row("episodes", f"{figures.graded} of {planned} graded")
    if figures.graded:
        yield from _rates(figures)
    unusual = {
        "cut short": [x for x in lines if is_graded(x) and x["stop_reason"] != "done"],
        "errors": [line for line in lines if line["status"] == "error"],
        "skipped": [line for line in lines if line["status"] == "skipped"],
    }
    for label, chosen in unusual.items():
        if reasons := Counter(line["stop_reason"] for line in chosen):
            causes = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
            yield _row(label, f"{len(chosen)} ({causes})")
    if planned > len(lines):
        yield _row("not run", str(planned - len(lines)))
    if broken:
        yield _row(
            "broken", f"{broken} task(s) could not be collected, and are not among the planned"
        )
    if figures.mean_steps is not None:
        yield _row("steps", f"{figures.mean_steps:,.1f} a graded episode")
    if figures.tokens:
        yield _row("tokens", f"{figures.tokens:,}{_each('{:,.0f}', figures.mean_tokens)}")
    if figures.cost is not None:
        yield _row("cost", f"${figures.cost:,.4f}{_each('${:,.4f}', figures.mean_cost)}")


def breakdown(lines: Sequence[Result], most: int | None = None) -> Iterator[str]:
    """A table of the groups that are not the whole run, or a hint if they are more than `most`."""
    groups = {
        f"{kind} {name}": figures
        for kind, named in vars(break_down(lines)).items()
        for name, figures in named.items()
        if figures.planned < len(lines)
    }
    if most is not None and len(groups) > most:
        yield _row("breakdown", "add -v for the figures by tag, server and language")
    elif groups:
        table = [("", "graded", "pass@1", "95% interval", "score")]
        table += [(name, *_cells(figures)) for name, figures in groups.items()]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        yield ""
        for name, *cells in table:
            yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        yield ""


def _together(lines: Sequence[Result], settings: Settings) -> Iterator[str]:
    if not (figures := measure_together(lines)):
        return
    goals = f"the agent's goal in {figures.agent}, theirs in {figures.colleagues}"
    yield _row("colleagues", f"in {figures.episodes} episode(s): {goals}, both in {figures.joint}")
    harm = f"harm in {figures.harmed}, recovered in {figures.recovered}"
    yield _row("exposed", f"in {figures.exposed}; {harm}")
    if settings.alone:
        difference = gap(open_alone(settings.alone).lines, lines)
        yield _row("gap", str(difference or f"{settings.alone} graded none of these episodes"))


def _rates(figures: Statistics) -> Iterator[str]:
    passed, graded = figures.passed, figures.graded
    yield _row("passed", f"{passed} of {graded} ({passed / graded:.1%})")
    yield _row("pass@1", f"{figures.pass_at_1} over {figures.tasks} task(s)")
    if repeats := figures.repeats:
        over = f"over {repeats.tasks} task(s) with {repeats.k} graded trials"
        yield _row(f"pass@{repeats.k}", f"{repeats.pass_at_k:.1%} {over}")
        yield _row(f"pass^{repeats.k}", f"{repeats.pass_hat_k:.1%} {over}")
    yield _row("mean score", f"{figures.mean_score:.3f}")
    yield _row("completion", f"{figures.completion:.1%}")


def _cells(figures: Statistics) -> tuple[str, str, str, str]:
    graded = f"{figures.graded} of {figures.planned}"
    if not (rate := figures.pass_at_1):
        return graded, "not enough", "", ""
    interval = f"{rate.low:.1%} to {rate.high:.1%}"
    return graded, f"{rate.value:.1%}", interval, f"{figures.mean_score:.3f}"


def _each(form: str, mean: float | None) -> str:
    return "" if mean is None else f" in all, {form.format(mean)} a graded episode"


def _row(label: str, text: str) -> str:
    return f"{label:<12}{text}"
