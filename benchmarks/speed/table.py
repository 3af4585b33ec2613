"""A row of the table: a measurement, what it is compared with, and the target for their ratio."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

HEADER = "| Figure | Measured | Baseline | Ratio | Target | Result |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    figure: str
    measured: float
    baseline: float
    unit: str
    target: Fraction | float
    """The highest ratio that meets it. A fraction is shown as one, and so is the ratio."""
    at_least: bool = False
    parts: Mapping[str, float] = field(default_factory=dict)
    """What the measurement is made of."""

    def markdown(self, judged: bool) -> str:
        ratio = self.measured / self.baseline
        met = ratio >= self.target if self.at_least else ratio <= self.target
        cells = [
            self.figure,
            *(f"{_amount(each)} {self.unit}" for each in (self.measured, self.baseline)),
            f"1/{1 / ratio:.1f}" if isinstance(self.target, Fraction) else f"{ratio:.3f}",
            f"at {'least' if self.at_least else 'most'} {self.target}",
            ("met" if met else "**missed**") if judged else "not judged",
        ]
        return f"| {' | '.join(cells)} |"

    def profile(self) -> str:
        parts = (f"{name} {_amount(value)} {self.unit}" for name, value in self.parts.items())
        return f"- {self.figure}: {', '.join(parts)}."


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
