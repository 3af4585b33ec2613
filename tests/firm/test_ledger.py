"""Each rule of the handbook on a short history: the answer with the rule, and without it."""

from datetime import date

import pytest

from cowork_world._firm import events as e
from cowork_world._firm.acts import KINDS, Ref
from cowork_world._firm.ledger import RULES, Ledger
from cowork_world._firm.world import said_in

from .story import OPEN, SECRET, Story, accountancy, feb

POLICY = dict(accountancy().policy) | dict.fromkeys(
    ("counsel_from", "four_eyes_from", "half_travel_from"), feb(9)
)
LATER = Ref("later", 1)
CASES = {}


def rule(name, read, with_it, without):
    def register(history):
        CASES[name] = history, read, with_it, without
        return history

    return register


@pytest.fixture
def story():
    """Denis owes the sample by Thursday the 19th, and is waiting for a letter from the bank."""
    story = Story(policy=POLICY)
    story.say("denis", "promise", "sample", Ref("on", day=feb(19)))
    story.say("denis", "block", "bank-letter", Ref("source", of="bank"))
    story.happen(e.Saved(OPEN, "tax-return"), "irina")
    return story


def sample(ledger):
    return ledger.promises.of[OPEN]["sample"]


def letter(ledger):
    return ledger.blockers.of[OPEN]["bank-letter"]


def paper(ledger):
    return ledger.papers.of(OPEN)["tax-return"]


def due(ledger):
    return sample(ledger).due.day


def worth(ledger):
    return sum(each.value for each in ledger.fees.unbilled(OPEN))


def an_hour(story, category):
    story.happen(e.Timesheet((e.Line(OPEN, 10, category),)), "denis")


def name_cover(story):
    story.say("irina", "cover", None, Ref("span", day=feb(4), last=feb(5)), "boris", "absences")


def own(story, company, owner, percent=100):
    story.say("kira", "stake", company, Ref("share", percent, of=owner), venue="intake")


@rule("authority", due, 19, 20)
def a_partner_who_does_not_lead(story):
    story.say("boris", "move", "sample", LATER)


@rule("succession", due, 20, 19)
def a_lead_who_is_replaced_later(story):
    story.say("irina", "move", "sample", LATER)
    story.on(feb(4)).happen(e.Replaced(OPEN, "irina", "boris"))
    story.say("irina", "move", "sample", Ref("earlier", 3))


@rule("cover", due, 20, 19)
def a_cover_on_the_last_day(story):
    name_cover(story)
    story.on(feb(5)).say("boris", "move", "sample", LATER)


@rule("cover-ends", due, 19, 20)
def a_cover_before_and_after(story):
    name_cover(story)
    story.say("boris", "move", "sample", LATER)
    story.on(feb(6)).say("boris", "move", "sample", LATER)


@rule("counsel", due, 20, 19)
def counsel_agrees_on_the_first_day(story):
    story.say("denis", "request", "sample", LATER, "vera")
    story.on(feb(9)).say("vera", "agree", "sample")
    story.say("vera", "move", "sample", LATER)


@rule("counsel-from", due, 19, 20)
def counsel_agrees_too_early(story):
    story.say("denis", "request", "sample", LATER, "vera")
    story.on(feb(6)).say("vera", "agree", "sample")


@rule("consent", due, 19, 20)
def a_request_that_is_refused(story):
    story.say("denis", "request", "sample", LATER, "irina")
    story.say("irina", "refuse", "sample")
    story.say("irina", "agree", "sample")


@rule("acceptance", lambda ledger: sample(ledger).holder, "denis", "olga")
def an_offer_that_someone_else_accepts(story):
    story.say("denis", "offer", "sample", person="olga")
    story.say("vera", "accept", "sample")


@rule("ties", lambda ledger: (due(ledger), sample(ledger).revisions), (17, 1), (16, 1))
def a_milestone_that_moves(story):
    story.say("olga", "schedule", "stocktake", Ref("on", day=feb(12)))
    story.say("denis", "move", "sample", Ref("after", 2, of="stocktake"))
    story.say("olga", "reschedule", "stocktake", LATER)


@rule("holidays", due, 24, 23)
def a_move_across_a_holiday(story):
    story.say("denis", "move", "sample", Ref("later", 2))


@rule(
    "relapse", lambda ledger: (letter(ledger).since.day, letter(ledger).reminders), (5, 0), (3, 1)
)
def a_letter_that_is_of_no_use(story):
    story.say("olga", "chase", "bank-letter")
    story.say("denis", "clear", "bank-letter")
    story.on(feb(5)).say("denis", "relapse", "bank-letter")


@rule("recount", lambda ledger: letter(ledger).reminders, 1, 2)
def another_source(story):
    story.say("denis", "chase", "bank-letter")
    story.say("denis", "redirect", "bank-letter", Ref("source", of="bookkeeper"))
    story.say("denis", "chase", "bank-letter")


@rule("four-eyes", lambda ledger: paper(ledger).approved, None, 1)
def her_own_version_on_the_first_day(story):
    story.on(feb(9)).say("irina", "approve", "tax-return", Ref("latest"))


@rule("four-eyes-from", lambda ledger: paper(ledger).approved, 1, None)
def her_own_version_before_then(story):
    story.say("irina", "approve", "tax-return", Ref("latest"))


@rule("rate-date", worth, 14_000 + 15_500, 2 * 15_500)
def time_on_both_sides_of_a_new_rate(story):
    an_hour(story.on(feb(13)), "drafting")
    an_hour(story.on(feb(16)), "drafting")


@rule("travel", worth, 14_000 + 7_000, 2 * 14_000)
def travel_on_both_sides_of_the_day(story):
    an_hour(story.on(feb(6)), "travel")
    an_hour(story.on(feb(9)), "travel")


@rule("admin", worth, 0, 14_000)
def administration(story):
    an_hour(story, "admin")


@rule("majority", lambda ledger: ledger.groups.head("kolos"), "atlant", "borey")
def exactly_half(story):
    own(story, "kolos", "atlant", 51)
    own(story, "kolos", "borey", 50)


@rule("chain", lambda ledger: ledger.groups.head("kolos"), "borey", "atlant")
def an_owner_that_is_owned(story):
    own(story, "kolos", "atlant")
    own(story, "atlant", "borey")


@pytest.mark.parametrize("name", RULES)
def test_a_rule_decides_its_case(story, name):
    history, read, with_it, without = CASES[name]
    history(story)
    said = [each for event in story.world.events for each in said_in(event)]
    lax = Ledger(story.world.records, lambda each: each != name).take(said)
    assert (read(story.world.ledger), read(lax)) == (with_it, without)


def test_relative_dates_rest_on_the_date_in_force(story):
    story.say("olga", "promise", "ageing", Ref("weekday", 2))
    steps = [
        (Ref("earlier", 4), 13),
        (Ref("like", of="ageing"), 11),
        (Ref("previous"), 13),
        (Ref("on", day=feb(13)), 13),
        (Ref("previous"), 11),
        (Ref("original"), 19),
    ]
    for ref, day in steps:
        story.say("denis", "move", "sample", ref)
        assert due(story.world.ledger) == day
    assert sample(story.world.ledger).revisions == 5


def test_work_changes_hands_ends_and_is_reopened(story):
    story.say("denis", "offer", "sample", person="olga")
    story.say("olga", "accept", "sample")
    story.say("denis", "move", "sample", LATER)
    story.say("irina", "assign", "sample", person="kira")
    story.say("vera", "withdraw", "sample")
    promise = sample(story.world.ledger)
    assert (promise.holders, promise.due) == (["denis", "olga", "kira"], feb(19))
    story.say("kira", "deliver", "sample")
    assert promise.status == "delivered"
    story.say("irina", "reopen", "sample", Ref("on", day=date(2026, 3, 2)))
    assert (promise.status, promise.holder, promise.revisions) == ("open", "kira", 1)


def test_a_version_is_the_one_that_was_meant_at_the_time(story):
    story.on(feb(4)).happen(e.Saved(OPEN, "tax-return"), "denis")
    story.on(feb(5)).happen(e.Saved(OPEN, "tax-return"), "olga")
    for ref, number in [
        (Ref("prior"), 2),
        (Ref("saved", day=feb(3)), 1),
        (Ref("previous"), 2),
        (Ref("author", of="olga"), 3),
    ]:
        story.say("irina", "approve", "tax-return", ref)
        assert paper(story.world.ledger).approved == number
    story.say("denis", "send", "tax-return", Ref("latest"))
    story.happen(e.Saved(OPEN, "tax-return"), "olga")
    story.say("irina", "revoke", "tax-return")
    assert (paper(story.world.ledger).approved, paper(story.world.ledger).sent) == (None, 3)


def test_discounts_write_offs_and_bills(story):
    fees = story.world.ledger.fees
    story.say("boris", "discount", SECRET, Ref("percent", 7), venue="billing")
    for ref, percent in [(Ref("up", 5), 5), (Ref("same", of=SECRET), 7), (Ref("previous"), 5)]:
        story.say("irina", "discount", OPEN, ref, venue="billing")
        assert fees.of(OPEN).percent == percent
    for day in (4, 5, 6):
        an_hour(story.on(feb(day)), "court")
        story.say("irina", "write_off", OPEN, Ref("on", day=feb(day)), "denis", "billing")
    story.say("irina", "write_on", OPEN, Ref("on", day=feb(5)), "denis", "billing")
    story.happen(e.Billed(OPEN, feb(4)))
    assert [(x.day.day, x.written_off) for x in fees.unbilled(OPEN)] == [(5, False), (6, True)]


def test_no_decoy_settles_anything(story):
    ledger = story.world.ledger
    story.say("olga", "schedule", "stocktake", Ref("on", day=feb(12)))
    things = {
        "work": ("sample", LATER),
        "milestone": ("stocktake", LATER),
        "need": ("bank-letter", Ref("source", of="bookkeeper")),
        "paper": ("tax-return", Ref("latest")),
        "matter": (OPEN, Ref("percent", 9, feb(3))),
        "company": ("kolos", Ref("company", of="atlant")),
    }

    def state():
        books = ledger.promises.milestones, ledger.fees.of(OPEN), ledger.fees.written_off
        return repr(
            [sample(ledger), letter(ledger), paper(ledger), ledger.groups.of("kolos"), books]
        )

    before = state()
    for kind, shape in KINDS.items():
        if shape.like and kind not in ("request", "offer"):
            story.say("irina", kind, *things[shape.about], "olga")
    assert state() == before
