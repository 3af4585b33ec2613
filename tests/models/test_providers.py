"""Each provider's wire format, in both directions."""

import base64
import json

import pytest
from mcp import types

from .scripted import DIALECTS, KEY, Altered, serving, write
from .wire import Call, Reply

THOUGHT = "Сначала запишу ответ, then check it."
SIGNATURE = base64.b64encode(b"signed by the provider \xfb\xff\xfe").decode()
PIXEL = base64.b64encode(b"\x89PNG\r\n\x1a\n and a pixel").decode()


@pytest.mark.parametrize("dialect", DIALECTS)
def test_parallel_calls_run_in_order_and_tokens_add_up(play, server, dialect):
    read = Call("filesystem__read_text_file", {"path": "note.txt"})
    calls = [write(content="old"), write(content="Ответ: 42"), read]

    played = play(
        Reply("Writing.", calls, tokens=(1000, 50, 0)),
        Reply("Готово.", tokens=(1200, 20, 900)),
        dialect=dialect,
    )

    assert played.outcome == "Готово."
    assert played.events("tool_call")[-1]["content"][0]["text"] == "Ответ: 42"
    assert [event["content"] for event in played.events("message")] == ["Writing.", "Готово."]
    usage = played.episode._usage
    assert (usage.input, usage.output, usage.cached, played.episode._steps) == (2200, 70, 900, 2)
    assert (usage.cost is None) == (dialect in ("compatible", "aihubmix"))
    first, second = server.requests
    header = "x-goog-api-key" if dialect == "gemini" else "Authorization"
    assert first.headers[header].removeprefix("Bearer ") == KEY
    sent = json.dumps(second.body, ensure_ascii=False)
    assert sent.count("You are an assistant.") == 1
    assert sent.count("Ответ: 42") == 2


def _strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_model_gets_the_tasks_prompts_and_no_other_prose(play, server, dialect):
    play(Reply("Done."), dialect=dialect)
    prose = {text for text in _strings(server.requests[0].body | {"tools": []}) if " " in text}
    assert prose == {"You are an assistant.", "Do the job."}


def _thinking(play, server, dialect, **options):
    reply = Reply(calls=[write()], thought=THOUGHT, signature=SIGNATURE)
    played = play(reply, Reply(calls=[write()]), Reply("Done."), dialect=dialect, **options)
    assert played.outcome == "Done."
    assert (played.events("message")[0]["role"], played.events("message")[0]["content"]) == (
        "reasoning",
        THOUGHT,
    )
    return server.requests[-1].body


@pytest.mark.parametrize("dialect", ["compatible", "deepseek"])
def test_reasoning_content_comes_back(play, server, dialect):
    assert _thinking(play, server, dialect)["messages"][2]["reasoning_content"] == THOUGHT


def test_anthropics_thinking_block_comes_back(play, server):
    body = _thinking(play, server, "anthropic", reasoning_effort="high")
    block = {"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}
    assert body["messages"][1]["content"][0] == block


def test_geminis_thought_signature_comes_back_on_its_call(play, server):
    parts = _thinking(play, server, "gemini")["contents"][1]["parts"]
    [call] = [part for part in parts if "functionCall" in part]
    assert base64.urlsafe_b64decode(call["thoughtSignature"]) == base64.b64decode(SIGNATURE)


def test_openrouters_reasoning_details_come_back(play, server):
    [detail] = _thinking(play, server, "openrouter")["messages"][2]["reasoning_details"]
    assert (detail["text"], detail["signature"]) == (THOUGHT, SIGNATURE)


def test_openais_encrypted_reasoning_comes_back(play, server):
    items = _thinking(play, server, "responses", reasoning_effort="high")["input"]
    assert [i["encrypted_content"] for i in items if i.get("type") == "reasoning"] == [SIGNATURE]


def test_a_thought_signature_comes_back_through_a_gateway(play, server):
    extra = {"google": {"thought_signature": SIGNATURE}}
    signed = f'"type": "function", "extra_content": {json.dumps(extra)}'

    def sign(events):
        return [event.replace('"type": "function"', signed) for event in events]

    played = play(Altered(Reply(calls=[write()]), sign), Reply("Done."), model="gemini-3.5-flash")

    assert played.outcome == "Done."
    assert server.requests[1].body["messages"][2]["tool_calls"][0]["extra_content"] == extra


@pytest.mark.parametrize(
    ("dialect", "asked"), [("anthropic", True), ("openrouter", True), ("compatible", False)]
)
def test_caching_is_asked_for_where_it_has_to_be(play, server, dialect, asked):
    assert play(Reply("Done."), dialect=dialect).outcome == "Done."
    assert ("cache_control" in json.dumps(server.requests[0].body)) == asked


SAMPLING = {"temperature": 0.25, "top_p": 0.5, "max_tokens": 777, "seed": 7}


@pytest.mark.parametrize(
    ("dialect", "options", "expected"),
    [
        ("compatible", SAMPLING, SAMPLING),
        ("compatible", {"reasoning_effort": "low"}, {"reasoning_effort": "low"}),
        ("openai", {"max_tokens": 777}, {"max_completion_tokens": 777}),
        ("openai", {"max_tokens": 777, "api": "responses"}, {"max_output_tokens": 777}),
        ("responses", {"reasoning_effort": "low"}, {"reasoning": {"effort": "low"}}),
        ("deepseek", {"max_tokens": 777, "reasoning_effort": "high"}, None),
        ("openrouter", {"reasoning_effort": "low"}, {"reasoning": {"effort": "low"}}),
        ("anthropic", {"temperature": 0.25, "max_tokens": 777}, None),
        ("anthropic", {"reasoning_effort": "low"}, {"output_config": {"effort": "low"}}),
        (
            "gemini",
            SAMPLING,
            {"generationConfig": {"temperature": 0.25, "topP": 0.5, "maxOutputTokens": 777}},
        ),
    ],
)
def test_settings_reach_the_request(play, server, dialect, options, expected):
    extra = {"routing": {"order": ["a", "b"]}}

    assert play(Reply("Done."), dialect=dialect, extra_body=extra, **options).outcome == "Done."

    for name, value in ((expected or options) | extra).items():
        sent = server.requests[0].body[name]
        assert value.items() <= sent.items() if isinstance(value, dict) else sent == value


def test_the_idle_limit_is_not_sent_to_gemini_as_a_deadline(play, server):
    play(Reply("Done."), dialect="gemini", idle_timeout=20)
    assert int(server.requests[0].headers.get("X-Server-Timeout", 600)) >= 600


@pytest.mark.parametrize(
    ("dialect", "options", "cost"),
    [
        ("compatible", {"prices": {"input": 2, "output": 10, "cache_read": 0.5}}, 0.0024),
        ("compatible", {"prices": {"input": 2, "output": 10}}, 0.003),
        ("openai", {}, (600 * 2 + 400 * 0.5 + 100 * 8) / 10**6),
        ("anthropic", {}, (600 * 3 + 400 * 0.3 + 100 * 15) / 10**6),
        ("openrouter", {}, 0.0125),
        ("openai", {"model": "unlisted"}, None),
        ("compatible", {"model": "gpt-4.1"}, None),
    ],
)
def test_cost(play, dialect, options, cost):
    played = play(Reply("Done.", tokens=(1000, 100, 400)), dialect=dialect, **options)
    assert (played.outcome, played.episode._usage.cost) == ("Done.", pytest.approx(cost))


@pytest.mark.parametrize(
    ("dialect", "options", "shown"),
    [
        *((dialect, {}, True) for dialect in ("openai", "responses", "anthropic", "gemini")),
        ("deepseek", {}, False),
        ("compatible", {}, False),
        ("compatible", {"images": True}, True),
        ("anthropic", {"images": False}, False),
    ],
)
def test_an_image_reaches_only_a_model_that_takes_it(play, server, dialect, options, shown):
    camera = serving(snap=lambda: types.ImageContent(data=PIXEL, mime_type="image/png"))
    script = Reply(calls=[Call("camera__snap")]), Reply("Done.")

    assert play(*script, dialect=dialect, own={"camera": camera}, **options).outcome == "Done."

    sent = json.dumps(server.requests[1].body)
    assert (PIXEL in sent, "An image (image/png) that cannot" in sent) == (shown, not shown)
