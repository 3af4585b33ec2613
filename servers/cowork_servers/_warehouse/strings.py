"""Functions on text. As in ClickHouse, only those named ...UTF8 know of more than bytes."""

import re

from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.values import MOMENTS, SPANS, Converter, Kind, Value, string

library = Library()
_INT, _TEXT, _TEST = Kind.INT, Kind.TEXT, Kind.TEST
_ONE, _TWO = [_TEXT], [_TEXT, _TEXT]
_BYTES = "convert_to({}, 'UTF8')"
_HAYSTACK, _NEEDLE = _BYTES.format("{0}"), _BYTES.format("{1}")
_LOWER = 'lower({} COLLATE "C")'


@library.function("concat")
def concat(convert: Converter, first: Value, *rest: Value) -> Value:
    """NULL if any part is."""
    if first.kind is Kind.ARRAY:
        parts = convert.alike([first, *rest])
    else:
        parts = [convert.to(_TEXT, part) for part in (first, *rest)]
    return parts[0].at(f"({' || '.join(map(str, parts))})")


@library.function("concat_ws concatWithSeparator")
def _joined(convert: Converter, separator: Value, first: Value, *rest: Value) -> Value:
    return concat(convert, first, *(each for part in rest for each in (separator, part)))


@library.function("to_char")
def _to_char(convert: Converter, value: Value, pattern: Value) -> Value:
    if value.kind not in MOMENTS + SPANS:
        value = convert.to(Kind.DECIMAL, value)
    return Value(f"to_char({value}, {convert.to(_TEXT, pattern)})", _TEXT)


def pattern(convert: Converter, value: Value) -> Value:
    """A regular expression. PostgreSQL spells the edge of a word differently."""
    if value.constant is None:
        return convert.to(_TEXT, value)
    edges = {r"\b": r"\y", r"\B": r"\Y", r"\z": r"\Z"}
    return string(re.sub(r"\\.", lambda escape: edges.get(escape[0], escape[0]), value.constant))


@library.function("match regexp_like")
def match(convert: Converter, text: Value, regex: Value) -> Value:
    return Value(f"({convert.to(_TEXT, text)} ~ {pattern(convert, regex)})", _TEST)


@library.function("extract")
def _extract(convert: Converter, text: Value, regex: Value) -> Value:
    text = convert.to(_TEXT, text)
    return text.at(f"coalesce(substring({text}, {pattern(convert, regex)}), left({text}, 0))")


@library.function("replaceRegexpAll regexp_replace")
def _replace_all(convert: Converter, text: Value, regex: Value, new: Value) -> Value:
    return _replace(convert, text, regex, new, string("g"))


@library.function("replaceRegexpOne")
def _replace_one(convert: Converter, text: Value, regex: Value, new: Value) -> Value:
    return _replace(convert, text, regex, new, string(""))


@library.function("regexp_replace")
def _replace(convert: Converter, text: Value, regex: Value, new: Value, flags: Value) -> Value:
    text, new, flags = (convert.to(_TEXT, each) for each in (text, new, flags))
    whole = rf"replace({new}, E'\\0', E'\\&')"
    return text.at(f"regexp_replace({text}, {pattern(convert, regex)}, {whole}, {flags})")


@library.function("splitByChar splitByString")
def _split(convert: Converter, separator: Value, text: Value) -> Value:
    text, separator = convert.to(_TEXT, text), convert.to(_TEXT, separator)
    parts = f"string_to_array({text}, nullif({separator}, ''))"
    return Value(f"(CASE {text} WHEN '' THEN ARRAY[''] ELSE {parts} END)", Kind.ARRAY, _TEXT)


@library.function("string_to_array")
def _split_as_postgres(convert: Converter, text: Value, separator: Value) -> Value:
    return _split(convert, separator, text)


def _define_slices(suffix: str, text: str, back: str) -> None:
    """Positions start at 1, and negative ones count from the end, as negative lengths do."""
    size = f"length({text})"
    start = f"(CASE WHEN {{1}} > 0 THEN {{1}} ELSE {size} + {{1}} + 1 END)::int"
    span = f"(CASE WHEN {{2}} < 0 THEN greatest({size} + {{2}} + 1 - {start}, 0) ELSE {{2}} END)"
    kept = f"(CASE WHEN {{1}} < 0 THEN greatest({size} + {{1}}, 0) ELSE {{1}} END)::int"
    names = f"substring{suffix} substr{suffix} mid{suffix}"
    for name, numbers, part in (
        (names, 1, f"substr({text}, {start})"),
        (names, 2, f"substr({text}, {start}, {span}::int)"),
        (f"left{suffix}", 1, f"substr({text}, 1, {kept})"),
        (f"right{suffix}", 1, f"substr({text}, {size} - {kept} + 1)"),
    ):
        library.define(name, [_TEXT, *[_INT] * numbers], _TEXT, back.format(part))


_define_slices("", _HAYSTACK, "convert_from({}, 'UTF8')")
_define_slices("UTF8", "{0}", "{}")

library.define("toString", _ONE, _TEXT, "{0}")
library.define("length octet_length", _ONE, _INT, "octet_length({0})")
library.define("lengthUTF8 char_length character_length", _ONE, _INT, "char_length({0})")
library.define("empty", _ONE, _TEST, "{0} = ''")
library.define("notEmpty", _ONE, _TEST, "{0} <> ''")
library.define("lower lcase", _ONE, _TEXT, 'lower({0} COLLATE "C") COLLATE "default"')
library.define("upper ucase", _ONE, _TEXT, 'upper({0} COLLATE "C") COLLATE "default"')
library.define("lowerUTF8", _ONE, _TEXT, "lower({0})")
library.define("upperUTF8", _ONE, _TEXT, "upper({0})")
library.define("initcap initcapUTF8", _ONE, _TEXT, "initcap({0})")
library.define("reverse reverseUTF8", _ONE, _TEXT, "reverse({0})")
library.define("position", _TWO, _INT, f"position({_NEEDLE} IN {_HAYSTACK})")
library.define("positionUTF8 strpos", _TWO, _INT, "strpos({0}, {1})")
library.define("positionCaseInsensitiveUTF8", _TWO, _INT, "strpos(lower({0}), lower({1}))")
library.define(
    "positionCaseInsensitive",
    _TWO,
    _INT,
    "position({} IN {})".format(*(_BYTES.format(_LOWER.format(x)) for x in ("{1}", "{0}"))),
)
library.define("startsWith starts_with", _TWO, _TEST, "starts_with({0}, {1})")
library.define("endsWith", _TWO, _TEST, "right({0}, length({1})) = {1}")
library.define("like", _TWO, _TEST, "{0} LIKE {1}")
library.define("ilike", _TWO, _TEST, "{0} ILIKE {1}")
library.define("notLike", _TWO, _TEST, "{0} NOT LIKE {1}")
library.define("notILike", _TWO, _TEST, "{0} NOT ILIKE {1}")
library.define("replaceAll replace", [_TEXT] * 3, _TEXT, "replace({0}, {1}, {2})")
library.define(
    "replaceOne",
    [_TEXT] * 3,
    _TEXT,
    "CASE WHEN strpos({0}, {1}) = 0 THEN {0}"
    " ELSE overlay({0} PLACING {2} FROM strpos({0}, {1}) FOR length({1})) END",
)
library.define("split_part", [_TEXT, _TEXT, _INT], _TEXT, "split_part({0}, {1}, {2}::int)")
for _names, _function in {
    "trim trimBoth btrim": "btrim",
    "trimLeft ltrim": "ltrim",
    "trimRight rtrim": "rtrim",
}.items():
    library.define(_names, _ONE, _TEXT, _function + "({0})")
    library.define(_names, _TWO, _TEXT, _function + "({0}, {1})")
# The width is a smallint, which keeps a slip of the pen from filling the server's memory.
for _names, _function in {
    "leftPadUTF8 leftPad lpad": "lpad",
    "rightPadUTF8 rightPad rpad": "rpad",
}.items():
    library.define(_names, [_TEXT, _INT], _TEXT, _function + "({0}, {1}::smallint)")
    library.define(_names, [_TEXT, _INT, _TEXT], _TEXT, _function + "({0}, {1}::smallint, {2})")
