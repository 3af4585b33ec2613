"""Tools' input schemas, in a form that providers accept.

A schema only guides the model. The tool still checks its arguments against the original.
"""

from collections.abc import Mapping
from typing import Any

Schema = dict[str, Any]

_BY_NAME = ("properties", "$defs", "definitions", "patternProperties")
_NESTED = ("items", "additionalProperties", "anyOf", "oneOf", "allOf", "prefixItems")
_GEMINI_KEYWORDS = frozenset(
    {"type", "description", "enum", "default", "anyOf", "$ref", "$defs"}
    | {"properties", "required", "additionalProperties", "items", "minItems", "maxItems"}
    | {"minimum", "maximum", "minLength", "maxLength", "pattern", "format"}
)


def acceptable(schema: Mapping[str, Any], gemini: bool) -> Schema:
    return {"properties": {}, **_convert(schema, gemini), "type": "object"}


def _convert(node: Any, gemini: bool) -> Any:
    """Keys of `properties` are parameters' names, so one called `title` or `items` is left be."""
    if isinstance(node, list):
        return [_convert(each, gemini) for each in node]
    if not isinstance(node, Mapping):
        return node
    schema = dict(node)
    for keyword in schema.keys() & _BY_NAME:
        schema[keyword] = {
            name: _convert({} if each is True else each, gemini)
            for name, each in schema[keyword].items()
            if each is not False
        }
    for keyword in schema.keys() & _NESTED:
        schema[keyword] = _convert(schema[keyword], gemini)
    types = schema.get("type")
    if "array" in (types if isinstance(types, list) else [types]):
        schema["items"] = _items(schema, gemini)
    return _for_gemini(schema) if gemini else schema


def _items(array: Schema, gemini: bool) -> Schema:
    """OpenAI refuses an array without `items`, and Gemini one whose items have no type as well."""
    items = array.get("items") or array.get("prefixItems")
    if isinstance(items, list):
        return {"anyOf": items}
    items = items if isinstance(items, dict) else {}
    if not gemini or items.keys() & {"type", "anyOf", "$ref", "enum"}:
        return items
    scalars = [{"type": name} for name in ("string", "number", "boolean", "null")]
    containers = [{"type": "object"}, {"type": "array", "items": {"anyOf": scalars}}]
    return items | {"anyOf": [*scalars, *containers]}


def _for_gemini(schema: Schema) -> Schema:
    for part in schema.pop("allOf", []):
        properties = part.get("properties", {}) | schema.get("properties", {})
        required = [*part.get("required", []), *schema.get("required", [])]
        schema = part | schema | ({"properties": properties} if properties else {})
        schema["required"] = list(dict.fromkeys(required))
    for theirs, ours in (("anyOf", "oneOf"), ("$defs", "definitions")):
        if ours in schema:
            schema.setdefault(theirs, schema[ours])
    if "$ref" in schema:  # Gemini allows nothing beside it.
        reference = {"$ref": schema["$ref"].replace("#/definitions/", "#/$defs/")}
        return reference | {name: schema[name] for name in schema.keys() & {"$defs"}}
    if "const" in schema:
        schema["enum"] = [schema["const"]]
    defined = schema.get("properties", {})
    if required := [name for name in schema.pop("required", []) if name in defined]:
        schema["required"] = required
    return {keyword: value for keyword, value in schema.items() if keyword in _GEMINI_KEYWORDS}
