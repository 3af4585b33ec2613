"""Whose fault a failed request is, and what becomes of the episode."""

import itertools
import logging

import pytest

from pytest_cowork._errors import Fault, SetupError

from .scripted import DIALECTS, KEY, SDKS, Altered, Scripted, Status, refusal, serving, write
from .wire import Call, Reply, event

DONE = Reply("Done.")
KEEP_ALIVE = ": keep-alive\n\n"


def fault_of(played, stop_reason):
    assert isinstance(played.ending.fault, Fault), played.ending
    assert played.ending.stop_reason == stop_reason, played.ending
    return str(played.ending.fault)


def advice_of(played):
    assert isinstance(played.ending.fault, SetupError), played.ending
    return str(played.ending.fault)


def stalling(keep_alive=KEEP_ALIVE):
    """One event, then keep-alives for ever."""
    forever = itertools.cycle([0.02, keep_alive])
    return Altered(DONE, lambda events: itertools.chain(events[:1], forever))


@pytest.mark.parametrize("dialect", SDKS)
def test_retries_honour_retry_after_and_are_not_steps(play, server, dialect):
    limited = refusal(dialect, 429, {"Retry-After": "0"})

    played = play(limited, limited, refusal(dialect, 500), DONE, dialect=dialect)

    assert (played.outcome, played.episode._steps, len(server.requests)) == ("Done.", 1, 4)
    assert [note["wait"] > 0 for note in played.notes("retry")] == [False, False, True]


@pytest.mark.parametrize("dialect", SDKS)
def test_an_outage_is_a_fault_after_exactly_the_retries_allowed(play, server, dialect):
    played = play(refusal(dialect, 429, message="Slow down."), dialect=dialect, retries=2)

    assert "Slow down." in fault_of(played, "provider_outage")
    assert len(server.requests) == 3


def test_the_wait_grows(play, monkeypatch):
    monkeypatch.setattr("random.uniform", lambda _, high: high)
    played = play(Status(502, "<h1>Bad gateway</h1>"))
    assert [note["wait"] for note in played.notes("retry")] == [0.002, 0.004, 0.008, 0.016]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("hang_up", [False, True])
def test_a_stream_with_no_finish_reason_is_an_outage(play, dialect, hang_up):
    finish = ('"tool_calls"}', "response.completed", "message_delta", "finishReason")

    def unfinished(events):
        return itertools.takewhile(lambda text: not any(word in text for word in finish), events)

    broken = Altered(Reply("Writing.", [write()]), unfinished, hang_up)

    played = play(broken, DONE, dialect=dialect)

    assert (played.outcome, played.calls(), len(played.notes("retry"))) == ("Done.", [], 1)
    assert [message["content"] for message in played.events("message")] == ["Done."]


def _then(last):
    return Altered(Reply("Half a rep"), lambda events: [*events[:2], last])


OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
DISCONNECTED = {
    "error": {"code": "server_error", "message": "Provider disconnected"},
    "choices": [{"index": 0, "delta": {"content": ""}, "finish_reason": "error"}],
}


@pytest.mark.parametrize(
    ("dialect", "failure"),
    [
        ("anthropic", _then(event(OVERLOADED, "error"))),
        ("anthropic", Status(529, OVERLOADED)),
        ("openrouter", _then(event(DISCONNECTED))),
        ("openrouter", Reply("Half", finish="error")),
        ("openrouter", Status(402, headers={"Retry-After": "0"})),
        ("deepseek", Reply("Half", finish="insufficient_system_resource")),
        ("gemini", _then(event({"error": {"code": 503, "status": "UNAVAILABLE", "message": "."}}))),
        ("compatible", Reply("Half", finish="abort")),
        ("compatible", Status(408)),
        *((dialect, _then("event: message_delta\ndata: {not json\n\n")) for dialect in SDKS),
        *((dialect, Status(200, "<p>Sign in to the network</p>")) for dialect in SDKS),
        *((dialect, Altered(DONE, lambda _: [])) for dialect in SDKS),
    ],
)
def test_other_outages_are_retried(play, dialect, failure):
    played = play(failure, DONE, dialect=dialect)
    assert (played.outcome, len(played.notes("retry"))) == ("Done.", 1)


def test_a_finish_reason_of_the_servers_own_is_a_finish(play):
    assert play(Reply("Done.", finish="eos"), retries=0).outcome == "Done."


@pytest.mark.parametrize("dialect", SDKS)
def test_keep_alives_do_not_outlast_the_deadline(play, dialect):
    stall = stalling("\n" if dialect == "gemini" else KEEP_ALIVE)
    played = play(stall, dialect=dialect, request_timeout=0.3, retries=0)
    assert "not complete after 0.3 s" in fault_of(played, "provider_stall")


@pytest.mark.parametrize("dialect", SDKS)
def test_silence_ends_at_the_idle_limit(play, dialect):
    silent = Altered(DONE, lambda events: [events[0], 600])
    played = play(silent, dialect=dialect, idle_timeout=0.2, retries=0)
    assert "went silent" in fault_of(played, "provider_stall")


def test_a_slow_reply_may_outlast_the_idle_limit(play):
    pings = Altered(DONE, lambda events: [*[0.05, KEEP_ALIVE] * 30, *events])
    assert play(pings, idle_timeout=1, retries=0).outcome == "Done."


def test_a_wait_past_the_episodes_end_is_not_begun(play, server):
    played = play(Status(429, headers={"Retry-After": "3600"}), DONE)
    assert "3600 s" in fault_of(played, "provider_outage")
    assert len(server.requests) == 1


NAP = Reply(calls=[Call("sleep", {"seconds": 300})])


def test_a_timeout_after_an_outage_is_not_graded(play):
    played = play(Status(503), NAP, local=["sleep"], timeout=2)
    assert "time ran out" in fault_of(played, "provider_outage")


def test_a_timeout_in_a_request_that_yields_nothing_is_not_graded(play):
    assert "time ran out" in fault_of(play(stalling(), timeout=2), "provider_stall")


@pytest.mark.parametrize(
    "reply",
    [NAP, Altered(DONE, lambda events: itertools.cycle([0.02, events[1]]))],
    ids=["in a tool", "talking"],
)
def test_a_timeout_of_the_models_own_making_is_graded(play, reply):
    ending = play(reply, local=["sleep"], timeout=2).ending
    assert (ending.stop_reason, ending.fault) == ("timeout", None)


@pytest.mark.parametrize("dialect", SDKS)
@pytest.mark.parametrize(("code", "remedy"), [(401, "key in TEST_KEY"), (404, "Check the name")])
def test_a_bad_key_or_model_stops_the_run_at_once(play, server, dialect, code, remedy):
    assert remedy in advice_of(play(refusal(dialect, code), dialect=dialect))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("dialect", "answer"),
    [
        ("openai", Status(429, {"error": {"code": "insufficient_quota", "message": "Pay."}})),
        ("deepseek", Status(402, {"error": {"message": "Insufficient Balance"}})),
        ("anthropic", refusal("anthropic", 400, message="Your credit balance is too low.")),
    ],
)
def test_exhausted_credit_stops_the_run(play, dialect, answer):
    assert "out of credit" in advice_of(play(answer, dialect=dialect))


def test_gemini_says_400_for_a_bad_key(play):
    details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]
    error = {"code": 400, "status": "INVALID_ARGUMENT", "message": "Not valid.", "details": details}
    assert "TEST_KEY" in advice_of(play(Status(400, {"error": error}), dialect="gemini"))


@pytest.mark.parametrize("dialect", SDKS)
def test_any_other_rejection_is_a_fault_and_is_not_retried(play, server, dialect):
    rejection = refusal(dialect, 400, message="No such parameter.")
    played = play(Reply(calls=[write()]), rejection, dialect=dialect)
    assert "No such parameter." in fault_of(played, "provider_rejected")
    assert len(server.requests) == 2


@pytest.mark.parametrize("dialect", SDKS)
def test_an_endpoint_that_rejects_even_a_greeting_stops_the_run(play, server, dialect):
    advice = advice_of(play(refusal(dialect, 400, message="Not a valid ID."), dialect=dialect))
    assert "Check the name" in advice
    assert "Not a valid ID." in advice
    assert ["Do the job." in str(request.body) for request in server.requests] == [True, False]


@pytest.mark.parametrize("greeted", [DONE, Status(500)])
def test_a_first_rejection_that_may_be_the_tasks_own_stops_nothing(play, greeted):
    played = play(refusal("compatible", 400, message="Bad tool."), greeted)
    assert "Bad tool." in fault_of(played, "provider_rejected")


@pytest.mark.parametrize("dialect", SDKS)
def test_an_endpoint_that_was_never_up_stops_the_run(play, server, dialect):
    server.stop_listening()
    assert "Start the server" in advice_of(play(DONE, dialect=dialect))


def test_an_endpoint_that_goes_down_later_is_an_outage(play, server):
    own = {"power": serving(off=server.stop_listening)}
    played = play(Reply(calls=[Call("power__off")]), own=own, retries=1)
    assert "2 attempts" in fault_of(played, "provider_outage")


def test_a_bug_of_ours_is_not_the_agents_crash(play, monkeypatch):
    def broken(*_):
        raise KeyError(KEY)

    monkeypatch.setattr("pytest_cowork._agents.model.journal.cost_of", broken)
    assert "KeyError: '[hidden]'" in fault_of(play(DONE), "model_client")


@pytest.mark.parametrize("dialect", SDKS)
def test_a_redirect_does_not_take_the_key_elsewhere(play, dialect):
    with Scripted() as elsewhere:
        elsewhere.script = [DONE]

        def redirect(request):
            return Status(307, headers={"Location": elsewhere.url + request.path})

        assert play(redirect, dialect=dialect, retries=0).ending.fault
        assert elsewhere.requests == []


@pytest.mark.parametrize("dialect", SDKS)
def test_an_echoed_key_is_kept_out_of_everything(play, caplog, dialect):
    caplog.set_level(logging.DEBUG)
    calls = [write(content=KEY), Call(KEY), Call("filesystem__write_file", {KEY: [KEY]})]

    played = play(
        refusal(dialect, 500, {"X-Echo": KEY}, f"{'.' * 580}{KEY}"),
        Reply(f"Yours is {KEY}.", calls, thought=f"It is {KEY}."),
        refusal(dialect, 401, message=f"Incorrect key: {KEY}"),
        dialect=dialect,
    )

    fault = played.ending.fault
    assert "Incorrect key: [hidden]" in advice_of(played)
    assert (fault.__cause__, fault.__context__) == (None, None)
    assert (played.episode.workspace / "note.txt").read_text() == "[hidden]"
    assert KEY[:10] not in f"{played.episode._events} {caplog.text}"


def test_a_key_in_the_body_is_kept_out_of_an_error_that_quotes_the_request(play):
    def quoting(request):
        return refusal("", 401, message=f"Bad request: {request.body['gateway']}")

    body = {"gateway": {"api_key": "second-key-of-mine", "region": "north"}}
    advice = advice_of(play(quoting, extra_body=body))
    assert "{'api_key': '[hidden]', 'region': 'north'}" in advice


def test_a_placeholder_key_is_not_taken_out_of_the_models_work(play, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "EMPTY")
    played = play(Reply(calls=[write(content="EMPTY")]), refusal("", 401, message="Key EMPTY?"))
    assert (played.episode.workspace / "note.txt").read_text() == "EMPTY"
    assert "Key [hidden]?" in advice_of(played)


@pytest.mark.parametrize("dialect", SDKS)
def test_the_sdks_send_nothing_of_their_own_variables(play, server, monkeypatch, dialect):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "meant-for-another")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Gateway-Key: meant-for-another")

    assert play(DONE, dialect=dialect, key_env=None).outcome == "Done."
    assert "meant-for-another" not in str(server.requests[0].headers)
