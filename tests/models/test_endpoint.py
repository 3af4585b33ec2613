"""From `--agent`, the environment and a profile to an address and a key. Nothing connects."""

import json

import pytest

from pytest_cowork._agents.model.endpoint import find_endpoint
from pytest_cowork._agents.model.providers import build_model, http_client
from pytest_cowork._errors import SetupError

HERE, THERE = "http://127.0.0.1:8001/v1", "http://127.0.0.1:8002/v1"
OPENAI = "https://api.openai.com/v1"


@pytest.fixture
def find(tmp_path, monkeypatch):
    def find(agent, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        spec, profile = ("mine", agent) if isinstance(agent, dict) else (agent, None)
        return find_endpoint(spec, profile, tmp_path)

    return find


@pytest.mark.parametrize(
    ("provider", "variable", "url"),
    [
        ("openai", "OPENAI_API_KEY", OPENAI),
        ("anthropic", "ANTHROPIC_API_KEY", "https://api.anthropic.com"),
        ("gemini", "GEMINI_API_KEY", "https://generativelanguage.googleapis.com"),
        ("gemini", "GOOGLE_API_KEY", "https://generativelanguage.googleapis.com"),
        ("deepseek", "DEEPSEEK_API_KEY", "https://api.deepseek.com"),
        ("aihubmix", "AIHUBMIX_API_KEY", "https://aihubmix.com/v1"),
        ("openrouter", "OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"),
    ],
)
def test_each_provider_has_its_address_and_variable(find, provider, variable, url):
    with pytest.raises(SetupError, match=variable):
        find(f"{provider}:maker/model")

    endpoint = find(f"{provider}:maker/model", **{variable: "key"}, OPENAI_BASE_URL=THERE)

    assert endpoint.key == "key"
    assert build_model(endpoint, http_client(endpoint, 60)).base_url.rstrip("/") == url


@pytest.mark.parametrize(
    ("agent", "variables", "provider", "model"),
    [
        ("qwen3:8b", {}, "openai_compatible", "qwen3:8b"),
        ("Qwen/Qwen3-8B", {"MODEL_PROVIDER": "AIHubMix"}, "aihubmix", "Qwen/Qwen3-8B"),
        ("openrouter:a/b:free", {}, "openrouter", "a/b:free"),
        ("openai:ft:gpt-4.1:firm::x", {}, "openai", "ft:gpt-4.1:firm::x"),
        ("", {"MODEL_NAME": "m", "MODEL_PROVIDER": "gemini"}, "gemini", "m"),
        ("other", {"MODEL_NAME": "m"}, "openai_compatible", "other"),
        ({"model": "anthropic:m"}, {}, "anthropic", "m"),
        ({"model": "openai:m", "provider": "aihubmix"}, {}, "aihubmix", "openai:m"),
        ({"model": "m", "url": HERE}, {"MODEL_PROVIDER": "gemini"}, "openai_compatible", "m"),
    ],
)
def test_the_provider_and_the_model(find, agent, variables, provider, model):
    endpoint = find(agent, MODEL_API_URL=HERE, **variables)
    assert (endpoint.provider, endpoint.model, endpoint.key) == (provider, model, None)
    assert endpoint.address.url.startswith("http://127.0.0.1:8001")


@pytest.mark.parametrize(
    ("agent", "variables", "url", "key"),
    [
        ("openai:m", {}, OPENAI, "general"),
        ("openai:m", {"MODEL_API_URL": HERE}, HERE, "general"),
        ("openai:m", {"MODEL_API_URL": HERE, "MODEL_API_KEY": ""}, HERE, "openai's"),
        ("m", {"MODEL_API_URL": HERE, "MODEL_API_KEY": ""}, HERE, None),
        ("openai:m", {"MODEL_PROVIDER": "aihubmix"}, OPENAI, "openai's"),
        ("openai:m", {"MODEL_PROVIDER": "aihubmix", "MODEL_API_URL": HERE}, OPENAI, "openai's"),
        ({"model": "m", "url": THERE}, {}, THERE, None),
        ({"model": "openai:m", "url": THERE}, {}, THERE, None),
        ({"model": "openai:m", "url": THERE}, {"MODEL_API_URL": HERE}, THERE, None),
        ({"model": "m", "url": HERE}, {"MODEL_API_URL": HERE}, HERE, "general"),
        ({"model": "openai:m", "url": OPENAI}, {"MODEL_API_URL": HERE}, OPENAI, "openai's"),
        ({"model": "m", "url": THERE, "key_env": "MINE"}, {"MINE": " mine\n"}, THERE, "mine"),
    ],
)
def test_a_key_goes_only_where_it_was_meant_to(find, agent, variables, url, key):
    keys = {"MODEL_API_KEY": "general", "OPENAI_API_KEY": "openai's"}
    endpoint = find(agent, **keys | variables)
    assert (endpoint.address.url, endpoint.key) == (url, key)


def test_the_environment_wins_over_dotenv(find, tmp_path):
    (tmp_path / ".env").write_text(f"MODEL_API_URL={HERE}\nMODEL_API_KEY=filed\nMODEL_NAME=m\n")
    endpoint = find("", MODEL_API_KEY="exported")
    assert (endpoint.model, endpoint.address.url, endpoint.key) == ("m", HERE, "exported")


@pytest.mark.parametrize(
    ("provider", "pasted", "kept"),
    [
        ("openai", "/v1/chat/completions", "/v1"),
        ("anthropic", "/v1/", ""),
        ("gemini", "/v1beta", ""),
    ],
)
def test_a_path_that_the_client_adds_is_not_doubled(find, provider, pasted, kept):
    endpoint = find(f"{provider}:m", MODEL_API_URL=f"http://127.0.0.1:8001{pasted}")
    assert endpoint.address.url == f"http://127.0.0.1:8001{kept}"


@pytest.mark.parametrize(
    ("agent", "variables", "remedy"),
    [
        ("openai:", {}, "PROVIDER:MODEL"),
        ("openai_compatible:m", {}, "Set MODEL_API_URL"),
        ("m", {"MODEL_PROVIDER": "opnai"}, "MODEL_PROVIDER must be one of openai, anthropic"),
        ("m", {"MODEL_API_URL": "127.0.0.1:8000/?key=SECRET"}, "MODEL_API_URL must be an address"),
        ("m", {"MODEL_API_URL": "http://u:SECRET@127.0.0.1:port"}, "must be an address"),
        ("m", {"MODEL_API_URL": "http://[::1"}, "must be an address"),
        ("m", {"MODEL_API_URL": HERE, "MODEL_API_KEY": "Bearer SECRET"}, "the key alone"),
        ("m", {"MODEL_API_URL": HERE, "MODEL_API_KEY": "SECRETя"}, "the key alone"),
        ({"url": HERE}, {}, "model: Field required"),
        ({"model": "m", "url": HERE, "api_key": "SECRET"}, {}, "Its keys are: .*key_env"),
        ({"model": "m", "url": HERE, "key_env": "sk-SECRET"}, {}, "key_env: "),
        ({"model": "m", "url": HERE, "key_env": "UNSET"}, {"MODEL_API_KEY": "k"}, "Set UNSET"),
        ({"model": "m", "url": HERE, "max_tokens": True}, {}, "max_tokens: "),
        ({"model": "m", "url": HERE, "prices": {"input": -1, "output": 1}}, {}, "prices.input: "),
        ({"model": "m", "url": HERE, "api": "responses"}, {}, 'needs provider = "openai"'),
        ({"model": "m", "provider": "mistral"}, {}, "profile's provider must be one of"),
    ],
)
def test_a_mistake_is_named_with_its_remedy_and_no_secret(find, agent, variables, remedy):
    with pytest.raises(SetupError, match=remedy) as caught:
        find(agent, **variables)
    assert "SECRET" not in str(caught.value)


def test_a_mistyped_name_gets_the_other_agents(find, tmp_path):
    (tmp_path / "pyproject.toml").write_text(
        "[tool.cowork.agents.fast]\n[tool.cowork.agents.big]\n"
    )
    with pytest.raises(SetupError, match=r"MODEL_API_URL.*oracle, noop, py:.*fast, big"):
        find("orcale")


def test_the_description_holds_no_secret(find):
    body = {"top_k": 5, "fallbacks": [{"api_key": "SECRET-4"}], "user": "SECRET-3-of-the-account"}
    url = "http://me:SECRET-1@127.0.0.1:8001/v1?token=SECRET-2"
    profile = {"model": "m", "url": url, "key_env": "MINE", "seed": 0, "extra_body": body}

    endpoint = find(profile, MINE="SECRET-3-of-the-account")

    description = endpoint.description()
    assert "SECRET" not in f"{json.dumps(description)} {endpoint!r}"
    assert (description["provider"], description["url"]) == ("openai_compatible", HERE)
    assert (description["settings"]["seed"], description["settings"]["extra_body"]["top_k"]) == (
        0,
        5,
    )
