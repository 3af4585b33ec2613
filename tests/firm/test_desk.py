"""What a solution reads through the tools, against the ledger that keys are made from."""

import pickle
from collections import Counter

import pytest

from cowork_world._firm.store import world_at

SERVERS = ["teamly", "clio", "slack", "emails", "meetings", "imanage", "filesystem"]
FIELDS = {
    "promises": "matter item made holders holder first_due due status revisions handed closed",
    "blockers": "matter item raised since owner source status reminders reminded",
    "papers": "matter item approved approver approved_on sent sender sent_on",
    "versions": "number author saved",
    "discount": "matter percent revisions by on",
    "unbilled": "matter person day hours category written_off value",
    "ownership": "company owner changes previous",
}
SOLVE = """
    import pickle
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


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    "which", [pytest.param("3:5", id="two"), pytest.param(":", id="all", marks=pytest.mark.slow)]
)
def test_the_text_establishes_the_key(play, lang, which):
    found, run = play(EVERYTHING.format(which=which), lang)
    assert run.ending() == ("passed", "done", 1), run.output
    assert all(any(each[kind] for each in found[0].values()) for kind in [*FIELDS][:3])
    wrong = differences(flat(*found), key(world_at(None).ledger, *found))
    assert not wrong, "\n".join(wrong)
