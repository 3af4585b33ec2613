"""Each objection, beside the nearest thing that is allowed."""

from datetime import date

import pytest

from cowork_world._firm import events as e
from cowork_world._firm.acts import Act, Ref
from cowork_world._firm.referee import objection
from cowork_world._firm.simulation import simulate

from .story import OPEN, SECRET, Story, accountancy, feb

SOON = Ref("on", day=feb(20))
NOTED = (Act("noted"),)
PROMISED, PRIVATE, DIRECT = 3, 4, 5
"""The messages of the story."""


@pytest.fixture
def story():
    newcomer = {"first": "Lev", "last": "Novak", "role": "associate", "joins": feb(25)}
    spec, intake = accountancy(), {"purpose": "New clients"}
    story = Story(staff=spec.staff | {"lev": newcomer}, channels=spec.channels | {"intake": intake})
    story.say("denis", "promise", "sample", SOON)
    story.say("boris", "noted", venue="owners")
    story.say("olga", "noted", venue="@denis")
    story.say("denis", "block", "bank-letter", Ref("source", of="bank"))
    story.happen(e.Saved(OPEN, "tax-return"), "denis")
    story.happen(e.Timesheet((e.Line(OPEN, 5, "research"),)), "denis")
    story.happen(e.Away("kira", feb(4), feb(6)))
    story.happen(e.Booked(OPEN, feb(4), 4, 1, ("irina", "denis")))
    return story.on(feb(4))


def say(kind, item=None, ref=None, person=None, venue=OPEN, text=None):
    return e.Chat(venue, (Act(kind, item, person, ref, text),))


def mail(*to, venue=OPEN, acts=NOTED, reply_to=None):
    return e.Mail(venue, acts, to, reply_to)


def plan(*blocks, venue=OPEN):
    return e.Plan(tuple(e.Block(slot, slots, venue, "drafting") for slot, slots in blocks))


def time(*tenths, matter=OPEN):
    return e.Timesheet(tuple(e.Line(matter, each, "drafting") for each in tenths))


def move(*ref, **more):
    return say("move", "sample", Ref(*ref, **more))


def approve(*ref, **more):
    return say("approve", "tax-return", Ref(*ref, **more))


def fee(kind, ref, matter=OPEN, person=None, venue="billing"):
    return say(kind, matter, ref, person, venue)


def write_off(day):
    return fee("write_off", Ref("on", day=day), person="denis")


def acquire(company, owner, venue="intake"):
    return say("acquire", company, Ref("company", of=owner), venue=venue)


def cover(first, last, venue="absences"):
    return say("cover", None, Ref("span", day=first, last=last), "boris", venue)


WHAT = [
    # The objection, what Denis tries, and what he may do instead
    ("no open matter or channel 'M-9'", say("noted", venue="M-9"), say("noted")),
    ("no access to M-1042", say("noted", venue=SECRET), say("noted")),
    ("no access to owners", say("noted", venue="owners"), say("noted", venue="billing")),
    ("no colleague 'ghost'", say("noted", venue="@ghost"), say("noted", venue="@olga")),
    ("no colleague 'denis'", say("noted", venue="@denis"), say("noted", venue="@olga")),
    ("no colleague 'lev'", say("noted", venue="@lev"), say("noted", venue="@kira")),
    ("nobody called 'ghost'", mail("ghost"), mail("kolos")),
    ("nobody called 'lev'", mail("lev"), mail("zoya")),
    ("volna has no access", mail("volna"), mail("kolos")),
    ("kolos has no access to billing", mail("kolos", venue="billing"), mail("kolos")),
    ("goes to olga alone", mail("olga", "zoya", venue="@olga"), mail("olga", venue="@olga")),
    ("needs a recipient", mail(), mail("olga")),
    ("no chat 99", e.Chat(OPEN, NOTED, 99), e.Chat(OPEN, NOTED, PROMISED)),
    ("no chat -1", e.Chat(OPEN, NOTED, -1), e.Chat(OPEN, NOTED, PROMISED)),
    ("no chat 4 on M-1041", e.Chat(OPEN, NOTED, PRIVATE), e.Chat(OPEN, NOTED, PROMISED)),
    ("no chat 5 on @vera", e.Chat("@vera", NOTED, DIRECT), e.Chat("@olga", NOTED, DIRECT)),
    ("no mail 3", mail("olga", reply_to=PROMISED), mail("olga")),
    ("in no meeting", e.Turn(OPEN, NOTED), e.Chat(OPEN, NOTED)),
    ("1 to 8 acts", e.Chat(OPEN, ()), e.Chat(OPEN, NOTED)),
    ("1 to 8 acts", e.Chat(OPEN, NOTED * 9), e.Chat(OPEN, NOTED * 8)),
    ("an item once", e.Chat(OPEN, say("muse", "sample").acts * 2), say("muse", "sample")),
    ("no message 1", e.Reaction(1, "eyes"), e.Reaction(PROMISED, "eyes")),
    ("no message 5", e.Reaction(DIRECT, "eyes"), e.Reaction(PROMISED, "eyes")),
    ("no access to owners", e.Reaction(PRIVATE, "eyes"), e.Reaction(PROMISED, "eyes")),
    ("neither a paper nor promised", e.Saved(OPEN, "ageing"), e.Saved(OPEN, "sample")),
    ("no open matter 'office'", e.Noted("office"), e.Noted(OPEN)),
    ("slots 0 to 17", plan((17, 2)), plan((17, 1))),
    ("overlaps", plan((3, 2)), plan((2, 2))),
    ("overlaps", plan((0, 2), (1, 1)), plan((0, 2), (2, 1))),
    ("no access", plan((0, 1), venue=SECRET), plan((0, 1), venue="office")),
    ("a matter or a channel", plan((0, 1), venue="@olga"), plan((0, 1), venue="office")),
    ("120 tenths", time(60, 61), time(60, 60)),
    ("needs some time", time(0), time(1)),
    ("no open matter", time(1, matter="M-9"), time(1)),
    ("no open matter or", e.Reflection(("M-9",)), e.Reflection((OPEN,))),
    ("one line", e.Reflection((), "a\nb"), e.Reflection((), "a b")),
    ("one line", say("noted", text=" "), say("noted", text="Quite.")),
    ("600 characters", say("noted", text="a" * 601), say("noted", text="a" * 600)),
    ("takes no text", say("deliver", "sample", text="Done."), say("deliver", "sample")),
    ("no act 'bribe'", say("bribe"), say("noted")),
    ("needs a person", say("offer", "sample"), say("offer", "sample", person="olga")),
    ("takes no person", say("muse", "sample", person="olga"), say("muse", "sample")),
    ("no colleague 'kolos'", say("help", "sample", person="kolos"), say("muse", "sample")),
    ("takes no item", say("noted", "sample"), say("noted")),
    ("as its ref", say("move", "sample"), move("later", 1)),
    ("takes nothing as its ref", say("muse", "sample", SOON), say("muse", "sample")),
    ("said in a matter", say("muse", "sample", venue="office"), say("muse", "sample")),
    ("said in billing", fee("discount", Ref("up", 1), venue=OPEN), fee("discount", Ref("up", 1))),
    ("said in intake", acquire("kolos", "borey", "office"), acquire("kolos", "borey")),
    ("said in absences", cover(feb(9), feb(9), "office"), cover(feb(9), feb(9))),
    ("exists already", say("promise", "sample", SOON), say("promise", "ageing", SOON)),
    ("no work 'poem'", say("promise", "poem", SOON), say("promise", "ageing", SOON)),
    ("no work 'ageing'", say("deliver", "ageing"), say("deliver", "sample")),
    ("no need 'trial-balance'", say("chase", "trial-balance"), say("chase", "bank-letter")),
    ("no paper 'audit-report'", say("revoke", "audit-report"), say("revoke", "tax-return")),
    ("no matter 'M-1042'", fee("discount", Ref("up", 1), SECRET), fee("discount", Ref("up", 1))),
    ("no company 'acme'", acquire("kolos", "acme"), acquire("kolos", "borey")),
    ("no milestone 'stocktake'", move("after", 1, of="stocktake"), move("like", of="sample")),
    ("later needs n", move("later"), move("later", 1)),
    ("takes no day", move("later", 1, feb(20)), move("later", 1)),
    ("from 1 to 10", move("later", 11), move("later", 10)),
    ("within 150 days", move("on", day=date(2026, 7, 5)), move("on", day=date(2026, 7, 4))),
    ("previous refers to nothing", move("previous"), move("original")),
    ("number refers to nothing", approve("number", 2), approve("number", 1)),
    ("author refers to nothing", approve("author", of="olga"), approve("author", of="denis")),
    ("refers to nothing", say("redirect", "bank-letter", Ref("previous")), move("original")),
    ("down refers to nothing", fee("discount", Ref("down", 1)), fee("discount", Ref("up", 1))),
    ("on refers to nothing", write_off(feb(2)), write_off(feb(3))),
    ("company refers to nothing", acquire("kolos", "kolos"), acquire("kolos", "borey")),
    ("span refers to nothing", cover(feb(10), feb(9)), cover(feb(9), feb(10))),
]
ENQUIRY = mail("denis", acts=(Act("enquire", "sample", "denis"),))
WHO = [
    # The objection, the action, who may not take it, and who may
    ("not at work", say("noted"), "kira", "zoya"),
    ("not at work", say("noted"), "lev", "zoya"),
    ("not at work", say("noted"), "ghost", "zoya"),
    ("no access", say("noted", venue=SECRET), "zoya", "timur"),
    ("charges no time", time(1), "zoya", "denis"),
    ("never said anything on M-1041", time(1), "olga", "denis"),
    ("no access", ENQUIRY, "volna", "kolos"),
    ("is a client", say("noted"), "kolos", "olga"),
    ("is a client", e.Saved(OPEN, "tax-return"), "kolos", "olga"),
    ("is a client", mail("denis", acts=(Act("deliver", "sample"),)), "kolos", "olga"),
    ("is a client", mail("denis", venue="office"), "kolos", "olga"),
]


def test_what_refers_to_nothing_or_is_malformed_is_refused(story, subtests):
    for reason, bad, good in WHAT:
        with subtests.test(reason):
            assert reason in (objection(story.world, "denis", bad, story.now) or "allowed"), bad
            assert objection(story.world, "denis", good, story.now) is None


def test_some_people_may_not_do_what_others_may(story, subtests):
    for reason, action, barred, allowed in WHO:
        with subtests.test(f"{barred}: {reason}"):
            assert reason in (objection(story.world, barred, action, story.now) or "allowed")
            assert objection(story.world, allowed, action, story.now) is None


def test_nothing_is_written_on_a_matter_while_it_meets(story):
    story.slot = 4
    now, [meeting] = story.now, story.world.diary[feb(4)]
    story.happen(e.Held(meeting, ("irina", "denis")))
    for action in (say("noted"), e.Saved(OPEN, "tax-return")):
        assert "is under way" in objection(story.world, "olga", action, now)
        assert objection(story.world, "olga", action, story.now) is None
    assert "in no meeting" in objection(story.world, "olga", e.Turn(OPEN, NOTED), now)
    assert objection(story.world, "denis", e.Turn(OPEN, NOTED), now) is None


def test_of_two_who_speak_of_one_item_at_once_the_second_is_refused(story):
    now = story.now
    story.say("irina", "withdraw", "sample")
    assert "irina has spoken of sample" in objection(story.world, "denis", move("later", 1), now)
    assert objection(story.world, "denis", move("later", 1), story.now) is None


def test_a_closed_matter_takes_nothing(story):
    story.happen(e.Closed(OPEN))
    assert "no open matter" in objection(story.world, "denis", say("noted"), story.now)


def test_an_action_out_of_its_moment_is_logged_as_rejected_and_changes_nothing(tmp_path):
    class Hasty:
        name = "hasty"

        def decide(self, world, cue):
            tried = [say("noted", venue="office"), e.Plan(()), e.Plan(())]
            return tried if (cue.who, cue.kind) == ("zoya", "plan") else []

    world = simulate(accountancy(days=4), 1, tmp_path, Hasty())
    assert [event.what for event in world.events if event.by == "zoya"] == [
        e.Rejected("chat", "no chat is possible at this point"),
        e.Plan(()),
        e.Rejected("plan", "only one plan is possible at this point"),
    ]
