"""`scene.firm`: the firm of one episode, with what its task has added."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from cowork_servers._kit import not_found
from cowork_world._firm import events as e
from cowork_world._firm.acts import KINDS, Said
from cowork_world._firm.language.cases import CASES
from cowork_world._firm.language.grammar import Slot
from cowork_world._firm.products import chat
from pytest_cowork._colleagues.cast import Colleague
from pytest_cowork._errors import TaskError
from pytest_cowork._firm.facts import Firm, archive_of
from pytest_cowork._firm.plots import TWINS, UNWRITTEN, Plot, Unfit
from pytest_cowork._firm.register import Register
from pytest_cowork._firm.standards import shortfalls
from pytest_cowork._task import Plan

if TYPE_CHECKING:
    from pytest_cowork._scene import Scene

ATTEMPTS = 2000

_ACCEPTED: dict[tuple[str, str, str, int], int] = {}
"""By a task's name, digest, language and variant, the attempt that met the standards."""


class Setting(Firm):
    def __init__(self, scene: "Scene", plan: Plan) -> None:
        if not plan.task.world:
            raise TaskError('Only a task with "world" in its task_config.json has scene.firm.')
        super().__init__(archive_of(plan.task.recorded, plan.lang))
        self._scene, self._task = scene, plan.task
        self._planted: list[Said] = []
        self._twins: tuple[Said, ...] = ()

    def draw(
        self,
        choose: Callable[[Random], Mapping[str, Any]],
        *,
        unwritten: str | None = None,
        twins: str | None = None,
    ) -> None:
        """Try `choose` until its values give a register worth setting. They join `scene.values`.

        `unwritten` is what some colleagues have settled by word of mouth. With `twins`, variants
        0 and 1, 2 and 3 and so on differ only in who made one decision of that kind.
        """
        for name, given, known in ("unwritten", unwritten, UNWRITTEN), ("twins", twins, TWINS):
            if given is not None and given not in known:
                raise TaskError(f"draw({name}=...): {not_found('kind', given, [*known])}")
        variant = self._scene.variant
        seed = f"{self._task.name} {variant // 2 if twins else variant}"
        key = self._task.name, self._task.digest(), self._scene.lang, variant
        register, reasons = Register.of(self._task, {}), Counter[str]()
        for attempt in range(_ACCEPTED.get(key, 0), ATTEMPTS):
            random = Random(f"{seed} {attempt}")
            values = {**self._scene.values, **choose(random)}
            plot = Plot(replace(register, values=values), Firm(self._archive), random)
            try:
                _complete(plot, unwritten, twins)
            except Unfit as reason:
                reasons[str(reason)] += 1
                continue
            _ACCEPTED[key] = attempt
            self._scene.values.update(values)
            return self._plant(plot)
        why = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common(3))
        raise TaskError(f"None of {ATTEMPTS:,} draws is worth setting. Most often: {why}.")

    def colleagues(self) -> list[Colleague]:
        """Those who know what the record does not show. A mail to anyone else is collateral."""
        known: dict[str, dict[str, str]] = {}
        seat = self._archive.seat
        for said in (each for each in self._planted if each.product == "aside"):
            spell, about = seat.writer.names.spell, KINDS[said.act.kind].about or ""
            topics = [spell(Slot(about, case), said.act.item) for case in CASES]
            preface = seat.phrase("recalling", by=said.by, day=spell(Slot("date", "nom"), said.day))
            answer = f"{preface}\n{self._sentence(said)}"
            known.setdefault(said.by, {}).update(
                dict.fromkeys([*topics, said.act.item or ""], answer)
            )
        return [Colleague(vars(self.people[who]), answers=known[who]) for who in known]

    def _plant(self, plot: Plot) -> None:
        self._twins = plot.twins
        own = [plot.twins[self._scene.variant % 2]] if plot.twins else []
        self._planted = [*plot.said, *own]
        self._changed, self._ledgers = (plot.after(*own) if own else plot.firm)._changed, {}
        posted = (said for said in self._planted if said.product == "chat")
        rows = [chat.message_row(self._archive.seat, *_as_chat(said)) for said in posted]
        self._scene.insert("slack.messages", sorted(rows, key=lambda row: str(row["ts"])))

    def _sentence(self, said: Said) -> str:
        events = self._archive.world.events
        event = events[said.seq] if said.seq < len(events) else _as_chat(said)[0]
        return self._archive.seat.writer.message(event)[said.place][0]


def _as_chat(said: Said) -> tuple[e.Event, e.Chat]:
    message = e.Chat(said.venue, (said.act,))
    return e.Event(said.seq, said.at, said.by, message), message


def _complete(plot: Plot, unwritten: str | None, twins: str | None) -> None:
    def require_standards(firm: Firm) -> None:
        for _, shortfall in shortfalls(plot.register, firm):
            raise Unfit(shortfall)

    require_standards(plot.firm)
    if unwritten:
        plot.leave_unwritten(UNWRITTEN[unwritten])
        require_standards(plot.firm)
    if twins:
        plot.fork(TWINS[twins])
        for each in plot.twins:
            require_standards(plot.after(each))
