"""Inline SVG. Widths are percentages, so a chart fits any window and its text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_cowork._report.formats import dollars, score
from pytest_cowork._report.markup import Content, Html, tag
from pytest_cowork._results.statistics import Rate

_COLOURS = 6
_TOP, _HEIGHT = 16, 220
_LEFT, _WIDTH = 10, 83
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Point:
    rank: int
    label: str
    cost: float
    score: float


def series(rank: int) -> str:
    return f"series-{(rank - 1) % _COLOURS}"


def rate_bar(rate: Rate, rank: int) -> Html:
    """A bar from 0 to 100%, with the interval as a whisker."""
    low, high = _share(rate.low), _share(rate.high)
    return tag(
        "svg",
        tag("rect", width="100%", y=2, height=12, rx=2, class_="track"),
        tag("rect", width=_share(rate.value), y=2, height=12, rx=2, class_="mark"),
        tag("line", x1=low, x2=high, y1=8, y2=8, class_="whisker"),
        (tag("line", x1=x, x2=x, y1=3, y2=13, class_="whisker") for x in (low, high)),
        class_=f"bar {series(rank)}",
        role="img",
        aria_label=str(rate),
    )


def scatter(points: Sequence[Point]) -> Html:
    """Each point carries its run's rank, so that colour is never all that tells runs apart."""
    ticks = _ticks(max(point.cost for point in points))
    foot = _TOP + _HEIGHT

    def x(cost: float) -> str:
        return f"{_LEFT + _WIDTH * cost / ticks[-1]:.2f}%"

    def y(value: float) -> float:
        return round(foot - _HEIGHT * value, 1)

    def dot(point: Point) -> Content:
        at, height = x(point.cost), y(point.score)
        return tag(
            "g",
            tag("title", f"{point.label}: {dollars(point.cost)}, score {score(point.score)}"),
            tag("circle", cx=at, cy=height, r=11, class_="mark"),
            tag("text", point.rank, x=at, y=height + 4),
            class_=f"point {series(point.rank)}",
        )

    rules = (tag("line", x1=x(0), x2=x(ticks[-1]), y1=y(q), y2=y(q)) for q in _QUARTERS)
    scores = (tag("text", f"{q:g}", x=x(0), dx=-8, y=y(q) + 4, class_="end") for q in _QUARTERS)
    costs = (
        tag("text", f"${tick:f}".rstrip("0").rstrip("."), x=x(tick), y=foot + 24) for tick in ticks
    )
    return tag(
        "svg",
        tag("g", rules, scores, costs, class_="axes"),
        map(dot, reversed(points)),
        height=foot + 32,
        class_="scatter",
        role="img",
        aria_label="Mean score against mean cost. The leaderboard has the same figures.",
    )


def _ticks(most: float) -> list[float]:
    """Round figures from 0 to `most` or just past it, at most five."""
    most = max(most, 1e-5)
    power = 10.0 ** math.floor(math.log10(most / 4))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times * 4 >= most)
    return [step * count for count in range(math.ceil(most / step) + 1)]


def _share(value: float) -> str:
    return f"{value:.2%}"
