"""From a tool's signature to its JSON Schema, and from a call's JSON to its arguments."""

import contextlib
import inspect
import json
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema, create_model

from cowork_servers._kit.errors import ToolError

Count = Annotated[int, Field(ge=0, le=10**9), WithJsonSchema({"type": "number"})]
"""A whole number, for a parameter that the interface advertises as any number."""

_DEEPEST = 32
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Shape(BaseModel):
    """The base of an argument that is an object with known fields."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )


class Signature:
    """The parameters of a tool's function, less the context that comes first."""

    def __init__(self, function: Callable[..., Any]) -> None:
        parameters = list(inspect.signature(function, eval_str=True).parameters.values())[1:]
        # Fields are numbered, because a parameter may be called `schema`, `copy` or `json`.
        self._names = {f"p{n}": p.name for n, p in enumerate(parameters)}
        fields: dict[str, Any] = {
            field: (p.annotation, Field(... if p.default is p.empty else p.default, alias=_name(p)))
            for field, p in zip(self._names, parameters, strict=True)
        }
        self._model = create_model(function.__name__, __base__=Shape, **fields)
        schema = self._model.model_json_schema()
        self.schema: dict[str, Any] = _simplified(schema, schema.get("$defs", {}))

    def bind(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Check a call's arguments. Null for an optional parameter means its default."""
        required = self.schema.get("required", ())
        given = {
            name: self._unwrapped(name, value)
            for name, value in arguments.items()
            if value is not None or name in required
        }
        _require_storable(given, 0)
        try:
            checked = self._model.model_validate(given)
        except ValidationError as error:
            expected = json.dumps(self.schema, ensure_ascii=False)
            raise ToolError(f"Bad arguments. {faults(error)}. Expected: {expected}") from None
        return {name: getattr(checked, field) for field, name in self._names.items()}

    def _unwrapped(self, name: str, value: Any) -> Any:
        """Models often send a list or an object as a string of JSON."""
        kind = self.schema["properties"].get(name, {}).get("type")
        if isinstance(value, str) and kind in ("array", "object"):
            with contextlib.suppress(ValueError, RecursionError):
                return json.loads(value)
        return value


def _name(parameter: inspect.Parameter) -> str:
    """A parameter that is one of Python's keywords is declared as `class_`."""
    return parameter.name.removesuffix("_")


def faults(error: ValidationError) -> str:
    """The first few, each with the field that it is in."""
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])


def _require_storable(value: Any, depth: int) -> None:
    if depth > _DEEPEST:
        raise ToolError(f"Arguments may nest {_DEEPEST} levels deep at most.")
    if isinstance(value, str) and (found := _UNSTORABLE.search(value)):
        raise ToolError(f"The character U+{ord(found[0]):04X} cannot be stored. Leave it out.")
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _require_storable(item, depth + 1)


def _simplified(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references, titles and null branches, which cost tokens and trip some providers."""
    schema = {k: v for k, v in schema.items() if k not in ("title", "$defs") and v is not None}
    if reference := schema.pop("$ref", None):
        return _simplified(definitions[reference.rpartition("/")[2]] | schema, definitions)
    if "anyOf" in schema:
        branches = [branch for branch in schema.pop("anyOf") if branch != {"type": "null"}]
        if len(branches) == 1:
            return _simplified(branches[0] | schema, definitions)
        schema["anyOf"] = [_simplified(branch, definitions) for branch in branches]
    if "properties" in schema:
        properties = schema["properties"].items()
        schema["properties"] = {name: _simplified(each, definitions) for name, each in properties}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _simplified(schema[key], definitions)
    return schema
