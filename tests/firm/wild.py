"""People who try anything, and mostly keep to the right shape."""

import json
from datetime import timedelta

from cowork_world._draw import stream
from cowork_world._firm import events as e
from cowork_world._firm.actors.briefing import situation
from cowork_world._firm.acts import KINDS, REFS, Act, Ref


class WildActor:
    name = "wild"

    def decide(self, world, cue):
        assert json.loads(situation(world, cue))["you"] == cue.who
        dice = _Dice(world, cue)
        tries = 1 if cue.kind == "plan" else 12
        return [dice.action(dice.choice(cue.allows)) for _ in range(tries)]


class _Dice:
    def __init__(self, world, cue):
        self.random = stream("test", cue.who, world.seed, len(world.events))
        self.choice, self.cue, self.now = self.random.choice, cue, len(world.events)
        spec, words = world.spec, world.spec.vocabulary
        self.venues = [*world.records.matters, *spec.channels, f"@{self.choice([*spec.staff])}"]
        self.things = {
            "work": words.work,
            "need": words.needs,
            "paper": words.papers,
            "milestone": words.milestones,
            "source": words.sources,
            "company": spec.organisations,
            "matter": world.records.matters,
            "person": world.minds,
        }

    def thing(self, kind):
        return self.choice([*self.things[kind]]) if kind else None

    def action(self, kind):
        choice, matter = self.choice, self.thing("matter")
        venue = choice([self.cue.venue or matter] * 3 + [choice(self.venues)])
        acts = tuple(self.act() for _ in range(choice([1, 1, 1, 2])))
        earlier = self.now - self.random.randrange(1, 40)
        reply_to = choice([None, None, earlier])
        blocks = (e.Block(slot, 1, choice(self.venues), "court") for slot in (0, 8))
        return {
            "plan": e.Plan(tuple(blocks)),
            "chat": e.Chat(venue, acts, reply_to),
            "mail": e.Mail(venue, acts, (self.thing("person"),), reply_to),
            "turn": e.Turn(venue, acts, reply_to),
            "reaction": e.Reaction(earlier, "tada"),
            "saved": e.Saved(matter, self.thing(choice(["paper", "work"]))),
            "noted": e.Noted(matter),
            "timesheet": e.Timesheet((e.Line(matter, 7, "travel"),)),
            "reflection": e.Reflection((venue,), "Hm."),
        }[kind]

    def act(self):
        kind, shape = self.choice([*KINDS.items()])
        person = self.thing("person") if shape.person else None
        ref = self.ref(self.choice(shape.refs)) if shape.refs else None
        text = None if shape.about else self.choice([None, None, '"Well", {x} \\. <b>'])
        return Act(kind, self.thing(shape.about), person, ref, text)

    def ref(self, how):
        fields = {
            "n": self.choice([0, 1, 1, 2, 4, 10, 100]),
            "day": self.cue.day + timedelta(self.choice([-140, -1, 0, 9, 140])),
            "last": self.cue.day + timedelta(9),
        }
        named = [self.thing(name) for name in REFS[how] if name not in fields]
        given = {name: fields[name] for name in REFS[how] if name in fields}
        return Ref(how, **given, of=named[0] if named else None)
