"""A task's checks, turned into a verdict."""

from pytest_cowork._errors import TaskError
from pytest_cowork._grading import collateral
from pytest_cowork._grading.answer import Answer, InMemory
from pytest_cowork._grading.check import Check, FileCheck, Function
from pytest_cowork._grading.each import Each
from pytest_cowork._grading.evidence import Evidence, Start
from pytest_cowork._grading.findings import Judgement, Verdict
from pytest_cowork._grading.prose import Known


class PassesIdle(TaskError):
    """The key would pass an agent that does nothing."""


class Key:
    """Made before the agent starts, when it also grades the untouched episode.

    Each check earns only what it gains on that idle result, so leaving things alone scores 0. A
    check that passes when idle is a guard, like the collateral check: it earns nothing, and a
    failed guard halves the score.
    """

    def __init__(self, checks: object, start: Start, *, may_pass_idle: bool = False) -> None:
        """`may_pass_idle` is for a key made after colleagues acted, who may have done it all."""
        self.checks = as_checks(checks)
        self.start = start
        values = (value for check in self.checks for value in check._values())
        self._known = Known(start.prompt, values)
        self._idle = self._judge(Answer(InMemory(start.files), reply="Done"))
        if not (may_pass_idle or any(judgement.findings for judgement in self._idle)):
            raise PassesIdle(
                "An agent that only answers 'Done' would pass. Add a check of what it has to make "
                "or, if it should decline, a Reply that states the reason."
            )

    def grade(self, answer: Answer) -> Verdict:
        judgements = self._judge(answer)
        pairs = list(zip(self._idle, judgements, strict=True))
        gains = [
            max(0.0, (now.score - idle.score) / (1 - idle.score))
            for idle, now in pairs
            if idle.findings
        ]
        harmed = any(now.findings for idle, now in pairs if not idle.findings)
        score = (sum(gains) / len(gains) if gains else 1) / (2 if harmed else 1)
        failed = any(judgement.findings for judgement in judgements)
        names = [*(check._name for check in self.checks), collateral.NAME]
        return Verdict(
            min(round(score, 4), 0.9999 if failed else 1.0),
            tuple(zip(names, judgements, strict=True)),
        )

    def _judge(self, answer: Answer) -> list[Judgement]:
        evidence = Evidence(self.start, self._known, answer)
        evidence._file_checks = [check for check in self.checks if isinstance(check, FileCheck)]
        return [*Each._judge_all(self.checks, evidence), collateral.judge_collateral(evidence)]


def as_checks(given: object) -> list[Check]:
    """What a task's `expect` returned."""
    if not isinstance(given, list | tuple) or not given:
        raise TaskError("expect(scene) must return a list of at least one check.")
    return [_as_check(check) for check in given]


def _as_check(given: object) -> Check:
    if isinstance(given, Check):
        return given
    if callable(given) and not isinstance(given, type):
        return Function(given)
    raise TaskError(f"expect(scene) returned {given!r}, which is neither a check nor a function.")
