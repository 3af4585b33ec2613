"""The closing summary in the terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any


def summarise(lines: Sequence[Mapping[str, Any]], planned: int, broken: int) -> Iterator[str]:
    """Rates are over graded episodes, and always stand beside how many of the planned those are."""
    graded = [line for line in lines if line["score"] is not None]
    passed = sum(line["status"] == "passed" for line in graded)
    yield f"episodes    {len(graded)} of {planned} graded"
    if graded:
        yield f"passed      {passed} of {len(graded)} ({passed / len(graded):.1%})"
        yield f"mean score  {fmean(line['score'] for line in graded):.3f}"
    unusual = {
        "cut short": [line for line in graded if line["stop_reason"] != "done"],
        "errors": [line for line in lines if line["status"] == "error"],
        "skipped": [line for line in lines if line["status"] == "skipped"],
    }
    for label, chosen in unusual.items():
        if reasons := Counter(line["stop_reason"] for line in chosen):
            causes = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
            yield f"{label:<12}{len(chosen)} ({causes})"
    if planned > len(lines):
        yield f"not run     {planned - len(lines)}"
    if broken:
        yield f"broken      {broken} task(s) could not be collected, and are not among the planned"
    if tokens := sum(line["tokens"] for line in lines):
        yield f"tokens      {tokens:,}"
    if costs := [line["cost"] for line in lines if line["cost"] is not None]:
        yield f"cost        ${sum(costs):,.4f}"
