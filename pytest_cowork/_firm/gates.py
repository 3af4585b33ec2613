"""The further gates of a task whose key is a register of the firm."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from cowork_world._firm.acts import HINTS, KINDS, Said
from pytest_cowork._certify.fairness import result_text
from pytest_cowork._firm.facts import Strand
from pytest_cowork._firm.register import Register
from pytest_cowork._firm.setting import Setting
from pytest_cowork._firm.standards import shortfalls
from pytest_cowork._grading.text import squash
from pytest_cowork._stage import Stage

_PRODUCTS = {"chat", "mail", "meetings"}
_CAUTIOUS = ("request", "offer")
"""Decoys until they are answered."""


class Scrutiny:
    """Of an episode that the solution has passed."""

    def __init__(self, stage: Stage, calls: Sequence[Mapping[str, Any]]) -> None:
        self._stage, self._calls = stage, calls
        self._firm: Setting = stage.scene.firm
        self._register = Register.of(stage.plan.task, stage.scene.values)
        self._right = self._register.marks(self._firm)
        self._decisive: list[Said] = []
        self._depth = dict.fromkeys(self._right, 0)
        for strand in self._firm._strands():
            self._leave_each_out(strand)

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from shortfalls(self._register, self._firm)
        for row in (row for row, depth in self._depth.items() if not depth):
            yield "decisive", f"nothing that was said decides the row {row}"
        if unused := _PRODUCTS - {said.product for said in self._decisive}:
            yield "decisive", f"nothing in {' or '.join(sorted(unused))} decides a row"
        for change in _undone, _doubled:
            if self._register.marks(self._firm._retold(change)) != self._right:
                yield "decisive", "the register changes with statements that settle nothing"
        yield from (("reach", fault) for fault in self._unreached())

    def counts(self) -> dict[str, float]:
        return {
            "rows": len(self._right),
            "statements": sum(len(self._firm._said(strand)) for strand in self._firm._strands()),
            "decisive": len(self._decisive),
            "decisive a row": median(self._depth.values() or [0]),
            "tool calls": len(self._calls),
        }

    def pair(self) -> str:
        """All that a twin must share with the other. Empty if this is none."""
        if not self._firm._twins:
            return ""
        shared = [said for said in self._firm._planted if said not in self._firm._twins]
        prompt = self._stage.key.start.prompt.replace(str(self._stage.files.root), "")
        return repr([prompt, shared, self._firm._twins])

    def _leave_each_out(self, strand: Strand) -> None:
        history = self._firm._said(strand)
        for at, said in enumerate(history):
            if KINDS[said.act.kind].book:
                rest = self._firm._with(strand, [*history[:at], *history[at + 1 :]])
                found = self._register.marks(rest)
                self._decisive += [said] if found != self._right else []
                for row in self._right - found:
                    self._depth[row] += 1

    def _unreached(self) -> Iterator[str]:
        read = squash("\n".join(result_text(call["content"]) for call in self._calls))
        notes = [said for said in self._firm._planted if said.act.kind in HINTS.values()]
        for said in (*self._decisive, *notes):
            if squash(sentence := self._firm._sentence(said)) not in read:
                where = f"{said.product} of {said.venue}, {said.day}"
                yield f"no tool showed the solution this, which decides a row: {sentence} ({where})"


def _is_decoy(said: Said) -> bool:
    return bool(KINDS[said.act.kind].like) and said.act.kind not in _CAUTIOUS


def _undone(history: Sequence[Said]) -> Iterator[Said]:
    return (said for said in history if not _is_decoy(said))


def _doubled(history: Sequence[Said]) -> Iterator[Said]:
    """Each decoy once more, as the last word and with another number in it."""
    yield from history
    for said in filter(_is_decoy, history):
        ref = said.act.ref
        other = replace(ref, n=ref.n + 1) if ref and ref.n else ref
        yield said._replace(at=history[-1].at, act=replace(said.act, ref=other))
