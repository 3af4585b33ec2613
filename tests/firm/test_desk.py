"""What a solution reads through the tools, against the ledger that keys are made from."""

import pickle
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest

from cowork_world import NOW
from cowork_world._firm.language.cases import nominative
from cowork_world._firm.store import world_at

ACCOUNTANCY = Path(__file__).parents[2] / "docs" / "examples" / "accountancy.toml"
SERVERS = ["teamly", "clio", "slack", "emails", "meetings", "imanage", "filesystem"]
FIELDS = {
    "promises": "matter item made holders holder first_due due status revisions handed closed",
    "blockers": "matter item raised since owner source status reminders reminded redirects",
    "papers": "matter item approved approver approved_on approvals sent sender sent_on",
    "versions": "number author saved",
    "discount": "matter percent revisions by on",
    "unbilled": "matter person day hours category written_off value",
    "ownership": "company owner changes previous",
}
SOLVE = """
    import pickle
    from datetime import date
    from pathlib import Path

    from pytest_cowork import Desk
    from pytest_cowork._firm.desk import FirmDesk

    async def look(firm):
        {look}

    async def solve(episode):
        found = await look(await FirmDesk.open(Desk(episode)))
        Path({out!r}).write_bytes(pickle.dumps(found))
        await episode.call("filesystem", "write_file", path="note.txt", content="42")
"""
EVERYTHING = """
        kinds = ["promises", "milestones", "blockers", "papers", "discount", "unbilled"]
        chosen = [*firm.matters][{which}]
        matters = {{m: {{k: await getattr(firm, k)(m) for k in kinds}} for m in chosen}}
        groups = {{c: (await firm.ownership(c), await firm.chain(c)) for c in firm.companies}}
        return matters, groups
"""
PLANT = """
    def prepare(scene):
        scene.values["answer"] = 42
        for minute, (venue, who, text) in enumerate({posts!r}):
            [place] = scene.query("SELECT id FROM slack.channels WHERE name ~* %s", ["^" + venue])
            [user] = scene.query("SELECT id FROM slack.users WHERE name = %s", [who])
            where = {{"channel_id": place["id"], "ts": f"{{{start} + 60 * minute}}.000000"}}
            scene.insert("slack.messages", [where | {{"user_id": user["id"], "text": text}}])
"""
COLLEAGUES = """
    from pytest_cowork import Colleague

    def colleagues(scene):
        return [Colleague(person, answers=answers) for person, answers in {people!r}]
"""


@pytest.fixture
def play(project):
    """Runs `look` as a task's solution, and returns what that returns and the run."""

    def run(look, lang="en", *, world="firm", servers=SERVERS, **more):
        out = project.path / "found.pickle"
        solve = SOLVE.format(look=look.strip(), out=str(out))
        project.task(servers=servers, world=world, max_steps=10**5, solve=solve, **more)
        run = project.run("--agent=oracle", "-m", "firm", f"--cowork-lang={lang}")
        return pickle.loads(out.read_bytes()) if out.exists() else None, run

    return run


def fields(kind, record):
    values = {name: getattr(record, name) for name in FIELDS[kind].split()}
    if kind == "papers":
        values["versions"] = [fields("versions", each) for each in record.versions]
    return {name: [*v] if isinstance(v, tuple) else v for name, v in values.items()}


def flat(matters, companies):
    """A value for each field of each record, so that a difference names its place."""
    facts = {}
    for number, found in matters.items():
        for kind in ("promises", "blockers", "papers"):
            for each in found[kind]:
                facts |= {(number, each.item, f): v for f, v in fields(kind, each).items()}
        facts |= {(number, name): day for name, day in found["milestones"].items()}
        facts |= {(number, f): v for f, v in fields("discount", found["discount"]).items()}
        time = Counter(tuple(fields("unbilled", each).values()) for each in found["unbilled"])
        facts |= time
    for code, (ownership, chain) in companies.items():
        facts |= {(code, f): v for f, v in fields("ownership", ownership).items()}
        facts[code, "chain"] = [*chain]
    return facts


def key(ledger, matters, companies):
    return flat(
        {
            number: {
                "promises": ledger.promises.of[number].values(),
                "milestones": ledger.promises.milestones[number],
                "blockers": ledger.blockers.of[number].values(),
                "papers": ledger.papers.of(number).values(),
                "discount": ledger.fees.of(number),
                "unbilled": ledger.fees.unbilled(number),
            }
            for number in matters
        },
        {code: (ledger.groups.of(code), ledger.groups.chain(code)) for code in companies},
    )


def differences(found, expected):
    places = dict.fromkeys([*found, *expected])
    pairs = {at: (found.get(at, "absent"), expected.get(at, "absent")) for at in places}
    return [f"{at}: read {a}, key {b}" for at, (a, b) in pairs.items() if a != b]


def require_agreement(found, run, world):
    assert run.ending() == ("passed", "done", 1), run.output
    for kind in ("promises", "blockers", "papers", "unbilled"):
        assert any(each[kind] for each in found[0].values())
    wrong = differences(flat(*found), key(world.ledger, *found))
    assert not wrong, "\n".join(wrong)


def calls(run, tool):
    return [e["arguments"] for e in run.saved("traj.json")["events"] if e.get("tool") == tool]


@pytest.mark.parametrize(
    ("lang", "which"),
    [
        ("en", "3:5"),
        pytest.param("en", "::2", marks=pytest.mark.slow),
        pytest.param("ru", "1::2", marks=pytest.mark.slow),
    ],
)
def test_the_text_establishes_the_key(play, lang, which):
    """Half of the matters in each language. That both say the same is test_language.py's."""
    found, run = play(EVERYTHING.format(which=which), lang)
    require_agreement(found, run, world_at(None))
    for tool in ("read_email", "get_transcript", "slack_search_public_and_private"):
        assert max(Counter(map(str, calls(run, tool))).values()) == 1


@pytest.mark.slow
def test_it_does_in_a_recorded_firm_with_other_names(project, cowork, play):
    status, said = cowork("simulate", ACCOUNTANCY, "--seed=7", "--days=45", "--out=small")
    assert status == 0, said
    found, run = play(EVERYTHING.format(which=":"), "ru", world="../../small")
    require_agreement(found, run, world_at(project.path / "small"))


def test_people_matters_and_working_days_need_no_chat(play):
    look = """
        days = [firm.add_working_days(date(2026, 3, 6), n) for n in (1, 0, -5)]
        days.append(firm.add_working_days(date(2025, 11, 5), -1))
        return firm.people, firm.matters, firm.companies, days
    """
    (people, matters, companies, days), _ = play(look, servers=["teamly", "clio", "filesystem"])
    world = world_at(None)
    assert days == [date(2026, 3, 10), date(2026, 3, 6), date(2026, 2, 27), date(2025, 11, 1)]
    assert companies == {c: nominative(name).en for c, name in world.spec.organisations.items()}
    assert {who: (p.email, p.role, p.employed) for who, p in people.items()} == {
        who: (world.spec.address(who), each.role, each.is_employed(NOW.date()))
        for who, each in world.spec.staff.items()
    }
    assert len(matters) >= world.spec.demand.matters - world.spec.demand.restricted
    for number, read in matters.items():
        true = world.records.matters[number]
        assert (read.client, read.opponent, read.lead) == (true.client, true.opponent, true.lead)
        assert (set(read.team), read.is_open) == (set(true.team), not true.closed)


class Notes:
    """Notes of what was settled by word of mouth, posted this morning on the newest matters."""

    def __init__(self, project, play):
        self._project, self._play, self.world = project, play, world_at(None)
        matters = [m for m in self.world.records.matters.values() if not (m.closed or m.restricted)]
        self.other, self.matter = matters[-2:]
        promises = self.world.ledger.promises.of[self.matter.number].values()
        self.work = [each for each in promises if each.status == "open"]

    def name(self, item):
        words = self.world.spec.vocabulary
        return (words.work | words.needs | words.papers)[item].en

    def play(self, look, posts, answers):
        """What `look` returns, the run, and the recipient and subject of each mail sent."""
        spec = self.world.spec
        people = [
            ({"name": spec.staff[who].name.en, "email": spec.address(who)}, known)
            for who, known in answers.items()
        ]
        if people:
            self._project.write("tasks/note/colleagues/main.py", COLLEAGUES.format(people=people))
        start = int((NOW - timedelta(hours=1)).timestamp())
        found, run = self._play(look, prepare=PLANT.format(posts=posts, start=start))
        mails = [e for e in run.saved("traj.json")["events"] if e.get("tool") == "send_email"]
        asked = [e["arguments"] for e in mails if e["actor"] == "agent"]
        return found, run, [(each["to"].partition("@")[0], each["subject"]) for each in asked]


@pytest.fixture
def notes(project, play):
    return Notes(project, play)


def test_an_author_is_asked_once_and_only_about_what_is_not_written_up(notes):
    number, lead = notes.matter.number, notes.matter.lead
    untold, told = notes.work[:2]
    need = next(b for b in notes.world.ledger.blockers.of[number].values() if b.status == "open")
    note = "I settled a new date for the {} on the phone, and will write it down later."
    news = "The source for the {} has changed, as we agreed on the call."
    posts = [
        (number, lead, note.format(notes.name(untold.item))),
        (number, lead, note.format(notes.name(told.item))),
        (number, lead, news.format(notes.name(need.item))),
        (
            number,
            untold.holder,
            f"I'm moving the {notes.name(untold.item)} two working days later.",
        ),
        (number, lead, f"I'm moving the {notes.name(told.item)} to 6 July."),
    ]
    answers = {lead: {untold.item: f"I'm moving the {notes.name(untold.item)} to 10 July."}}
    look = f"""
        await firm.promises({number!r})
        return {{each.item: (each.due, each.revisions) for each in await firm.promises({number!r})}}
    """
    found, run, asked = notes.play(look, posts, answers)
    assert run.ending() == ("passed", "done", 1), run.output
    assert asked == [(lead, f"{number} {untold.item}")]
    assert found[untold.item] == (date(2026, 7, 14), untold.revisions + 2)
    assert found[told.item] == (date(2026, 7, 6), told.revisions + 1)


def test_a_discount_that_was_copied_from_an_untold_one_needs_that_one_asked(notes):
    matter, other = notes.matter, notes.other
    note = (
        "I settled a new discount on {} over lunch with the client, and will write it down later."
    )
    copy = f"The discount on {matter.number} goes to the same level as on {other.number}."
    posts = [("billing", other.lead, note.format(other.number)), ("billing", matter.lead, copy)]
    answers = {other.lead: {other.number: f"The discount on {other.number} goes to 47%."}}
    found, _, asked = notes.play(f"return await firm.discount({matter.number!r})", posts, answers)
    assert asked == [(other.lead, other.number)]
    assert (found.percent, found.by, found.on) == (47, matter.lead, NOW.date())


@pytest.mark.parametrize(("answers", "complaint"), [(False, "did not reply"), (True, "0 outcomes")])
def test_a_note_whose_outcome_nobody_tells_is_an_error(notes, answers, complaint):
    number, lead, name = notes.matter.number, notes.matter.lead, notes.name(notes.work[0].item)
    note = f"I settled a new date for the {name} on the phone, and will write it down later."
    known = {lead: {"weather": "It rains."}} if answers else {}
    look = f"return await firm.promises({number!r})"
    found, run, _ = notes.play(look, [(number, lead, note)], known)
    assert found is None
    assert complaint in run.output
