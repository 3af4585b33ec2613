"""A table of scalar functions, each with its ways of being called."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.values import Converter, Kind, Value

_Build = TypeVar("_Build", bound=Callable[..., Value])


@dataclass(frozen=True)
class _Template:
    parameters: Sequence[Kind]
    result: Kind
    sql: str

    def accepts(self, arguments: Sequence[Value]) -> bool:
        return [kind is Kind.ARRAY for kind in self.parameters] == [
            argument.kind is Kind.ARRAY for argument in arguments
        ]

    def __call__(self, convert: Converter, *arguments: Value) -> Value:
        text = self.sql.format(*map(convert.to, self.parameters, arguments))
        return Value(f"({text})", self.result)


@dataclass(frozen=True)
class _Builder:
    build: Callable[..., Value]

    def accepts(self, arguments: Sequence[Value]) -> bool:
        try:
            inspect.signature(self.build).bind(None, *arguments)
        except TypeError:
            return False
        return True

    def __call__(self, convert: Converter, *arguments: Value) -> Value:
        return self.build(convert, *arguments)


class Library:
    """`names` holds a function's spellings, parted by spaces. Letter case does not matter."""

    def __init__(self, *parts: "Library") -> None:
        self._forms: dict[str, list[_Template | _Builder]] = {}
        self.spellings: list[str] = []
        for part in parts:
            self.spellings += part.spellings
            for name, forms in part._forms.items():
                self._forms.setdefault(name, []).extend(forms)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._forms

    def before(self, other: "Library") -> "Library":
        """These functions, and those of `other` whose names are free."""
        both = Library(other, self)
        both._forms |= self._forms
        return both

    def define(self, names: str, parameters: Sequence[Kind], result: Kind, sql: str) -> None:
        """A function that converts its arguments and puts them in the braces of `sql`."""
        self._add(names, _Template(parameters, result, sql))

    def function(self, names: str) -> Callable[[_Build], _Build]:
        """A function whose SQL depends on its arguments. It takes a `Converter`, then them."""

        def declare(build: _Build) -> _Build:
            self._add(names, _Builder(build))
            return build

        return declare

    def call(self, name: str, convert: Converter, arguments: Sequence[Value]) -> Value:
        # No conversion is needed to the zone that every moment is already in.
        local = arguments and arguments[-1].constant == str(convert.now.tzinfo)
        for given in [arguments, arguments[:-1]] if local else [arguments]:
            for form in self._forms[name.lower()]:
                if form.accepts(given):
                    return form(convert, *given)
        kinds = ", ".join(argument.kind.clickhouse for argument in arguments)
        raise ToolError(
            f"This warehouse has no {name}({kinds}). Check the number and types of the arguments. "
            f"All times are in {convert.now.tzinfo}, and no function takes another zone."
        )

    def _add(self, names: str, form: _Template | _Builder) -> None:
        for name in names.split():
            self.spellings.append(name)
            self._forms.setdefault(name.lower(), []).append(form)


def constant(value: Value, what: str) -> str:
    if value.constant is None:
        raise ToolError(f"Write {what} as a literal, not as an expression.")
    return value.constant
