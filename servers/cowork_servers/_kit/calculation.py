"""Calculating a file's formulas at the world's time."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import formualizer

_LISTED = 10


@dataclass(frozen=True)
class Calculation:
    data: bytes | None
    """The file with fresh results in it. None if it cannot be calculated."""
    complete: bool = True
    """Whether Excel would get the same results."""
    warning: str = ""


def calculate(data: bytes, now: datetime) -> Calculation:
    try:
        result = formualizer.recalculate_xlsx_bytes(
            data,
            error_location_limit=_LISTED,
            deterministic_timestamp_utc=now.astimezone(UTC),
            deterministic_timezone=int((now.utcoffset() or timedelta()).total_seconds()),
        )
    except (OSError, RuntimeError) as error:
        warning = f"No formula has a value (#CIRC! would mean a circular reference): {error}"
        return Calculation(None, complete=False, warning=warning)
    summary = result["summary"]
    if missing := [function["name"] for function in summary.get("unknown_functions", ())]:
        warning = f"These functions cannot be calculated here: {', '.join(missing)}."
        return Calculation(result["bytes"], complete=False, warning=warning)
    errors = [
        f"{error} in {', '.join(found['locations'])}"
        for error, found in sorted(summary.get("error_summary", {}).items())
    ]
    return Calculation(result["bytes"], warning=f"Errors: {'; '.join(errors)}." if errors else "")
