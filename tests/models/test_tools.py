"""Tools' names and schemas, the model's calls, and the end of the loop."""

import json
import re

import pytest

from cowork_servers import SERVER_NAMES
from pytest_cowork._agents.model.schemas import acceptable

from .scripted import Status, serving, write
from .wire import Call, Reply

DONE = Reply("Done.")
CLAIM = Call("claim_done")


def saying(text):
    return lambda: text


def test_awkward_names_become_distinct_and_reach_their_own_tools(play, server):
    long = "a" * 69
    tools = {
        "mail": ["mail.send", "mail_send", "search", f"{long}1", f"{long}2", "x__y"],
        "web": ["search"],
        "mail__x": ["y"],
        "1с": ["остатки"],
    }
    own = {s: serving(**{t: saying(f"{s} {t}") for t in names}) for s, names in tools.items()}

    def call_each(request):
        return Reply(calls=[Call(name) for name in request.tools() if "overlong" not in name])

    assert play(call_each, DONE, servers=(), own=own).outcome == "Done."

    assert all(re.fullmatch(r"[A-Za-z_][\w-]{0,63}", n, re.A) for n in server.requests[0].tools())
    assert server.requests[1].results() == [f"{s} {t}" for s in tools for t in tools[s]]


def test_a_tools_own_name_works_unless_it_is_shared(play, server):
    own = {"a": serving(search=saying("a"), only=saying("only")), "b": serving(search=saying("b"))}
    played = play(Reply(calls=[Call("only"), Call("search")]), DONE, servers=(), own=own)
    assert played.calls() == [("a", "only")]
    assert re.search("a__search.*b__search", server.requests[1].results()[1])


def test_no_tool_is_dropped_past_the_providers_limit(play, server):
    own = {
        "big": serving(**{f"report_{n}": saying(f"report {n}") for n in range(140)}),
        "small": serving(ping=saying("pong")),
    }
    search = Reply(calls=[Call("find_tools", {"page": page}) for page in range(3)])

    def call_all(request):
        found = [tool["name"] for page in request.results() for tool in json.loads(page)["tools"]]
        listed = [name for name in request.tools() if "__" in name]
        return Reply(calls=[*map(Call, listed), *(Call("call_tool", {"name": n}) for n in found)])

    played = play(search, call_all, DONE, dialect="openai", servers=(), own=own)

    assert played.outcome == "Done."
    assert len(server.requests[0].tools()) == 128
    assert "small__ping" in server.requests[0].tools()
    assert len(played.calls()) == len(set(played.calls())) == 141
    assert len(played.notes("tool_limit")[0]["unlisted"]) == 17
    assert len(played.notes("tool_search")) == 3


def test_a_found_tool_is_called_with_its_arguments(play, server):
    nested = {"name": write().name, "arguments": write().arguments}
    as_text = {"name": write().name, "arguments": write("other.txt").json}
    bad = [Call("find_tools", {"page": -1}), Call("call_tool", {}), Call("call_tool", {"name": []})]

    played = play(
        Reply(calls=[Call("find_tools", {"query": "Write a file"})]),
        Reply(calls=[Call("call_tool", nested), Call("call_tool", as_text), *bad]),
        DONE,
        max_tools=2,
    )

    best = json.loads(server.requests[1].results()[0])["tools"][0]
    assert (best["name"], best["arguments"]["required"]) == (write().name, ["path", "content"])
    assert {path.name for path in played.episode.workspace.iterdir()} == {"note.txt", "other.txt"}
    assert (played.outcome, len(played.notes("malformed_call"))) == ("Done.", 3)


def test_200_calls_with_one_id_get_200_results_in_order(play, server):
    calls = [Call("own__echo", {"text": f"n{number}"}, id="call_0") for number in range(200)]

    played = play(Reply(calls=calls), DONE, own={"own": serving(echo=lambda text: text)})

    assert (played.outcome, played.episode._steps) == ("Done.", 2)
    _, _, turn, *results = server.requests[1].body["messages"]
    assert [result["content"] for result in results] == [f"n{number}" for number in range(200)]
    ids = [call["id"] for call in turn["tool_calls"]]
    assert [result["tool_call_id"] for result in results] == ids
    assert len(set(ids)) == 200


@pytest.mark.parametrize("dialect", ["compatible", "responses", "anthropic"])
def test_malformed_arguments_run_nothing_and_the_episode_goes_on(play, server, dialect):
    deep = '{"a":' * 120 + "1" + "}" * 120
    bad = ['{"to":', "[1]", '"text"', '{"a": NaN}', '{"a": 1e999}', '{"a": "\\ud800"}', deep]
    calls = [Call("own__ping", arguments) for arguments in [*bad, "", " ", "{}"]]

    played = play(Reply(calls=calls), DONE, dialect=dialect, own={"own": serving(ping=lambda: "")})

    assert (played.outcome, played.calls()) == ("Done.", [("own", "ping")] * 3)
    assert [note["arguments"] for note in played.notes("malformed_call")] == bad
    assert json.dumps(server.requests[1].body).count("Nothing was run.") == len(bad)


def test_malformed_calls_go_back_in_a_form_that_a_provider_takes(play, server):
    play(Reply(calls=[Call("multi_tool_use.parallel", "{}"), Call(write().name, '{"to":')]), DONE)

    unknown, broken = [c["function"] for c in server.requests[1].body["messages"][2]["tool_calls"]]
    assert unknown["name"] == "multi_tool_use_parallel"
    assert isinstance(json.loads(broken["arguments"]), dict)
    assert "There is no tool" in server.requests[1].results()[0]


@pytest.mark.parametrize("dialect", ["compatible", "anthropic"])
def test_an_emoji_that_the_stream_parts_is_put_together(play, dialect):
    call = Call("own__echo", '{"text":"ab\ud83d\ude00cdefghijk"}')
    reply = Reply("\ud83d\ude00", [call], "Half of one: \ud83d", "c2ln")

    played = play(reply, DONE, dialect=dialect, own={"own": serving(echo=lambda text: text)})

    assert (played.outcome, played.events("message")[1]["content"]) == ("Done.", "😀")
    assert played.events("tool_call")[0]["arguments"] == {"text": "ab😀cdefghijk"}


def test_a_call_cut_off_before_its_arguments_is_not_run(play):
    reply = Reply(calls=[Call("own__ping", ""), Call("own__ping", "")], finish="length")
    played = play(reply, DONE, own={"own": serving(ping=lambda: "")}, max_tokens=10)
    assert (played.outcome, len(played.calls()), len(played.notes("reply_cut"))) == ("Done.", 1, 1)


def test_a_call_that_gemini_cannot_parse_costs_a_step_and_is_no_outage(play, server):
    played = play(Reply(finish="MALFORMED_FUNCTION_CALL"), DONE, dialect="gemini", retries=0)

    assert (played.outcome, played.episode._steps) == ("Done.", 2)
    assert "malformed" in server.requests[1].body["contents"][-1]["parts"][0]["text"]


@pytest.mark.parametrize(
    ("dialect", "finish"),
    [("openai", "content_filter"), ("anthropic", "refusal"), ("gemini", "SAFETY")],
)
def test_a_refusal_is_the_models_answer(play, dialect, finish):
    played = play(Reply(finish=finish), dialect=dialect, retries=0)
    assert (played.outcome, len(played.notes("refusal"))) == (None, 1)


def _schemas(schema):
    yield schema
    nested = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for each in [*nested, *schema.get("anyOf", []), schema.get("items")]:
        yield from _schemas(each) if each is not None else ()


def require_acceptable_to_gemini(root):
    assert root["type"] == "object"
    for schema in _schemas(root):
        assert not schema.keys() & {"$schema", "const", "oneOf", "allOf", "exclusiveMinimum"}
        assert set(schema.get("required", [])) <= schema.get("properties", {}).keys()
        if "array" in schema.get("type", []):
            assert schema["items"].keys() & {"type", "anyOf", "$ref", "enum"}
        if "$ref" in schema:
            assert list(schema) == ["$ref"]
            assert schema["$ref"].removeprefix("#/$defs/") in root["$defs"]


def test_every_tool_of_ours_is_acceptable_to_gemini(play, server):
    def chart(title: str, rows: list, items: list[list]):
        return title

    own = {"own": serving(chart=chart)}
    played = play(DONE, dialect="gemini", servers=SERVER_NAMES, own=own, max_tools=1000)

    assert played.outcome == "Done."
    declared = [
        d for tool in server.requests[0].body["tools"] for d in tool["functionDeclarations"]
    ]
    assert len(declared) == len(played.episode.tools)
    schemas = {each["name"]: each["parameters_json_schema"] for each in declared}
    for schema in schemas.values():
        require_acceptable_to_gemini(schema)
    assert list(schemas["own__chart"]["properties"]) == ["title", "rows", "items"]


def test_schemas_from_elsewhere_are_made_acceptable_and_left_unchanged():
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "definitions": {"Row": {"type": ["array", "null"]}},
        "properties": {
            "title": {"const": "x"},
            "const": {"oneOf": [{"type": "array"}, {"type": "number", "exclusiveMinimum": 0}]},
            "row": {"allOf": [{"$ref": "#/definitions/Row"}], "description": "A row."},
            "pair": {"type": "array", "items": [{"type": "string"}, {"type": "number"}]},
            "anything": True,
            "nothing": False,
        },
        "required": ["title", "gone"],
    }
    before = json.dumps(schema)

    converted = acceptable(schema, gemini=True)

    require_acceptable_to_gemini(converted)
    assert list(converted["properties"]) == ["title", "const", "row", "pair", "anything"]
    assert (converted["properties"]["title"], converted["required"]) == ({"enum": ["x"]}, ["title"])
    assert json.dumps(schema) == before


def test_a_free_form_object_stays_open_and_an_array_gets_items(play, server):
    def fill(cells: dict, rows: list):
        return ""

    play(DONE, dialect="openai", own={"own": serving(fill=fill)})

    tool = server.requests[0].tools()["own__fill"]
    assert not tool.get("strict")
    assert tool["parameters"]["properties"]["cells"].get("additionalProperties") is not False
    assert tool["parameters"]["properties"]["rows"]["items"] == {}


def test_after_claim_done_the_model_has_one_more_turn_and_no_tool(play, server):
    played = play(
        Reply(calls=[CLAIM, write()]), Reply("All done.", [write()]), local=["claim_done"]
    )

    assert (played.outcome, len(server.requests)) == ("All done.", 2)
    assert list(played.episode.workspace.iterdir()) == []


def test_claim_done_on_the_last_step_is_done(play):
    played = play(Reply("All done.", [CLAIM]), local=["claim_done"], max_steps=1)
    assert (played.outcome, played.episode._steps) == ("All done.", 1)


def test_a_final_reply_lost_to_an_outage_is_not_graded(play):
    played = play(Reply(calls=[CLAIM]), Status(503), local=["claim_done"], retries=0)
    assert played.ending.stop_reason == "provider_outage"


def test_a_model_that_never_stops_runs_out_of_steps(play, server):
    ending = play(Reply(calls=[write(), write()]), max_steps=3).ending
    assert (ending.stop_reason, ending.fault, len(server.requests)) == ("max_steps", None, 3)
