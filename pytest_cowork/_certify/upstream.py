"""What can be known of an upstream task's evaluator without a solution. This runs in a worker."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from pytest_cowork._certify.alteration import Edit, spread
from pytest_cowork._certify.files import content_edits
from pytest_cowork._episode import Ending
from pytest_cowork._errors import Fault, TaskError
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._jobs import Assignment
from pytest_cowork._prompts import Prompts
from pytest_cowork._task import files_below
from pytest_cowork._upstream.copying import copy_into
from pytest_cowork._upstream.run import UpstreamRun

_TRUTH = "groundtruth_workspace"


@dataclass
class Audit:
    """A line of `--json`. None stands for what was not tried."""

    passes_idle: bool | None = None
    passes_ground_truth: bool | None = None
    damaged: int = 0
    damaged_passing: list[dict[str, str]] = field(default_factory=list)
    unaltered: list[str] = field(default_factory=list)
    """The files that could not be read as what their names say, each with the reason."""
    stopped: str | None = None
    """`no_dump`, `no_ground_truth` or `error`."""
    message: str = ""


def audit(assignment: Assignment) -> dict[str, Any]:
    """The argument is the most damaged copies to try."""
    run = _Probe(assignment)
    record, found = run.record(), run.found
    if record.status in ("skipped", "error"):
        found.stopped = "no_dump" if record.stop_reason == "no_dump" else "error"
        found.message = record.message
    return asdict(found)


class _Probe(UpstreamRun):
    """An episode with no agent, whose evaluator is asked again and again."""

    def __init__(self, job: Assignment) -> None:
        super().__init__(job.plan, job.parts, job.settings, job.hooks)
        self.found = Audit()
        self._most, self._folder = int(job.argument), job.parts.workspace

    def _let_agent_work(self, prompts: Prompts) -> Ending:
        return Ending("done")

    def _grade(self, ending: Ending) -> Verdict:
        idle = self._upstream.evaluate()
        self.found.passes_idle = idle.passed
        truth = self._plan.task.path / _TRUTH
        names = [path.relative_to(truth).as_posix() for path in files_below(truth)]
        if not names:
            self.found.stopped, self.found.message = "no_ground_truth", f"No file is in {_TRUTH}/."
            return idle
        given = {name: _read(self._folder / name) for name in names}
        if left_out := copy_into(truth, self._folder):
            raise TaskError(
                f"{_TRUTH}/{left_out[0]} cannot be copied to the workspace. It must be an ordinary "
                "file within the limits of what an evaluator sees."
            )
        self.found.passes_ground_truth = self._passes("the ground truth")
        # Where the whole files fail, damaged ones would too, for no merit of the evaluator's.
        if self.found.passes_ground_truth and self._most:
            self._damage({n: old for n, old in given.items() if old != _read(self._folder / n)})
        return idle

    def _damage(self, given: dict[str, bytes | None]) -> None:
        """`given` has each file that the ground truth adds or changes, as it was before."""
        needed = [
            name
            for name in [*given][: self._most]
            if not self._survives(name, given[name], name, self._undone(name, given[name]))
        ]
        room = self._most - self.found.damaged
        edits = {name: self._edits(name, given[name]) for name in needed if room}
        for name, edit in _fair_shares(edits, room):
            self._survives(name, edit.data, edit.place, edit.what)
        rejected = self.found.damaged - len(self.found.damaged_passing)
        if rejected and not self._passes("the ground truth again"):
            raise Fault(
                "grader",
                "The ground truth passed at first and fails now, so the damaged copies may have "
                "failed for another reason than their damage.",
            )

    def _undone(self, name: str, original: bytes | None) -> str:
        what = "the file removed" if original is None else "left as it was"
        named = PurePosixPath(name).name.casefold() in self._upstream.prompts.task.casefold()
        return what if named else f"{what} (the prompt does not name it)"

    def _edits(self, name: str, original: bytes | None) -> list[Edit]:
        data = (self._folder / name).read_bytes()
        edits = [Edit(name, "the file emptied", b"")]
        try:
            for edit in content_edits(name, data, original, (), self._upstream.launched):
                if edit.content and not edit.harmless:
                    edits.append(edit)
        except Exception as error:  # noqa: BLE001 - each format's library has errors of its own.
            self.found.unaltered.append(f"{name}: {error}")
        return [edit for edit in edits if edit.data != data]

    def _survives(self, name: str, content: bytes | None, place: str, what: str) -> bool:
        path = self._folder / name
        whole = path.read_bytes()
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content)
        passed = self._passes(f"{place}: {what}")
        path.write_bytes(whole)
        self.found.damaged += 1
        if passed:
            self.found.damaged_passing.append({"place": place, "what": what})
        return passed

    def _passes(self, what: str) -> bool:
        if changes := self._changes():
            raise Fault(
                "grader",
                f"The evaluator changed {changes[0].table}, so it cannot be asked a second time.",
            )
        try:
            return self._upstream.evaluate().passed
        except Fault as fault:
            raise Fault(fault.stop_reason, f"With {what}: {fault}") from fault


def _fair_shares(edits: dict[str, list[Edit]], room: int) -> Iterator[tuple[str, Edit]]:
    """As many of each file's, evenly apart. What a file leaves of its share goes to the others."""
    names = sorted(edits, key=lambda name: len(edits[name]))
    for done, name in enumerate(names):
        for at in spread(len(edits[name]), room // (len(names) - done)):
            room -= 1
            yield name, edits[name][at]


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
