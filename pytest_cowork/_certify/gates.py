"""The gates that one episode of a task is put through. These run in pytest's workers."""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from cowork_db import Change
from cowork_servers import LOCAL
from pytest_cowork._agents.builtin import naive
from pytest_cowork._certify import controls, fairness
from pytest_cowork._certify.alteration import Alteration, stored
from pytest_cowork._certify.files import file_alterations
from pytest_cowork._certify.forms import form_alterations
from pytest_cowork._certify.mail import belonging, mail_alterations
from pytest_cowork._certify.online_sheets import spreadsheet_alterations
from pytest_cowork._certify.pages import page_alterations
from pytest_cowork._certify.posts import post_alterations
from pytest_cowork._certify.rows import row_alterations, settled
from pytest_cowork._certify.rulings import rulings
from pytest_cowork._certify.texts import damaged_texts, equivalent_texts
from pytest_cowork._colleagues.attribution import split
from pytest_cowork._errors import trace
from pytest_cowork._grading.answer import Answer, InMemory, OnDisk
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._grading.key import PassesIdle
from pytest_cowork._grading.mail import sent_mail
from pytest_cowork._jobs import Assignment
from pytest_cowork._results.answers import saved_answer
from pytest_cowork._results.folder import unpack_folder
from pytest_cowork._runner import new_run
from pytest_cowork._toolbox import DESKTOP


@dataclass
class Report:
    faults: list[tuple[str, str]] = field(default_factory=list)
    """Each is a gate and what it found."""
    skipped: str = ""
    """What has to be installed before the episode can be tried."""
    damaged: int = 0
    equivalent: int = 0
    exempt: list[str] = field(default_factory=list)
    """For each thing that an `ungraded` pattern excused, that pattern."""
    servers: list[str] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)
    register: dict[str, float] = field(default_factory=dict)
    """Figures of the key, if it is a register of the firm."""
    pair: str = ""
    """What this variant must share with its twin, if it has one."""
    oracle_seconds: float = 0.0
    seconds: float = 0.0


def examine(assignment: Assignment) -> dict[str, Any]:
    """Play the solution, save it in the folder that is the argument, and try the gates."""
    trial = _Trial(assignment)
    if trial.record.folder:
        unpack_folder(trial.record.folder, Path(assignment.argument) / trial.record.directory)
    if trial.solved():
        trial.together()
        trial.idle()
        trial.alterations()
        trial.fairness()
        trial.rulings()
        trial.register()
    return trial.finished()


def repeat(assignment: Assignment) -> dict[str, Any]:
    """Play the solution again, and grade the other variants' saved answers on this one's key."""
    trial = _Trial(assignment)
    if trial.run.stage and trial.record.status == "passed":
        for folder in (Path(assignment.argument) / trial.record.directory).parent.iterdir():
            lang, variant, _ = folder.name.split("-")
            if lang == trial.record.lang and variant != f"v{trial.record.variant}":
                trial.foreign(saved_answer(folder), variant)
    return trial.finished()


def tempt(assignment: Assignment) -> dict[str, Any]:
    """Play the task's tempting wrong approach, which must do the work and fail."""
    return {"faults": _naive_faults(assignment)}


def _naive_faults(assignment: Assignment) -> list[str]:
    parts = replace(assignment.parts, agent=naive)
    run = new_run(assignment.plan, parts, assignment.settings.for_certifying(), assignment.hooks)
    record = run.record()
    events = run.episode._events if run.episode else []
    if record.status == "skipped":
        return []
    if record.score is None or record.stop_reason != "done":
        return [record.message or f"it ended with {record.stop_reason}"]
    if failed := [f"{e['server']}.{e['tool']}" for e in events if e.get("is_error")]:
        return [f"it may fail only because {failed[0]} did. Mend that call."]
    if record.status == "passed":
        return ["it passes. Plant a case that it gets wrong, in every variant."]
    if assignment.plan.task.harm:
        return list(controls.careless_faults(run))
    return [] if record.score else ["it scores 0, like doing nothing. Make it a real attempt."]


class _Trial:
    def __init__(self, assignment: Assignment) -> None:
        self._began = time.perf_counter()
        self._task, self._database = assignment.plan.task, assignment.parts.database
        settings = assignment.settings.for_certifying()
        self.run = new_run(assignment.plan, assignment.parts, settings, assignment.hooks)
        self.record = self.run.record()
        events = self.run.episode._events if self.run.episode else []
        own = [event for event in events if event["actor"] == "agent"]
        self._calls = [
            event for event in own if event["type"] == "tool_call" and "content" in event
        ]
        self._by_hand = [name for event in own for name in event.get("files", ())]
        self._report = Report(oracle_seconds=time.perf_counter() - self._began)
        self._report.servers = sorted({call["server"] for call in self._calls} - {LOCAL})
        self._report.digests["verdict"] = f"{self.record.status} {self.record.score}"
        if stage := self.run.stage:
            self._stage, self._key = stage, self.run.key or stage.key
            expected = [(c._name, [*c._names()], [*c._values()]) for c in self._key.checks]
            self._report.digests["scene"] = stage.digest()
            self._report.digests["key"] = hashlib.sha256(repr(expected).encode()).hexdigest()
            self._report.digests["world"] = repr(sorted(self.record.world.items()))
        if start := controls.start_of(self.run):
            self._report.digests["start"] = start
        # Pixels and the files that office programs save differ from run to run.
        if start and self.run.episode and DESKTOP not in self._task.servers:
            log = self.run.episode._files["events.jsonl"]
            self._report.digests["event log"] = hashlib.sha256(log).hexdigest()

    def finished(self) -> dict[str, Any]:
        self._report.seconds = time.perf_counter() - self._began
        return asdict(self._report)

    def solved(self) -> bool:
        record, fault = self.record, self.run.fault
        for call in (call for call in self._calls if call["is_error"]):
            name, said = f"{call['server']}.{call['tool']}", call["content"][0].get("text", "")
            if not self._excused(f"errors/{name}"):
                self._fault("solution", f"{name}({call['arguments']}) failed: {said}"[:500])
        if self._by_hand:
            self._fault("solution", f"it changed {', '.join(self._by_hand)} without a tool")
        if record.status == "skipped":
            self._report.skipped = record.message
        elif fault and isinstance(fault.__cause__, PassesIdle):
            self._fault("idle", str(fault))
        elif record.status != "passed" or record.stop_reason != "done":
            self._fault("solution", record.message)
        return record.status == "passed"

    def together(self) -> None:
        if self.record.shared:
            for fault in controls.careful_faults(self.run):
                self._fault("controls", f"the solution among its colleagues: {fault}")

    def idle(self) -> None:
        """The key has tried "Done" itself. These are the other ways to do nothing."""
        for what, reply in {
            "no reply": None,
            "the prompt as the reply": self._stage.prompts.task,
        }.items():
            verdict = self._key.grade(Answer(InMemory(self._key.start.files), reply=reply))
            if verdict.passed or verdict.score:
                self._fault("idle", f"doing nothing, with {what}, scores {verdict.score:g}")

    def alterations(self) -> None:
        for each in self._alterations():
            verdict = self._grade(each)
            if verdict is None:
                continue
            if each.harmless:
                self._report.equivalent += 1
                if not verdict.passed:
                    why = verdict.explain().partition("\n")[2]
                    self._fault("equivalent", f"{each.place}: {each.what}, and it fails\n{why}")
            elif not verdict.passed:
                self._report.damaged += 1
            elif not self._excused(each.place):
                self._report.damaged += 1
                self._fault("damage", f"{each.place}: {each.what}, and it still passes")

    def _alterations(self) -> Iterator[Alteration]:
        files = InMemory.copy_of(OnDisk(self._stage.files))
        assert self.run.answer is not None
        answer = settled(Answer(files, self._without_questions(self.run.answer), self.run.reply))
        attached = self._database.query("SELECT content FROM email.attachments")
        mine = {
            (c.after or {}).get("content") for c in answer.log if c.table == "email.attachments"
        }
        downloads = {r["content"] for r in attached if stored(r["content"] or b"") not in mine}
        # Were this to fail, every damaged answer would too, for no merit of the checks.
        yield Alteration("answer", "nothing altered", answer, harmless=True)
        yield from file_alterations(answer, self._key, downloads)
        yield from spreadsheet_alterations(answer, self._key, self._database)
        yield from form_alterations(answer, self._key, self._database)
        yield from mail_alterations(answer, self._key.start.owner)
        yield from post_alterations(answer, self._database)
        yield from page_alterations(answer, self._key, self._database)
        yield from row_alterations(answer, self._database)
        for what, text in damaged_texts(answer.reply or ""):
            yield Alteration("reply", what, replace(answer, reply=text))
        for what, text in equivalent_texts(answer.reply or "", greeting=True):
            yield Alteration("reply", what, replace(answer, reply=text), harmless=True)

    def _without_questions(self, answer: Answer) -> list[Change]:
        """A mail to colleagues is free, unless a check wants it."""
        log, colleagues = list(answer.log), self._key.start.colleagues
        for mail in (each for each in sent_mail(log) if each.is_among(colleagues)):
            rest = [change for change in log if change not in belonging(log, mail.row["id"])]
            if self._key.grade(replace(answer, log=rest)).passed:
                log = rest
        return log

    def _grade(self, each: Alteration) -> Verdict | None:
        try:
            return self._key.grade(each.answer)
        except Exception as error:  # noqa: BLE001 - an agent that answered so would not be graded.
            gate = "equivalent" if each.harmless else "damage"
            self._fault(gate, f"{each.place}: {each.what}, and the grader breaks\n{trace(error)}")
            return None

    def fairness(self) -> None:
        given = fairness.given_texts(self._key, self._stage.planted)
        for check, name in fairness.unnamed(self._key, given, self._calls):
            self._fault("named", f"{check._name} needs {name!r}, which the agent is never told")
        for check, where in fairness.given_away(self._key, given):
            if not self._excused(f"given/{check._name}"):
                self._fault("leak", f"{where} holds the answer to {check._name}")

    def rulings(self) -> None:
        for ruling in rulings(self._task):
            name = f"rulings/{ruling.folder.name}"
            if (ruling.lang, ruling.variant) != (self.record.lang, self.record.variant):
                continue
            if ruling.scene_digest != self._stage.digest():
                self._fault("rulings", f"{name} answers another prompt or other data. Rule again.")
            elif self._stage.grade_saved(ruling.folder).passed != ruling.passes:
                must = "pass" if ruling.passes else "fail"
                self._fault("rulings", f"{name} must {must}: {ruling.reason}")

    def register(self) -> None:
        expect = self._task.world and self._task.function("evaluation", "expect")
        if expect and "register" in expect.__globals__:
            from pytest_cowork._firm.gates import Scrutiny

            scrutiny = Scrutiny(self._stage, self._calls)
            self._report.faults += scrutiny.faults()
            self._report.register, self._report.pair = scrutiny.counts(), scrutiny.pair()

    def foreign(self, answer: Answer, variant: str) -> None:
        """Only its work is carried over. Its input files would fail it for the wrong reason."""
        answer = replace(answer, log=split(answer.log)[1])
        files = InMemory(self._key.start.files)
        own = InMemory.copy_of(OnDisk(self._stage.files))
        for name in answer.files.names():
            if name not in files or own.get(name) != files[name]:
                files[name] = answer.files.read(name)
        for name in files.keys() - own.keys() - {*answer.files.names()}:
            del files[name]
        if self._key.grade(replace(answer, files=files)).passed:
            self._fault("variants", f"the answer of {variant} passes here too")

    def _excused(self, place: str) -> bool:
        for pattern in self._task.ungraded:
            if fnmatchcase(place, pattern) or fnmatchcase(place, f"{pattern}/*"):
                self._report.exempt.append(pattern)
                return True
        return False

    def _fault(self, gate: str, message: str) -> None:
        self._report.faults.append((gate, message))
