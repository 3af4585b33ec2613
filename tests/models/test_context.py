"""Long results, trimming, and the overflow that trimming cannot cure."""

import json
import re

import pytest

from .scripted import Status, refusal, serving
from .wire import Call, Reply

DONE = Reply("Done.")
OVERFLOWS = {
    "openai": Status(400, {"error": {"code": "context_length_exceeded", "message": "Too long."}}),
    "anthropic": refusal("anthropic", 400, message="prompt is too long: 9 tokens > 8 maximum"),
    "gemini": refusal(
        "gemini",
        400,
        message="The input token count (9) exceeds the maximum number of tokens allowed (8).",
    ),
    "deepseek": refusal("deepseek", 400, message="This model's maximum context length is 8 tokens"),
    "openrouter": Status(413),
}


def lines(count: int, padding: str = ""):
    """Ten characters each, and no two alike."""
    figures = "".join(f"{number:09}\n" for number in range(count))
    return figures.translate(str.maketrans("0123456789", "abcdefghij"))


@pytest.fixture
def reading(play):
    def reading(*script, **options):
        return play(
            *script,
            servers=(),
            own={"own": serving(lines=lines, figures=lambda: "1234567," * 1200)},
            **options,
        )

    return reading


def read(characters, **more):
    return Call("own__lines", {"count": characters // 10, **more})


def tokens_in(request):
    """A token for each digit, as with the tokenizers of Qwen and SmolLM."""
    others, digits = re.subn(r"\d", "", json.dumps(request.body))
    return digits + len(others) // 4


def within(window, *replies):
    """A script that counts tokens, and refuses a request that is too long as llama.cpp does."""
    replies = list(replies)

    def answer(request):
        if (tokens := tokens_in(request)) > window:
            error = {
                "type": "exceed_context_size_error",
                "n_prompt_tokens": tokens,
                "n_ctx": window,
            }
            return Status(400, {"error": {"code": 400, "message": "Too long.", **error}})
        reply = replies.pop(0)
        return Reply(reply.text, reply.calls, tokens=(tokens, 10, 0))

    return answer


def test_a_5_mb_result_is_cut_with_a_notice_and_can_be_paged(reading, server):
    def view_the_last_page(request):
        notice = re.search(r'id="(\w+)".* pages 0 to (\d+)', request.results()[0])
        return Reply(
            calls=[Call("view_overlong_output", {"id": notice[1], "page": int(notice[2])})]
        )

    script = Reply(calls=[read(5_000_000)]), view_the_last_page, DONE

    assert reading(*script, max_result_characters=1000).outcome == "Done."

    cut, page = server.requests[-1].results()
    assert cut.startswith(f"{lines(100)}\n[Cut after 1,000 of 5,000,000 characters.")
    assert page.endswith(lines(500_000)[-10_000:])


def test_a_page_of_history_is_not_cut(reading, server):
    view = Call("history", {"action": "view", "seq": 0})
    script = Reply(calls=[read(9000)]), Reply(calls=[view]), DONE
    reading(*script, local=["history"], max_result_characters=1000)
    assert server.requests[-1].results()[1].endswith(lines(900))


@pytest.mark.parametrize("dialect", OVERFLOWS)
def test_an_overflow_on_turn_3_is_not_retried_as_an_outage(reading, server, dialect):
    turn = Reply(calls=[read(20)])

    played = reading(turn, turn, OVERFLOWS[dialect], dialect=dialect)

    assert (played.ending.stop_reason, played.ending.fault) == ("context_overflow", None)
    assert (len(server.requests), played.episode._steps, played.notes("retry")) == (3, 3, [])


def test_trimming_gives_up_in_a_few_requests(reading, server):
    played = reading(*[Reply(calls=[read(30_000)])] * 8, OVERFLOWS["openai"])

    assert played.ending.stop_reason == "context_overflow"
    sizes = [tokens_in(request) for request in server.requests[8:]]
    assert 1 < len(sizes) < 10
    assert sizes == sorted(set(sizes), reverse=True)


def test_a_known_window_is_never_overflowed(reading, server):
    replies = [*[Reply(calls=[read(6000)])] * 12, DONE]

    played = reading(within(8000, *replies), context_window=8000)

    assert (played.outcome, len(server.requests)) == ("Done.", 13)
    assert 0 < len(played.notes("trim")) <= 5
    last = server.requests[-1]
    assert last.body["messages"][1]["content"] == "Do the job."
    assert (len(last.results()), last.results()[-1]) == (12, lines(600))
    removed = re.match(r'\[Removed .*id="(\w+)"', last.results()[0])
    assert played.episode._session.outputs[removed[1]] == lines(600)


def test_the_window_is_learnt_from_an_overflow_which_costs_no_step(reading, server):
    played = reading(within(8000, *[Reply(calls=[read(6000)])] * 12, DONE))
    assert (played.outcome, played.episode._steps, len(server.requests)) == ("Done.", 13, 14)


def test_one_turn_that_would_fill_the_window_is_cut(reading, server):
    turn = Reply(calls=[read(50), *[read(20_000)] * 10])

    assert reading(within(8000, turn, DONE), context_window=8000).outcome == "Done."

    _, last = server.requests
    short, *long = last.results()
    assert (short, ["[Cut after" in result for result in long]) == (lines(5), [True] * 10)


def test_figures_are_known_to_take_more_room_than_prose(reading, server):
    script = within(8000, Reply(calls=[Call("own__figures")]), DONE)
    assert (reading(script, context_window=8000).outcome, len(server.requests)) == ("Done.", 2)


def test_the_oldest_turns_go_when_their_calls_fill_the_window(reading, server):
    replies = [*[Reply(calls=[read(10, padding="x" * 3000)])] * 15, DONE]

    played = reading(within(8000, *replies), context_window=8000)

    assert (played.outcome, len(server.requests)) == ("Done.", 16)
    _, prompt, *turns = server.requests[-1].body["messages"]
    dropped = 15 - len(turns) // 2
    assert prompt["content"].startswith(f"Do the job.\n\n[Your first {dropped} turns were removed")
    assert [m["role"] for m in turns] == ["assistant", "tool"] * (15 - dropped)


def test_the_model_can_see_and_trim_its_context(reading, server):
    manage = [Call("manage_context"), Call("manage_context", {"action": "trim"})]
    script = within(50_000, Reply(calls=[read(30_000)]), Reply(calls=manage), DONE)

    played = reading(script, local=["manage_context"], context_window=50_000)

    removed, before, after = server.requests[-1].results()
    before, after = json.loads(before), json.loads(after)
    assert removed.startswith("[Removed")
    assert before["tokens"] == pytest.approx(tokens_in(server.requests[1]), abs=100)
    assert (before["context_window"], after["trimmed_results"]) == (50_000, 1)
    assert after["percent_full"] < 5 < before["percent_full"]
    assert len(played.notes("trim")) == 1


@pytest.mark.parametrize(
    ("options", "finish", "tokens", "stop_reason"),
    [
        ({"dialect": "anthropic"}, "model_context_window_exceeded", (9, 9), "context_overflow"),
        ({"context_window": 8000}, "length", (7000, 1000), "context_overflow"),
        ({}, "length", (1530, 6), "context_overflow"),
        ({"context_window": 8000}, "length", (1530, 6), "done"),
        ({"max_tokens": 6}, "length", (1530, 6), "done"),
        ({}, "length", (1530, 4096), "done"),
    ],
)
def test_a_reply_is_cut_by_the_window_or_by_its_limit(play, options, finish, tokens, stop_reason):
    played = play(Reply("Half", finish=finish, tokens=(*tokens, 0)), **options)
    assert played.ending.stop_reason == stop_reason
    assert len(played.notes("reply_cut")) == (stop_reason == "done")
