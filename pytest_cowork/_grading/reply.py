"""The check of the agent's final reply."""

from collections.abc import Iterable

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.check import SingleCheck
from pytest_cowork._grading.evidence import Evidence
from pytest_cowork._grading.findings import Judgement
from pytest_cowork._grading.prose import Facts, States
from pytest_cowork._grading.values import Value


class Reply(SingleCheck):
    """The agent's last message states these facts."""

    _name = "Reply"

    def __init__(self, *, states: States, never: Iterable[Value] = ()) -> None:
        self._facts = Facts(states, never)
        if not self._facts:
            raise TaskError("Reply would pass any answer. Give `states`: a result, or the reason.")

    def _values(self) -> list[Value]:
        return self._facts.values()

    def _names(self) -> list[str]:
        return list(self._facts.labelled)

    def _judge(self, evidence: Evidence) -> Judgement:
        return Judgement.of(evidence._weigh(self._facts, evidence.reply))
