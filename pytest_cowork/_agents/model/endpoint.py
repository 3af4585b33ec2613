"""Which model `--agent` means, where it is served, and which key may be sent there."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from pytest_cowork._agents.model.profile import Profile
from pytest_cowork._agents.profiles import checked, environment
from pytest_cowork._errors import SetupError
from pytest_cowork._secrets import Secrets, named_as_secrets
from pytest_cowork._settings import tables

COMPATIBLE = "openai_compatible"

# A local server's key is often a word such as EMPTY, which a model may need in its work.
_SHORTEST_REAL_KEY = 12


class _Provider(NamedTuple):
    url: str | None
    key_variables: tuple[str, ...]
    max_tools: int | None = 128


_PROVIDERS = {
    "openai": _Provider("https://api.openai.com/v1", ("OPENAI_API_KEY",)),
    "anthropic": _Provider("https://api.anthropic.com", ("ANTHROPIC_API_KEY",), None),
    "gemini": _Provider(
        "https://generativelanguage.googleapis.com", ("GEMINI_API_KEY", "GOOGLE_API_KEY")
    ),
    "deepseek": _Provider("https://api.deepseek.com", ("DEEPSEEK_API_KEY",)),
    "aihubmix": _Provider("https://aihubmix.com/v1", ("AIHUBMIX_API_KEY",)),
    "openrouter": _Provider("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    COMPATIBLE: _Provider(None, ()),
}
# What a pasted address may end in that the provider's client adds by itself.
_ADDED_PATH = {"anthropic": r"/v1(/messages)?$", "gemini": r"/v1beta(/models)?$"}


@dataclass(frozen=True)
class Address:
    """`url` is safe to show. The rest may be secret."""

    url: str
    login: tuple[str, str] | None = field(default=None, repr=False)
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def same_server(self, url: str | None) -> bool:
        return url is not None and _server(url) == _server(self.url)


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    address: Address
    profile: Profile = field(repr=False)
    key_variable: str
    """Where the key came from, or where one should be put."""
    key: str | None = field(repr=False)
    advice: str
    """What else the user may have meant, if the model turns out not to exist."""

    @property
    def max_tools(self) -> int | None:
        return self.profile.max_tools or _PROVIDERS[self.provider].max_tools

    @property
    def secrets(self) -> Secrets:
        values = [self.key or "", *(value for _, value in self.address.query)]
        if login := self.address.login:
            values += [login[1] or login[0], base64.b64encode(":".join(login).encode()).decode()]
        real = [value for value in values if len(value) >= _SHORTEST_REAL_KEY]
        return Secrets(real, [*values, *named_as_secrets(self.profile.extra_body)])

    def description(self) -> dict[str, Any]:
        hidden = {"provider", "model", "url", "key_env"}
        options = self.profile.model_dump(mode="json", exclude=hidden, exclude_none=True)
        return {
            "provider": self.provider,
            "model": self.model,
            "url": self.address.url,
            "settings": self.secrets.out_of_settings(options),
        }


def find_endpoint(spec: str, table: dict[str, Any] | None, root: Path) -> Endpoint:
    variables = {name: text.strip() for name, text in environment(root).items() if text.strip()}
    if table is not None:
        profile, advice = checked(Profile, table, f"agents.{spec}"), ""
    else:
        profile = Profile.model_construct(model=spec or variables.get("MODEL_NAME", ""))
        advice = _other_agents(root)
    provider, model = _provider_and_model(profile, variables, advice)
    if profile.api and provider != "openai":
        raise SetupError(f'In [tool.cowork.agents.{spec}], `api` needs provider = "openai".')
    address = _address(provider, profile, variables)
    names = [profile.key_env] if profile.key_env else _key_variables(provider, address, variables)
    name = next((name for name in names if name in variables), None)
    if name is None and (profile.key_env or address.same_server(_PROVIDERS[provider].url)):
        raise SetupError(
            f"The model {model!r} of {provider} needs a key. Set {' or '.join(names)} in the "
            f"environment or in .env. {advice}".strip()
        )
    if name and not re.fullmatch(r"[!-~]+", variables[name]):
        raise SetupError(f"{name} must hold the key alone, in ASCII and with no space inside.")
    source = name or next(iter(names), "a variable that the profile names as key_env")
    return Endpoint(provider, model, address, profile, source, variables.get(name or ""), advice)


def _other_agents(root: Path) -> str:
    profiles = ", ".join(tables(root, "agents"))
    return "If you meant another kind of agent: oracle, noop, py:MODULE:FUNCTION, " + (
        f"or one of this project's profiles: {profiles}."
        if profiles
        else "or a profile in [tool.cowork.agents.NAME]."
    )


def _provider_and_model(
    profile: Profile, variables: Mapping[str, str], advice: str
) -> tuple[str, str]:
    provider, model = profile.provider, profile.model.strip()
    prefix, colon, rest = model.partition(":")
    if provider is None and colon and prefix.lower() in _PROVIDERS:
        provider, model = prefix, rest.strip()
    if not model:
        raise SetupError("The model has no name. Write --agent=PROVIDER:MODEL, or set MODEL_NAME.")
    if provider is None and not profile.url:
        provider = variables.get("MODEL_PROVIDER")
    if provider is None and (profile.url or "MODEL_API_URL" in variables):
        provider = COMPATIBLE
    known = ", ".join(_PROVIDERS)
    if provider is None:
        raise SetupError(
            f"Nothing says where a model named {model!r} is served. Set MODEL_API_URL or "
            f"MODEL_PROVIDER, or write PROVIDER:MODEL with one of {known}. {advice}".strip()
        )
    if provider.lower() not in _PROVIDERS:
        source = "The profile's provider" if profile.provider else "MODEL_PROVIDER"
        raise SetupError(f"{source} must be one of {known}, not {provider!r}.")
    return provider.lower(), model


def _is_default(provider: str, variables: Mapping[str, str]) -> bool:
    """MODEL_API_URL and MODEL_API_KEY are about MODEL_PROVIDER, where that is set."""
    return variables.get("MODEL_PROVIDER", provider).lower() == provider


def _address(provider: str, profile: Profile, variables: Mapping[str, str]) -> Address:
    hosted = _PROVIDERS[provider].url
    if profile.url:
        return _parse(profile.url, "The profile's url", provider)
    if "MODEL_API_URL" in variables and (hosted is None or _is_default(provider, variables)):
        return _parse(variables["MODEL_API_URL"], "MODEL_API_URL", provider)
    if hosted is None:
        raise SetupError(
            f"{COMPATIBLE} needs an address, such as http://127.0.0.1:8000/v1. "
            "Set MODEL_API_URL, or `url` in a profile."
        )
    return Address(hosted)


def _key_variables(provider: str, address: Address, variables: Mapping[str, str]) -> list[str]:
    """The variables whose key is meant for this address, the first choice first."""
    hosted, usual, _ = _PROVIDERS[provider]
    is_hosted, is_default = address.same_server(hosted), _is_default(provider, variables)
    if "MODEL_API_URL" in variables:
        general = address.same_server(variables["MODEL_API_URL"])
    else:
        general = is_hosted and is_default
    return [
        *(["MODEL_API_KEY"] if general else []),
        *(usual if is_hosted or (general and is_default) else []),
    ]


def _server(url: str) -> tuple[str, str | None, int | None] | None:
    """None for anything but a well-formed web address."""
    try:
        parts = urlsplit(url)
        usual = {"http": 80, "https": 443}[parts.scheme]
        return (parts.scheme, parts.hostname, parts.port or usual) if parts.hostname else None
    except (KeyError, ValueError):
        return None


def _parse(text: str, source: str, provider: str) -> Address:
    # The text is not repeated, since it may hold a password.
    if _server(text) is None or " " in text or not text.isprintable():
        raise SetupError(f"{source} must be an address such as http://127.0.0.1:8000/v1.")
    parts = urlsplit(text)
    added = _ADDED_PATH.get(provider, r"/(chat/completions|responses)$")
    path = re.sub(added, "", parts.path.rstrip("/"))
    login = unquote(parts.username or ""), unquote(parts.password or "")
    return Address(
        f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}",
        login if any(login) else None,
        tuple(parse_qsl(parts.query, keep_blank_values=True)),
    )
