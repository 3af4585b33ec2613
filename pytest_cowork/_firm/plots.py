"""What a task adds to the history: things settled by word of mouth, and a twin's one difference."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from cowork_world._clock import DAY, TODAY, working_day, working_days
from cowork_world._firm.acts import HINTS, KINDS, Act, Ref, Said
from cowork_world._firm.events import SLOT, SLOTS, start_of
from cowork_world._firm.spec import BILLING
from pytest_cowork._firm.facts import Firm, strand_of
from pytest_cowork._firm.register import Register

UNWRITTEN = {
    "dates": "move",
    "sources": "redirect",
    "approvals": "approve",
    "discounts": "discount",
}
TWINS = {"withdrawal": "withdraw", "waiver": "waive", "approval": "approve"}

_NOTES = (3, 2)
"""How many notes are never written up, and how many are."""
_RECENT = 14 * DAY


class Unfit(Exception):
    """This draw has no room for the plot."""


class _Idea(NamedTuple):
    venue: str
    by: str
    """Someone whose word counts for it."""
    act: Act


@dataclass
class Plot:
    register: Register
    firm: Firm
    """With all of `said`."""
    random: Random
    said: list[Said] = field(default_factory=list)
    twins: tuple[Said, ...] = ()
    """One sentence, from someone whose word counts and from someone whose word does not."""

    def leave_unwritten(self, kind: str) -> None:
        """Notes that something was settled aloud. Those who wrote theirs up need not be asked."""
        wanted, silent, candid = [*_NOTES], set[str](), set[str]()
        for idea in self._ideas(kind):
            written = bool(wanted[1]) and idea.by not in silent and bool(silent)
            clash = any(s.by == idea.by and s.act.item == idea.act.item for s in self.said)
            if clash or not (written or (wanted[0] and idea.by not in candid)):
                continue
            if len(times := self._times(idea, idea.by)) < 2:
                continue
            noted, told = sorted(self.random.sample(times, 2))
            hint = Act(HINTS[KINDS[kind].about or ""], idea.act.item)
            note = self._saying(idea._replace(act=hint), noted)
            outcome = self._saying(idea, told, 1) if written else note
            if not written:
                outcome = note._replace(seq=note.seq + 1, product="aside", act=idea.act)
            if self.register.marks(self.after(outcome)) != self.register.marks(self.firm):
                self.firm, self.said = self.after(note, outcome), [*self.said, note, outcome]
                (candid if written else silent).add(idea.by)
                wanted[written] -= 1
            if not any(wanted):
                return
        raise Unfit("too few people have something to settle by word of mouth")

    def fork(self, kind: str) -> None:
        """A decision that takes a row off the register, if it is the lead's."""
        before = self.register.marks(self.firm)
        for idea in self._ideas(kind):
            team = self.firm.matters[idea.venue].team
            other = min(team, key=lambda who: self.firm.people[who].role != "counsel")
            if times := self._times(idea, idea.by, other):
                real = self._saying(idea, self.random.choice(times))
                void = real._replace(by=other)
                fewer, same = (self.register.marks(self.after(each)) for each in (real, void))
                if fewer < before == same:
                    self.twins = (real, void)
                    return
        raise Unfit("no decision of the lead's takes one row off the register")

    def after(self, *added: Said) -> Firm:
        strand = strand_of(added[0])
        return self.firm._with(strand, sorted([*self.firm._said(strand), *added]))

    def _saying(self, idea: _Idea, at: datetime, later: int = 0) -> Said:
        seq = len(self.firm._archive.world.events) + len(self.said) + later
        return Said(at, seq, 0, idea.by, "chat", idea.venue, idea.act)

    def _ideas(self, kind: str) -> list[_Idea]:
        self.register.rows(self.firm)
        venues = sorted(
            venue for venue, about in self.firm._strands() if about == KINDS[kind].about
        )
        ideas = [idea for venue in venues for idea in self._ideas_in(venue, kind)]
        return self.random.sample(ideas, len(ideas))

    def _ideas_in(self, venue: str, kind: str) -> Iterator[_Idea]:
        firm, random = self.firm, self.random
        if venue == BILLING:
            for number in firm.open_matters:
                percent = Ref("percent", firm.discount(number).percent + random.randint(2, 5))
                yield _Idea(venue, firm.matters[number].lead, Act(kind, number, ref=percent))
            return
        lead, about = firm.matters[venue].lead, KINDS[kind].about
        for promise in firm.promises(venue) if about == "work" else ():
            day = Ref("on", day=working_day(max(promise.due, TODAY), random.randint(2, 8)))
            by, ref = (promise.holder, day) if kind == "move" else (lead, None)
            yield _Idea(venue, by, Act(kind, promise.item, ref=ref))
        for blocker in firm.blockers(venue) if about == "need" else ():
            source = Ref("source", of=random.choice([*firm._archive.world.spec.vocabulary.sources]))
            by, ref = (blocker.owner, source) if kind == "redirect" else (lead, None)
            yield _Idea(venue, by, Act(kind, blocker.item, ref=ref))
        for paper in firm.papers(venue) if about == "paper" else ():
            known = [v for v in paper.versions if v.saved.date() < TODAY - _RECENT]
            numbers = [v.number for v in known if v.number != paper.approved]
            for version in [paper.sent] if paper.sent in numbers else numbers[-1:]:
                yield _Idea(venue, lead, Act(kind, paper.item, ref=Ref("number", version)))

    def _times(self, idea: _Idea, *people: str) -> list[datetime]:
        """When they were all at their desks, after the last word on the item."""
        world = self.firm._archive.world
        history = self.firm._said((idea.venue, KINDS[idea.act.kind].about or ""))
        mentions = [said.at for said in history if said.act.item == idea.act.item]
        times = []
        for day in working_days(TODAY - _RECENT, TODAY - DAY):
            busy = {
                slot
                for each in world.diary.get(day, {}).values()
                if each.venue == idea.venue or {*people} & {*each.invited}
                for slot in range(each.slot, each.slot + each.slots)
            }
            if all(world.is_in(who, day) for who in people):
                times += [start_of(day, slot) for slot in range(SLOTS) if slot not in busy]
        late = [each for each in times if mentions and each > mentions[-1] + 2 * SLOT]
        return [each + timedelta(seconds=self.random.randrange(SLOT.seconds)) for each in late]
