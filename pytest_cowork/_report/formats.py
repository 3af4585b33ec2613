"""How figures and verdicts are written in a report."""

from pytest_cowork._report.markup import Html, tag

SIGNS = {"passed": "✓", "failed": "✗", "error": "!", "skipped": "–"}
UNKNOWN = "–"


def badge(status: str) -> Html:
    return tag("span", f"{SIGNS.get(status, '?')} {status}", class_=f"badge {status}")


def percent(rate: float | None) -> str:
    return UNKNOWN if rate is None else f"{rate:.1%}"


def score(value: float | None) -> str:
    """Only a full score reads as 1.00."""
    return UNKNOWN if value is None else f"{min(value, 0.99) if value < 1 else value:.2f}"


def dollars(cost: float | None) -> str:
    return UNKNOWN if cost is None else f"${cost:,.{2 if cost >= 1 else 4}f}"


def number(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if value is None else f"{value:,.{digits}f}"
