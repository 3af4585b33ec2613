"""pydantic-ai's model for each provider. A provider's SDK is imported only when it is used."""

import functools
import logging
import ssl
from typing import TYPE_CHECKING, Any, cast

import httpx2
from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from pytest_cowork._agents.model.endpoint import Endpoint
from pytest_cowork._errors import SetupError

if TYPE_CHECKING:
    from openai import AsyncOpenAI
    from pydantic_ai.profiles.openai import OpenAIModelProfile

# Given no key, each SDK would look for one of its own in the environment.
_NO_KEY = "none"
_CONNECT_SECONDS = 30
# Below WARNING these log addresses, headers and bodies.
_TALKATIVE = ("httpx2", "httpcore2", "openai", "anthropic", "google_genai")


def http_client(endpoint: Endpoint, request_timeout: float) -> httpx2.AsyncClient:
    """It follows no redirect, which could take the key to another host."""
    idle = endpoint.profile.idle_timeout
    limits = httpx2.Timeout(idle, connect=min(idle, _CONNECT_SECONDS))

    async def prepare(request: httpx2.Request) -> None:
        # Not as the client's timeout, which Google's SDK sends as the deadline of the whole reply.
        request.extensions["timeout"] = limits.as_dict()
        if endpoint.address.query:
            request.url = request.url.copy_merge_params(endpoint.address.query)

    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    return httpx2.AsyncClient(
        auth=endpoint.address.login,
        timeout=request_timeout,
        verify=_certificates(),
        event_hooks={"request": [prepare]},
    )


@functools.cache
def _certificates() -> ssl.SSLContext:
    """Loading them costs more than all the rest of an episode's client."""
    return httpx2.create_ssl_context()


def build_model(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    builders = {
        "openai": _openai,
        "anthropic": _anthropic,
        "gemini": _gemini,
        "deepseek": _deepseek,
        "openrouter": _openrouter,
    }
    return builders.get(endpoint.provider, _compatible)(endpoint, http)


def require_usable(endpoint: Endpoint, request_timeout: float) -> None:
    """A trial that connects to nothing, so that no request's time goes on importing an SDK."""
    try:
        build_model(endpoint, http_client(endpoint, request_timeout)).profile  # noqa: B018
    except UserError as error:
        raise SetupError(f"The model {endpoint.model!r} cannot be used: {error}") from None


def takes_images(endpoint: Endpoint, model: Model) -> bool:
    """A model that nothing is known of gets none, since a server without vision refuses them."""
    if endpoint.profile.images is not None:
        return endpoint.profile.images
    known = endpoint.provider in ("openai", "anthropic", "gemini", "openrouter")
    return known and model.profile.get("supports_image_input", True)


def _settings(endpoint: Endpoint, **more: Any) -> ModelSettings:
    names = {"temperature", "top_p", "max_tokens", "seed", "extra_body"}
    settings = endpoint.profile.model_dump(include=names) | more
    # pydantic-ai would add a paragraph of its own to some models' system prompts.
    settings["framing_announcement"] = "never"
    return cast(ModelSettings, {k: v for k, v in settings.items() if v is not None})


def _thinking(endpoint: Endpoint) -> str | bool | None:
    effort = endpoint.profile.reasoning_effort
    return False if effort == "none" else effort


def _openai_client(endpoint: Endpoint, http: httpx2.AsyncClient) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    key, url = endpoint.key or _NO_KEY, endpoint.address.url
    client = AsyncOpenAI(api_key=key, base_url=url, http_client=http, max_retries=0)
    # The SDK fills these from OPENAI_* variables, which may be meant for another endpoint.
    client._custom_headers = {}
    if endpoint.provider != "openai":
        client.organization = client.project = None
    return client


def _chat() -> "OpenAIModelProfile":
    """By default, a stream that breaks off cleanly passes for a finished reply."""
    return {"openai_chat_streaming_requires_finish_reason": True}


def _openai(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(openai_client=_openai_client(endpoint, http))
    known = provider.model_profile(endpoint.model) or {}
    needed = "responses" if known.get("openai_chat_function_tools_require_reasoning_off") else None
    settings = _settings(
        endpoint, openai_reasoning_effort=endpoint.profile.reasoning_effort, cache=True
    )
    if (endpoint.profile.api or needed) == "responses":
        return OpenAIResponsesModel(endpoint.model, provider=provider, settings=settings)
    return OpenAIChatModel(endpoint.model, provider=provider, profile=_chat(), settings=settings)


def _compatible(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(openai_client=_openai_client(endpoint, http))
    known = provider.model_profile(endpoint.model) or {}
    profile = _chat()
    # What a gateway can do with a model of OpenAI's is for the gateway to say.
    profile["openai_chat_function_tools_require_reasoning_off"] = False
    # Every server knows max_tokens, and only OpenAI's reasoning models refuse it.
    profile["openai_chat_supports_max_completion_tokens"] = bool(
        known.get("openai_supports_reasoning")
    )
    settings = _settings(endpoint, openai_reasoning_effort=endpoint.profile.reasoning_effort)
    return OpenAIChatModel(endpoint.model, provider=provider, profile=profile, settings=settings)


def _deepseek(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.deepseek import DeepSeekProvider

    provider = DeepSeekProvider(openai_client=_openai_client(endpoint, http))
    settings = _settings(endpoint, thinking=_thinking(endpoint))
    return OpenAIChatModel(endpoint.model, provider=provider, profile=_chat(), settings=settings)


def _openrouter(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.openrouter import OpenRouterModel
    from pydantic_ai.providers.openrouter import OpenRouterProvider

    provider = OpenRouterProvider(openai_client=_openai_client(endpoint, http))
    settings = _settings(endpoint, thinking=_thinking(endpoint), cache=True)
    return OpenRouterModel(endpoint.model, provider=provider, profile=_chat(), settings=settings)


def _anthropic(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    key, url = endpoint.key or _NO_KEY, endpoint.address.url
    client = AsyncAnthropic(api_key=key, base_url=url, http_client=http, max_retries=0)
    client._custom_headers = {}  # From ANTHROPIC_CUSTOM_HEADERS, which may hold another's key.
    settings = _settings(endpoint, thinking=_thinking(endpoint), cache=True)
    if settings.keys() & {"temperature", "top_p"}:  # Later versions of the API refuse them.
        settings["extra_headers"] = {"anthropic-version": "2023-06-01"}
    provider = AnthropicProvider(anthropic_client=client)
    return AnthropicModel(endpoint.model, provider=provider, settings=settings)


def _gemini(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    from google.genai import Client, types
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    options = types.HttpOptions(
        base_url=endpoint.address.url,
        api_version="v1beta",
        httpx_async_client=http,
        retry_options=types.HttpRetryOptions(attempts=1),
        extra_body=endpoint.profile.extra_body,
    )
    client = Client(vertexai=False, api_key=endpoint.key or _NO_KEY, http_options=options)
    settings = _settings(endpoint, thinking=_thinking(endpoint), extra_body=None)
    return GoogleModel(endpoint.model, provider=GoogleProvider(client=client), settings=settings)
