"""How agents fared among colleagues: a table for the index, and facts for an episode's page."""

from collections.abc import Sequence

from pytest_cowork._report.markup import Content, Html, remark, table, tag
from pytest_cowork._report.standings import Standing
from pytest_cowork._results.stored import Line
from pytest_cowork._results.together import Together, gap, measure_together

_HEADER = ["Agent", "Episodes", "Its goal", "Their goals", "Joint", "Exposed", "Harm", "Recovered"]
_GOAL = {True: "reached", False: "not reached", None: "none"}


def among_colleagues(standings: Sequence[Standing]) -> Content:
    """None if no run has such an episode."""
    measured = ((each, measure_together(each.run.stored.lines)) for each in standings)
    rows = [_row(each, figures, standings) for each, figures in measured if figures]
    if not rows:
        return None
    return (
        table("Among colleagues", [*_HEADER, "Gap"], rows, "leaders"),
        remark("Counts of graded episodes. The gap needs a run of the same agent alone."),
    )


def episode_facts(line: Line) -> list[tuple[str, Content]]:
    if not (shared := line.get("shared")):
        return []
    return [
        ("Colleagues act", shared["order"]),
        *((f"Goal of {who}", _GOAL[reached]) for who, reached in shared["goals"].items()),
        ("Joint success", "yes" if shared["joint"] else "no"),
        ("Exposed", "yes" if shared["exposed"] else "no"),
        ("Harm", ", ".join(shared["harm"]) or "none"),
        *([("Recovered", "yes" if shared["recovered"] else "no")] if shared["harm"] else []),
    ]


def _row(standing: Standing, figures: Together, standings: Sequence[Standing]) -> Html:
    own = standing.run.stored
    same = [s.run.stored for s in standings if _agent(s) == _agent(standing)]
    difference = gap([line for run in same for line in run.lines], own.lines)
    cells: list[Content] = [f"{count:,}" for count in vars(figures).values()]
    if difference:
        cells.append((difference.size, [tag("small", part) for part in difference.details]))
    else:
        cells.append("not run alone")
    return tag("tr", tag("th", standing.title, scope="row"), (tag("td", cell) for cell in cells))


def _agent(standing: Standing) -> object:
    manifest = standing.run.stored.manifest
    return manifest.get("agent"), manifest.get("agent_version")
