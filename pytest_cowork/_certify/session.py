"""Certifying tasks: the passes over their episodes, and the gates that look across them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median_low

from cowork_db import Scratch
from pytest_cowork._certify import controls, gates
from pytest_cowork._certify.gates import Report
from pytest_cowork._certify.likeness import twins
from pytest_cowork._certify.rulings import rulings
from pytest_cowork._jobs import Crew, Failure
from pytest_cowork._settings import LANGUAGES
from pytest_cowork._task import Plan, Task

VARIANTS = 3


@dataclass
class Outcome:
    task: Task
    faults: list[tuple[str, str, str]] = field(default_factory=list)
    """Each is a gate, the episode if it is about one, and what was found."""
    reports: dict[Plan, Report] = field(default_factory=dict)
    shortcuts: dict[str, float] = field(default_factory=dict)
    """The most that each scores on any variant."""

    @property
    def skipped(self) -> str:
        return max((report.skipped for report in self.reports.values()), default="")

    def counts(self) -> dict[str, int]:
        reports = self.reports.values()
        return {
            "episodes": len(reports),
            "damaged": sum(report.damaged for report in reports),
            "equivalent": sum(report.equivalent for report in reports),
            "exempt": sum(len(report.exempt) for report in reports),
        }

    def findings(self) -> dict[str, Mapping[str, float]]:
        """What its certificate records."""
        if not self.shortcuts:
            return {"counts": self.counts()}
        figures = [report.register for report in self.reports.values()]
        register = {name: median_low(each[name] for each in figures) for name in figures[0]}
        shortcuts = dict(sorted(self.shortcuts.items()))
        return {"counts": self.counts(), "register": register, "shortcuts": shortcuts}


def plans_of(task: Task) -> list[Plan]:
    """Three variants in each language that it has, and any that a ruling is about."""
    written = [lang for lang in LANGUAGES if task.document("task", lang).is_file()]
    usual = [Plan(task, lang, variant) for lang in written for variant in range(VARIANTS)]
    ruled = [Plan(task, r.lang, r.variant) for r in rulings(task) if r.lang in written]
    return list(dict.fromkeys(usual + ruled))


def certify(
    tasks: Sequence[Task], others: Sequence[Task], crew: Crew, step: Callable[[str], None]
) -> list[Outcome]:
    """`step` is called twice for each episode, with its task's name."""
    outcomes = {task: Outcome(task) for task in tasks}
    plans = [plan for task in tasks for plan in plans_of(task)]
    with Scratch() as scratch:
        (folder := scratch.path / "answers").mkdir()
        answers = str(folder)
        # Two hash seeds and zones, so that an order or a date that depends on either shows.
        for plan, result in crew.run(gates.examine, answers, plans, PYTHONHASHSEED="1", TZ="UTC"):
            _note(outcomes[plan.task], plan, result, first=True)
            step(plan.task.name)
        # One that gave no report has failed already, and there is nothing to compare it with.
        for plan in [each for each in plans if each not in outcomes[each.task].reports]:
            plans.remove(plan)
            step(plan.task.name)
        elsewhere = {"PYTHONHASHSEED": "2", "TZ": "Pacific/Kiritimati"}
        for plan, result in crew.run(gates.repeat, answers, plans, **elsewhere):
            _note(outcomes[plan.task], plan, result, first=False)
            step(plan.task.name)
    for plan, result in crew.run(gates.tempt, "", [p for p in plans if p.task.has_naive]):
        faults = [result.message] if isinstance(result, Failure) else result["faults"]
        outcomes[plan.task].faults += [("naive", _label(plan), fault) for fault in faults]
    _try_controls(outcomes, crew)
    _try_shortcuts(outcomes, crew)
    for outcome in (each for each in outcomes.values() if not each.skipped):
        if all(gate not in ("solution", "idle") for gate, _, _ in outcome.faults):
            outcome.faults += [(gate, "", message) for gate, message in _declarations(outcome)]
    for outcome in outcomes.values():
        outcome.faults += [("rulings", "", fault) for fault in _untried_rulings(outcome.task)]
    for task, message in twins(tasks, others):
        outcomes[task].faults.append(("distinct", "", message))
    return list(outcomes.values())


def _untried_rulings(task: Task) -> Iterator[str]:
    tried = {plan.lang for plan in plans_of(task)}
    for ruling in (each for each in rulings(task) if each.lang not in tried):
        where = f"rulings/{ruling.folder.name}"
        yield f"{where} is in {ruling.lang!r}, and the task has no such prompt. Remove the ruling."


def _try_controls(outcomes: Mapping[Task, Outcome], crew: Crew) -> None:
    """On the first variant of each language, if the task pins harm and its solution works."""
    ready = [each for each in outcomes.values() if each.task.harm and not each.faults]
    firsts = [plan for each in ready for plan in each.reports if plan.variant == 0]
    plans = [each for plan in firsts for each in controls.control_plans(plan)]
    for plan, result in crew.run(controls.control, "", plans):
        outcome = outcomes[plan.task]
        if isinstance(result, Failure):
            result = {"faults": [result.message], "start": None}
        if result["start"] not in (
            None,
            outcome.reports[replace(plan, trial=0)].digests.get("start"),
        ):
            result["faults"].append("an episode does not start as the first did")
        outcome.faults += [("controls", _label(plan), fault) for fault in result["faults"]]


def _try_shortcuts(outcomes: Mapping[Task, Outcome], crew: Crew) -> None:
    """On each variant of a register. Its facts are the same in both languages, which take turns."""
    sound = (each for each in outcomes.values() if not each.faults)
    if not (ready := [each for each in sound if any(r.register for r in each.reports.values())]):
        return
    from pytest_cowork._firm import attempts

    plans: list[Plan] = []
    for outcome in ready:
        for variant in range(VARIANTS):
            own = sorted((p for p in outcome.reports if p.variant == variant), key=_label)
            plans += attempts.plans_for(own[variant % len(own)])
        outcome.faults += [("twins", "", fault) for fault in _twin_faults(outcome)]
    for plan, result in crew.run(attempts.attempt, "", plans):
        outcome = outcomes[plan.task]
        if isinstance(result, Failure):
            result = {"faults": [result.message]}
        else:
            best = outcome.shortcuts.get(result["name"], 0)
            outcome.shortcuts[result["name"]] = max(best, result["score"])
        outcome.faults += [("shortcuts", _label(plan), fault) for fault in result["faults"]]


def _twin_faults(outcome: Outcome) -> Iterator[str]:
    """That neither passes with the other's answer is the gate `variants`."""
    for plan, report in outcome.reports.items():
        if plan.variant == 0 and report.pair != outcome.reports[replace(plan, variant=1)].pair:
            yield "variants 0 and 1 differ in more than one decision. Draw only inside draw()."
        if bool(report.pair) != ("twins" in plan.task.tags):
            yield 'the tag "twins" and draw(twins=...) go together'


def _label(plan: Plan) -> str:
    return f"{plan.lang}-v{plan.variant}"


def _note(outcome: Outcome, plan: Plan, result: dict[str, object] | Failure, first: bool) -> None:
    label = _label(plan)
    if isinstance(result, Failure):
        outcome.faults.append(("solution", label, result.message))
        return
    report = Report(**result)  # type: ignore[arg-type]
    outcome.faults += [(gate, label, message) for gate, message in report.faults]
    if first:
        outcome.reports[plan] = report
    else:
        earlier = outcome.reports[plan]
        earlier.seconds += report.seconds
        # The quicker of the two, since a worker's first episode also loads the servers.
        earlier.oracle_seconds = min(earlier.oracle_seconds, report.oracle_seconds)
        names = earlier.digests | report.digests
        if differing := [n for n in names if earlier.digests.get(n) != report.digests.get(n)]:
            message = (
                f"a second run has another {' and '.join(differing)}. Draw only from scene.random, "
                "read no clock, and order every query and set."
            )
            outcome.faults.append(("repeatable", label, message))


def _declarations(outcome: Outcome) -> Iterator[tuple[str, str]]:
    """What task_config.json declares must be true of the task as a whole."""
    task, reports = outcome.task, outcome.reports.values()
    used = {server for report in reports for server in report.servers}
    for server in dict.fromkeys([*task.servers, *task.distractors]):
        if server not in task.servers:
            yield "servers", f"the distractor {server} is not in needed_mcp_servers"
        elif server in used and server in task.distractors:
            yield "servers", f"{server} is declared a distractor, but the solution uses it"
        elif server not in used and server not in task.distractors:
            yield (
                "servers",
                f'the solution never uses {server}. Remove it, or add it to "distractors".',
            )
    excused = {pattern for report in reports for pattern in report.exempt}
    for pattern in task.ungraded:
        if pattern not in excused:
            yield "damage", f'{pattern!r} in "ungraded" excuses nothing. Remove it.'
