"""Which episodes are on offer, and the task specs that stand for them."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from cowork_servers._kit import not_found
from pytest_cowork._errors import SetupError
from pytest_cowork._task import Plan, Task

FIRST_TRAIN_VARIANT = 1000
"""`--cowork-variants` goes up to 1,000, so it never reaches a variant that was trained on."""
MAX_SPECS = 100_000


class BadSpec(Exception):
    """The message is for the client."""


class _Spec(BaseModel, extra="forbid", strict=True):
    task: str
    lang: str
    variant: int


def _has(task: Task, variant: int) -> bool:
    return task.checkout is None or variant == 0


class Splits:
    def __init__(self, languages: Mapping[Task, Sequence[str]], train: int, test: int) -> None:
        self._tasks = {(task.name, lang): task for task in languages for lang in languages[task]}
        if not (own := sum(task.checkout is None for task in self._tasks.values())):
            train, test = 0, 1
        if (size := own * max(train, test)) > MAX_SPECS:
            raise SetupError(
                f"A split would hold {size:,} specs, and the limit is {MAX_SPECS:,}. "
                "Ask for fewer variants or tasks."
            )
        variants = {
            "train": range(FIRST_TRAIN_VARIANT, FIRST_TRAIN_VARIANT + train),
            "test": range(test),
        }
        self._variants = {split: numbers for split, numbers in variants.items() if numbers}
        self.specs: Mapping[str, Sequence[Mapping[str, Any]]] = {
            split: [
                {"task": t, "lang": lang, "variant": n}
                for n in numbers
                for (t, lang), task in self._tasks.items()
                if _has(task, n)
            ]
            for split, numbers in self._variants.items()
        }
        """Variant by variant, so that the start of a split already covers every task."""

    def __str__(self) -> str:
        return "; ".join(
            f"{split} has variants {numbers[0]} to {numbers[-1]}"
            for split, numbers in self._variants.items()
        )

    def spec(self, split: str, index: int) -> Mapping[str, Any]:
        if split not in self.specs:
            raise BadSpec(not_found("split", split, self.specs))
        if not 0 <= index < (size := len(self.specs[split])):
            raise BadSpec(f"The indices of {split} run from 0 to {size - 1}.")
        return self.specs[split][index]

    def plan(self, given: Mapping[str, Any]) -> Plan:
        """The name is only ever looked up among the tasks on offer, so it can be no path."""
        try:
            spec = _Spec.model_validate(given)
        except ValidationError:
            raise BadSpec(
                'A task spec holds "task" and "lang", which are text, "variant", which is a whole '
                "number, and nothing else. Take one from a split."
            ) from None
        if not (languages := [lang for name, lang in self._tasks if name == spec.task]):
            names = dict.fromkeys(name for name, _ in self._tasks)
            raise BadSpec(not_found("task", spec.task, names))
        if (task := self._tasks.get((spec.task, spec.lang))) is None:
            raise BadSpec(not_found("language", spec.lang, languages))
        if not _has(task, spec.variant):
            raise BadSpec("An upstream task has only the variant 0, which is in the test split.")
        if not any(spec.variant in numbers for numbers in self._variants.values()):
            raise BadSpec(f"That variant is in no split: {self}.")
        return Plan(task, spec.lang, spec.variant)
