"""What grading reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

_KEPT = 200
_PRINTED = 8


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong."""

    where: str
    expected: str
    found: str

    def __str__(self) -> str:
        return f"{self.where}: expected {self.expected}, found {self.found}"


@dataclass(frozen=True)
class Comparison:
    """A failed table beside its key. A row lacks one side if it is missing or extra."""

    columns: tuple[str, ...]
    rows: tuple[tuple[list[str] | None, list[str] | None, list[str]], ...]
    """Each is the cells expected, the cells found, and the columns in which they differ."""

    def to_json(self) -> dict[str, object]:
        wrong_first = sorted(range(len(self.rows)), key=self._is_right)
        kept = [self.rows[at] for at in sorted(wrong_first[:_KEPT])]
        rows = [{"expected": e, "found": f, "wrong": wrong} for e, f, wrong in kept]
        return {"columns": self.columns, "rows": rows, "total": len(self.rows)}

    def _is_right(self, at: int) -> bool:
        expected, found, wrong = self.rows[at]
        return expected is not None and found is not None and not wrong


@dataclass(frozen=True)
class Judgement:
    """One check's result. It passes when it has no findings, and only then is `score` 1."""

    score: float
    findings: tuple[Finding, ...] = ()
    table: Comparison | None = None

    @classmethod
    def of(cls, parts: Iterable[Finding | None]) -> Self:
        """From parts of equal weight, each a finding or None where it is right."""
        results = list(parts)
        findings = tuple(finding for finding in results if finding)
        return cls(1 - len(findings) / len(results) if results else 1.0, findings)

    @classmethod
    def mean(cls, parts: Iterable["Judgement"]) -> Self:
        results = list(parts)
        score = sum(part.score for part in results) / len(results)
        findings = tuple(finding for part in results for finding in part.findings)
        return cls(score, findings, next((part.table for part in results if part.table), None))


class Absence(Judgement):
    """The judgement of a check that found no write of its own to look at."""


@dataclass(frozen=True)
class Verdict:
    """`checks` pairs each check's name with its judgement; the last is the collateral check."""

    score: float
    checks: tuple[tuple[str, Judgement], ...]

    @property
    def passed(self) -> bool:
        return not any(judgement.findings for _, judgement in self.checks)

    def explain(self) -> str:
        failed = [(name, j.findings) for name, j in self.checks if j.findings]
        lines = [f"{len(failed)} of {len(self.checks)} checks failed (score {self.score:.2f})"]
        for name, findings in failed:
            lines += [f"  {name}", *(f"    {finding}" for finding in findings[:_PRINTED])]
            if len(findings) > _PRINTED:
                lines.append(f"    and {len(findings) - _PRINTED} more")
        return "\n".join(lines)

    def to_json(self) -> list[dict[str, object]]:
        return [
            {
                "check": name,
                "passed": not judgement.findings,
                "score": round(judgement.score, 4),
                "findings": [vars(finding) for finding in judgement.findings[:_KEPT]],
                "table": judgement.table and judgement.table.to_json(),
            }
            for name, judgement in self.checks
        ]
