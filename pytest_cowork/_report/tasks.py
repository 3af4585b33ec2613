"""The task table. report.js draws a page of it at a time, from the data that is made here."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence

from pytest_cowork._report.formats import SIGNS, score
from pytest_cowork._report.markup import Content, Html, json_island, remark, scroller, tag
from pytest_cowork._report.runs import NamedRun, episode_name, slug
from pytest_cowork._report.standings import Standing
from pytest_cowork._results.statistics import Result, grouped, measure

_OUTCOMES = {
    "": "Any",
    "failed": "Has a failure",
    "error": "Has an error",
    "passed": "Always passed",
    "differs": "Runs differ",
}


def task_domains(runs: Sequence[NamedRun]) -> dict[str, str]:
    """Each task's first tag. The line of an episode whose worker died has none."""
    lines = [line for run in runs for line in run.stored.lines]
    untagged = dict.fromkeys((line["task"] for line in lines), "untagged")
    return untagged | {line["task"]: line["tags"][0] for line in lines if line.get("tags")}


def task_table(
    standings: Sequence[Standing], domains: Mapping[str, str], paged: Collection[str]
) -> Content:
    """A row is a task in one language. `paged` has the place of each episode that has a page."""
    runs = [standing.run for standing in standings]
    shares = [grouped(run.stored.lines, lambda x: (x["task"], x["lang"])) for run in runs]
    keys = sorted({key for share in shares for key in share})

    def row(task: str, lang: str) -> dict[str, object]:
        groups = [share.get((task, lang), []) for share in shares]
        lines = [line for group in groups for line in group]
        words = {word for x in lines for word in (*x.get("tags", ()), *x.get("servers", ()))}
        return {
            "task": task,
            "slug": slug(task),
            "lang": lang,
            "domain": domains[task],
            "words": " ".join(sorted(words)),
            "cells": [_cell(run, group, paged) for run, group in zip(runs, groups, strict=True)],
        }

    data = {"runs": [r.slug for r in runs], "signs": SIGNS, "rows": [row(*key) for key in keys]}
    columns: list[tuple[str, Content]] = [("task", "Task"), ("domain", "Domain"), ("lang", "Lang")]
    columns += [(f"run:{standing.run.slug}", standing.title) for standing in standings]
    header = (
        tag("th", tag("button", t, type="button", data_sort=key), scope="col") for key, t in columns
    )
    return (
        tag(
            "search",
            tag("label", "Task, tag or server", tag("input", type="search", name="q")),
            _choice("Domain", "domain", _any_of(domains.values())),
            _choice("Language", "lang", _any_of(lang for _, lang in keys)),
            _choice("Outcome", "outcome", _OUTCOMES),
            id="filters",
        ),
        scroller("Tasks", tag("table", tag("thead", tag("tr", header)), tag("tbody", id="rows"))),
        tag(
            "p",
            tag("button", "Previous", type="button", id="previous"),
            tag("button", "Next", type="button", id="next"),
            tag("span", id="shown", role="status"),
            class_="pager",
        ),
        remark(
            "A mark is an episode, and opens it: ",
            ", ".join(f"{sign} {status}" for status, sign in SIGNS.items()),
            ". A dashed one has no saved folder.",
        ),
        tag("noscript", "The task table needs JavaScript."),
        json_island("data", json.dumps(data, separators=(",", ":"))),
    )


def _cell(run: NamedRun, lines: Sequence[Result], paged: Collection[str]) -> dict[str, object]:
    figures = measure(lines)
    summary = f"{figures.passed} of {figures.graded} · score {score(figures.mean_score)}"
    return {
        "rate": figures.pass_at_1 and figures.pass_at_1.value,
        "score": figures.mean_score,
        "summary": summary if figures.graded else "not graded" if lines else "not run",
        "episodes": [(episode_name(x), x["status"], int(run.place(x) in paged)) for x in lines],
    }


def _any_of(names: Iterable[str]) -> dict[str, str]:
    return {"": "Any"} | {name: name for name in sorted(set(names))}


def _choice(label: str, name: str, options: Mapping[str, str]) -> Html:
    listed = (tag("option", text, value=value) for value, text in options.items())
    return tag("label", label, tag("select", listed, name=name))
