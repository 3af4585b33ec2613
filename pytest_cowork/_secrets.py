"""Keeping keys out of everything that is shown or saved, though an agent may echo them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus

SECRET_NAME = re.compile(r"(key|token|secret|password|authorization)$", re.IGNORECASE)

_HIDDEN = "[hidden]"
# A value ends where the next `,name=` begins. A shorter one is a setting, as in `--sort-key name`.
_IN_COMMAND = re.compile(
    r"""(?ix) ( (?: (?:^|[\s'":]) -[\w.-]* (?:key|token|secret|password) \s+
                  | (?:key|token|secret|password) = ) ['"\\]* )
              (?: (?![,&][\w.-]+=) [^\s'"] ){16,}"""
)


class Secrets:
    def __init__(self, keys: Iterable[str], doubtful: Iterable[str] = ()) -> None:
        """A `doubtful` one may be a word of the agent's work, so it is hidden in errors only."""
        self._keys, self._doubtful = _forms(keys), _forms(doubtful)

    def out_of(self, value: Any) -> Any:
        """A copy of any JSON value, such as what the model wrote."""
        if isinstance(value, dict):
            return {self.out_of(name): self.out_of(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.out_of(each) for each in value]
        if isinstance(value, str):
            for secret in self._keys:
                value = value.replace(secret, _HIDDEN)
        return value

    def out_of_error(self, text: str) -> str:
        text = self.out_of(text)
        for secret in self._doubtful:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", _HIDDEN, text)
        return text

    def out_of_settings(self, value: Any) -> Any:
        """A gateway may take a second key in the body, which only its name gives away."""
        if isinstance(value, dict):
            return {
                name: _HIDDEN if SECRET_NAME.search(name) else self.out_of_settings(each)
                for name, each in value.items()
            }
        if isinstance(value, list):
            return [self.out_of_settings(each) for each in value]
        return self.out_of(value)


def without_keys(command: str | None) -> str | None:
    """Hide what follows a flag such as `--api-key`, or a name such as `TOKEN=`."""
    return command and _IN_COMMAND.sub(rf"\1{_HIDDEN}", command)


def named_as_secrets(value: object, name: str = "") -> Iterator[str]:
    """The texts in a JSON value that only their names give away."""
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from named_as_secrets(each, inner)
    elif isinstance(value, list):
        for each in value:
            yield from named_as_secrets(each, name)
    elif isinstance(value, str) and SECRET_NAME.search(name):
        yield value


def _forms(values: Iterable[str]) -> list[str]:
    """As a URL, Python and JSON write them. The longest come first, since one may hold another."""
    forms: set[str] = set()
    for value in filter(None, values):
        forms |= {value, repr(value)[1:-1], json.dumps(value)[1:-1]}
        forms |= {how(value, safe="", errors="replace") for how in (quote, quote_plus)}
    return sorted(forms, key=len, reverse=True)
