"""What the rule-driven people of a firm do with its spec."""

import hashlib
from collections import Counter, defaultdict
from datetime import timedelta

import pytest

from cowork_world._clock import TODAY, YESTERDAY, working_days
from cowork_world._firm import events as e
from cowork_world._firm.log import encode
from cowork_world._firm.simulation import simulate
from cowork_world._firm.store import world_at
from cowork_world._firm.world import said_in

from .story import accountancy, feb


def of_type(world, kind):
    return [event for event in world.events if isinstance(event.what, kind)]


def test_the_spec_decides_who_acts_on_what_and_when(small):
    spec = small.spec
    assert {event.by for event in small.events} == {*spec.staff, *spec.clients, e.OFFICE}
    assert max(event.at.date() for event in small.events if event.by == "timur") == feb(20)
    days = [event.at.date() for event in of_type(small, e.DayEnded)]
    assert days == working_days(TODAY - timedelta(35), YESTERDAY)

    matters = small.records.matters.values()
    assert sorted(each.restricted for each in matters) == [False, False, False, True]
    assert {each.client for each in matters} == {*spec.clients}
    promised = {item for each in small.ledger.promises.of.values() for item in each}
    assert promised == {*spec.vocabulary.work}

    booked = [event.what for event in of_type(small, e.Booked)]
    standing = {(x.venue, x.day.isoweekday(), x.slot) for x in booked if x.standing is not None}
    assert standing == {("office", 1, 1), ("owners", 5, 14)}


def test_another_demand_gives_another_firm(tmp_path):
    demand = {"matters": 2, "promises": 0, "client_mails": 0}
    world = simulate(accountancy(days=12, demand=demand), 1, tmp_path)
    assert (len(world.records.matters), world.ledger.promises.of) == (2, {})
    assert not [each for each in of_type(world, e.Mail) if each.by in world.spec.clients]


def test_people_plan_around_their_meetings_and_end_the_day_reflecting(small):
    clashes = Counter()
    for event in of_type(small, e.Plan):
        day = event.at.date()
        for each in (*event.what.blocks, *small.meetings_of(event.by, day)):
            clashes.update((event.by, day, each.slot + n) for n in range(each.slots))
    assert max(clashes.values()) == 1
    planned, reflected = (
        {(each.by, each.at.date()) for each in of_type(small, kind)}
        for kind in (e.Plan, e.Reflection)
    )
    assert planned == reflected
    assert not {"plan", "timesheet"} & {x.what.action for x in of_type(small, e.Rejected)}


def test_a_client_who_writes_is_answered(small):
    mails = of_type(small, e.Mail)
    asked = {each.seq for each in mails if each.by in small.spec.clients}
    assert asked
    assert asked <= {each.what.reply_to for each in mails}


def test_whoever_bills_hours_on_a_matter_has_written_about_it(small):
    spoken, billed = defaultdict(set), 0
    for event in small.events:
        spoken[event.by] |= {said.venue for said in said_in(event)}
        for line in event.what.lines if isinstance(event.what, e.Timesheet) else ():
            assert line.matter in spoken[event.by]
            billed += 1
    assert billed > 100


@pytest.mark.slow
def test_the_default_firm_is_as_large_as_promised_and_as_pinned():
    world = world_at(None)
    assert (len(world.spec.staff), world.spec.days) == (30, 180)
    assert len(of_type(world, e.Held)) > 500
    # The firm's tasks, and users' baselines, rest on this history.
    assert hashlib.sha256(encode(world.events[1:])).hexdigest()[:16] == "8021ae33a54c5af5"
