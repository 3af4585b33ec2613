"""Histories that are written event by event, in the example's accountancy."""

from datetime import date
from pathlib import Path

from cowork_world._firm import events as e
from cowork_world._firm.acts import Act
from cowork_world._firm.spec import Spec, read_spec
from cowork_world._firm.world import World

ACCOUNTANCY = Path(__file__).parents[2] / "docs/examples/accountancy.toml"
OPEN, SECRET = "M-1041", "M-1042"


def feb(day):
    """Of 2026, when the 2nd is a Monday and the 23rd a holiday."""
    return date(2026, 2, day)


def accountancy(**changes):
    return Spec.model_validate(read_spec(ACCOUNTANCY).model_dump() | changes)


class Story:
    """Irina leads an open matter and Boris a restricted one. No referee is asked."""

    def __init__(self, **changes):
        self.day, self.slot = feb(3), 0
        founded = e.Founded(e.FORMAT, 1, "rules", accountancy(**changes))
        self.world = World(e.Event(0, self.now, e.OFFICE, founded))
        team = ("denis", "olga", "vera")
        self.happen(e.Opened(OPEN, "kolos", "atlant", "audit", "annual", "irina", team, False))
        self.happen(e.Opened(SECRET, "volna", "borey", "tax", "vat", "boris", ("timur",), True))

    @property
    def now(self):
        return e.start_of(self.day, self.slot)

    def on(self, day):
        self.happen(e.DayEnded())
        self.day, self.slot = day, 0
        return self

    def happen(self, what, by=e.OFFICE):
        """Each event has a half hour to itself. Returns its `seq`."""
        self.world.apply(e.Event(len(self.world.events), self.now, by, what))
        self.slot += 1
        return len(self.world.events) - 1

    def say(self, by, kind, item=None, ref=None, person=None, venue=OPEN):
        return self.happen(e.Chat(venue, (Act(kind, item, person, ref),)), by)
