"""People played by a model, which is a scripted endpoint on loopback."""

import json
from collections import Counter

import pytest

from cowork_world._firm import events as e
from cowork_world._firm.actors import Cue
from cowork_world._firm.actors.briefing import instructions, situation
from cowork_world._firm.actors.model import ModelActor
from cowork_world._firm.acts import KINDS, Act, Ref
from cowork_world._firm.calls import Calls
from cowork_world._firm.products.printout import printout
from cowork_world._firm.store import world_at
from tests.models.scripted import KEY, Scripted, refusal
from tests.models.wire import Reply

from .story import ACCOUNTANCY, OPEN, SECRET, Story, feb

ONE_DAY = ("simulate", "three.toml", "--days=4")
TWO_DAYS = ("simulate", "three.toml", "--days=5")


@pytest.fixture
def server(project, monkeypatch):
    """The firm is cut down to Irina, Denis, Zoya and one matter, since each cue is a request."""
    gone = ("boris", "vera", "olga", "timur", "kira")
    lines = ACCOUNTANCY.read_text(encoding="utf-8").splitlines()
    spec = "\n".join(line for line in lines if not line.startswith(gone))
    project.write("three.toml", spec.replace("matters = 4\nrestricted = 1", "matters = 1"))
    with Scripted() as server:
        monkeypatch.setenv("MODEL_API_URL", f"{server.url}/v1")
        monkeypatch.setenv("MODEL_API_KEY", KEY)
        yield server


def known_in(request):
    return json.loads(request.body["messages"][-1]["content"])


def sensible(request):
    """Denis promises the sample, and moves it on the next day. He repeats the key aloud."""
    known = known_in(request)
    if known["you"] != "denis" or known["moment"] not in ("plan", "work", "close"):
        return Reply('{"actions": []}')
    [matter] = known["your_matters"]
    promise = {"kind": "promise", "item": "sample", "ref": {"how": "on", "day": "2026-03-17"}}
    move = {"kind": "move", "item": "sample", "ref": {"how": "later", "n": 2}}
    aloud = {"kind": "noted", "text": f"I was sent {request.headers['Authorization']}."}
    on_matter = {"matter": matter, "venue": matter, "category": "drafting"}
    action = {
        "plan": {"type": "plan", "blocks": [{"slot": 0, "slots": 1, **on_matter}]},
        "work": {
            "type": "chat",
            "venue": matter,
            "acts": [move if known.get("promises") else promise, aloud],
        },
        "close": {"type": "timesheet", "lines": [{"tenths": 5, **on_matter}]},
    }[known["moment"]]
    return Reply(f"Here you are:\n```json\n{json.dumps({'actions': [action]})}\n```")


def log_of(project, folder):
    return (project.path / folder / "world.jsonl").read_bytes()


def test_a_model_plays_and_its_world_replays_offline(cowork, project, server, monkeypatch):
    server.script = [sensible]
    status, said = cowork(*TWO_DAYS, "--out=played", "--model=mymodel", "-n3")
    asked = len(server.requests)
    assert (status, f"Asked the model {asked} times: {110 * asked} tokens." in said) == (0, True)
    world = world_at(project.path / "played")
    sample = world.ledger.promises.of[OPEN]["sample"]
    assert (sample.holder, str(sample.due), sample.revisions) == ("denis", "2026-03-19", 1)
    assert len(world.records.matters[OPEN].entries) == 2

    text = "".join(printout(world, "en", world.began, sample.due))
    assert "I was sent Bearer [hidden]." in text
    files = [path for path in (project.path / "played").rglob("*") if path.is_file()]
    assert sum(path.parent.name == "calls" for path in files) == asked
    assert KEY not in said + "".join(path.read_text(encoding="utf-8") for path in files)

    monkeypatch.delenv("MODEL_API_URL")
    monkeypatch.delenv("MODEL_API_KEY")
    assert cowork(*TWO_DAYS, "--out=again", "--replay=played")[0] == 0
    assert (log_of(project, "again"), len(server.requests)) == (log_of(project, "played"), asked)

    entry = next(path for path in files if path.parent.name == "calls")
    for spoil, complaint in (lambda: entry.write_text("[]"), "damaged"), (entry.unlink, "missing"):
        spoil()
        status, said = cowork(*TWO_DAYS, "--out=third", "--replay=played")
        assert (status, f"{entry.name} is {complaint}" in said) == (2, True), said


def test_a_run_that_the_provider_stops_goes_on_without_asking_twice(cowork, project, server):
    server.script = [sensible]
    cowork(*ONE_DAY, "--out=whole", "--model=mymodel")
    needed = len(server.requests)

    server.requests.clear()
    busy = refusal("compatible", 429, {"Retry-After": "0"}, f"Slow down, {KEY}.")
    server.script = [busy, *[sensible] * 4, refusal("compatible", 401, message=f"Bad key {KEY}.")]
    status, said = cowork(*ONE_DAY, "--out=stopped", "--model=mymodel")
    assert (status, "retry: " in said, "refused access" in said) == (2, True, True), said
    assert KEY not in said

    server.script = [sensible]
    assert cowork(*ONE_DAY, "--out=stopped", "--model=mymodel")[0] == 0
    assert len(server.requests) == needed + 2
    assert log_of(project, "stopped") == log_of(project, "whole")


def test_what_a_model_invents_is_rejected_and_it_is_told_why(cowork, project, server):
    def inventing(request):
        if (known_in(request)["you"], known_in(request)["moment"]) != ("denis", "work"):
            return sensible(request)
        actions = [
            {"type": "chat", "venue": "M-7", "acts": [{"kind": "noted"}]},
            {"type": "chat", "venue": OPEN, "acts": [{"kind": "deliver", "item": "sample"}]},
            {"type": "opened", "matter": "M-7"},
            {"type": "noted", "matter": OPEN},
        ]
        return Reply(json.dumps({"actions": actions}))

    server.script = [inventing]
    status, said = cowork(*ONE_DAY, "--out=firm", "--model=mymodel")
    assert (status, "chat messages: 0, mails: 0, rejected: 4" in said) == (0, True), said
    done = [x.what for x in world_at(project.path / "firm").events if x.by == "denis"]
    assert [x.type for x in done] == ["plan", *["rejected"] * 3, "noted", "rejected"]
    assert done[1].reason == "there is no open matter or channel 'M-7'"
    assert done[2].reason == "there is no work 'sample'"
    assert done[3].reason.startswith("not an action: Input tag 'opened'")
    assert done[5].reason == f"denis has never said anything on {OPEN}"
    last = [known for known in map(known_in, server.requests) if known["you"] == "denis"][-1]
    assert done[2].reason in str(last["lately_rejected"])


def test_a_model_that_answers_garbage_leaves_a_whole_log_of_rejections(cowork, project, server):
    project.write("pyproject.toml", '[tool.cowork.agents.cheap]\nmodel = "tiny"\ntemperature = 0.5')
    server.script = [Reply("As a language model, {I cannot"), Reply(""), Reply("\0\ud83d")]
    assert cowork(*ONE_DAY, "--out=firm", "--model=cheap")[0] == 0
    assert {(x.body["model"], x.body["temperature"]) for x in server.requests} == {("tiny", 0.5)}
    events = world_at(project.path / "firm").events
    assert events[0].what.actors == "openai_compatible:tiny"
    done = Counter(event.what.type for event in events if event.by != e.OFFICE)
    assert done == {"rejected": len(server.requests)}


@pytest.mark.parametrize(
    "answer",
    [
        "[]",
        '{"actions": "none"}',
        '{"actions": [null]}',
        '{"actions": [{"type": "chat"}]}',
        '{"actions": [{"type": "noted", "matter": "\\ud83d"}]}',
        '{"actions": [{"type": "reaction", "message": NaN, "emoji": "eyes"}]}',
        json.dumps({"actions": [{"type": "noted", "matter": OPEN}] * 9}),
        '{"actions": [' + "[" * 900 + "]" * 900 + "]}",
        '{"actions": ' + "[" * 19_000,
        '{"actions": [' + "9" * 5000 + "]}",
        '{"actions": []}' + " " * 20_000,
    ],
    ids=lambda answer: answer[:40],
)
def test_an_answer_of_the_wrong_shape_is_one_rejection(tmp_path, answer):
    actor = ModelActor(Calls(tmp_path, "any", lambda *_: answer))
    [only] = actor.decide(Story().world, Cue("work", "denis", feb(3), 0))
    assert (only.type, only.action) == ("rejected", "answer")


def test_a_world_of_rules_has_nothing_to_replay(cowork, small, small_folder):
    assert "nothing to replay" in cowork("simulate", "--out=firm", "--replay", small_folder)[1]


def test_a_model_is_told_of_every_act_and_only_what_its_person_could_know():
    story = Story()
    rules = instructions(story.world.spec).partition("\nActs:")[0]
    assert [k for k in KINDS if k not in rules and not k.startswith("hint_")] == []
    for venue in (OPEN, SECRET, "owners", "@irina"):
        story.happen(e.Chat(venue, (Act("noted", text=f"Said in {venue}"),)), "boris")
    story.say("denis", "promise", "sample", Ref("on", day=feb(20)))
    story.happen(e.Mail(OPEN, (Act("noted", text="Said to the client"),), ("kolos",)), "irina")

    def told(who, venue=OPEN):
        return situation(story.world, Cue("work", who, story.day, story.slot, venue))

    assert [told(who).count("Said ") for who in ("irina", "denis", "kolos")] == [3, 2, 1]
    assert SECRET not in told("irina") + told("irina", "billing")
    assert SECRET in told("boris")
    assert ["2026-02-20" in told(who) for who in ("irina", "kolos")] == [True, False]
