"""Keeping keys out of everything that is shown or saved, though an endpoint may echo them."""

import base64
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, quote_plus

_HIDDEN = "[hidden]"
# A local server's key is often a word such as EMPTY, which a model may need in its work.
_SHORTEST_REAL_KEY = 12
_SECRET_NAME = re.compile(r"(key|token|secret|password|authorization)$", re.IGNORECASE)


class Secrets:
    def __init__(
        self, key: str | None, login: tuple[str, str] | None, query: Iterable[tuple[str, str]]
    ) -> None:
        values = [key or "", *(value for _, value in query)]
        if login:
            values += [login[1] or login[0], base64.b64encode(":".join(login).encode()).decode()]
        forms = {
            form
            for value in filter(None, values)
            for form in (value, quote(value, safe=""), quote_plus(value), repr(value)[1:-1])
        }
        ordered = sorted(forms, key=len, reverse=True)
        self._long = [form for form in ordered if len(form) >= _SHORTEST_REAL_KEY]
        self._short = [form for form in ordered if len(form) < _SHORTEST_REAL_KEY]

    def out_of(self, value: Any) -> Any:
        """A copy of any JSON value, such as what the model wrote."""
        if isinstance(value, dict):
            return {self.out_of(name): self.out_of(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.out_of(each) for each in value]
        if isinstance(value, str):
            for secret in self._long:
                value = value.replace(secret, _HIDDEN)
        return value

    def out_of_error(self, text: str) -> str:
        text = self.out_of(text)
        for secret in self._short:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", _HIDDEN, text)
        return text

    def out_of_settings(self, value: Any) -> Any:
        """A gateway may take a second key in the body, which only its name gives away."""
        if isinstance(value, dict):
            return {
                name: _HIDDEN if _SECRET_NAME.search(name) else self.out_of_settings(each)
                for name, each in value.items()
            }
        if isinstance(value, list):
            return [self.out_of_settings(each) for each in value]
        return self.out_of(value)
