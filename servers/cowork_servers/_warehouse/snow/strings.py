"""Snowflake's functions on text, all of which count letters and not bytes."""

from functools import partial

from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.strings import pattern
from cowork_servers._warehouse.values import Converter, Kind, Value, listed, string

library = Library()
_INT, _TEXT, _TEST = Kind.INT, Kind.TEXT, Kind.TEST
_ONE, _TWO = [_TEXT], [_TEXT, _TEXT]
_EMPTY, _FIRST = string(""), Value("1", _INT)


def _like_some(operator: str, convert: Converter, text: Value, *patterns: Value) -> Value:
    plain = listed(rf"replace({convert.to(_TEXT, each)}, E'\\', E'\\\\')" for each in patterns)
    return Value(f"({convert.to(_TEXT, text)} {operator} (ARRAY[{plain}]::text[]))", _TEST)


for _word in ("LIKE", "ILIKE"):
    library.define(_word, _TWO, _TEST, f"{{0}} {_word} {{1}} ESCAPE ''")
    library.define(_word, [_TEXT] * 3, _TEST, f"{{0}} {_word} {{1}} ESCAPE {{2}}")
    for _some in ("ANY", "ALL"):
        library.function(f"{_word}_{_some}")(partial(_like_some, f"{_word} {_some}"))


@library.function("match regexp_like rlike")
def _matches(convert: Converter, text: Value, regex: Value, flags: Value = _EMPTY) -> Value:
    """The whole text must match."""
    whole = f"'^(?:' || {pattern(convert, regex)} || ')$'"
    return Value(
        f"regexp_like({convert.to(_TEXT, text)}, {whole}, {_flags(convert, flags)})", _TEST
    )


def _flags(convert: Converter, flags: Value) -> str:
    return f"translate({convert.to(_TEXT, flags)}, 'e', '')"


@library.function("regexp_substr")
def _found(
    convert: Converter,
    text: Value,
    regex: Value,
    start: Value = _FIRST,
    occurrence: Value = _FIRST,
    flags: Value = _EMPTY,
    group: Value | None = None,
) -> Value:
    group = group or Value(str(int("e" in (flags.constant or ""))), _INT)
    place, nth, part = (f"{convert.to(_INT, each)}::int" for each in (start, occurrence, group))
    given = [convert.to(_TEXT, text), pattern(convert, regex), place, nth, _flags(convert, flags)]
    return Value(f"regexp_substr({listed(given)}, {part})", _TEXT)


@library.function("regexp_count")
def _count(convert: Converter, text: Value, regex: Value) -> Value:
    return Value(f"regexp_count({convert.to(_TEXT, text)}, {pattern(convert, regex)})", _INT)


@library.function("regexp_replace")
def _replaced(convert: Converter, text: Value, regex: Value, new: Value = _EMPTY) -> Value:
    given = [convert.to(_TEXT, text), pattern(convert, regex), convert.to(_TEXT, new)]
    return Value(f"regexp_replace({listed(given)}, 'g')", _TEXT)


@library.function("split")
def _split(convert: Converter, text: Value, separator: Value) -> Value:
    given = listed(convert.to(_TEXT, each) for each in (text, separator))
    return Value(f"string_to_array({given})", Kind.ARRAY, _TEXT)


# A start of 0 is the first letter, and a negative one counts from the end.
_START = "(CASE WHEN {1} < 0 THEN length({0}) + {1} + 1 ELSE {1} + ({1} = 0)::int END)"
_REST = f"substr({{0}}, {_START}::int"
library.define("substring substr", [_TEXT, _INT], _TEXT, _REST + ")")
library.define("substring substr", [_TEXT, _INT, _INT], _TEXT, _REST + ", greatest({2}, 0)::int)")
for _side in ("left", "right"):
    library.define(_side, [_TEXT, _INT], _TEXT, _side + "({0}, greatest({1}, 0)::int)")
for _name in ("lower", "upper"):
    library.define(_name, _ONE, _TEXT, _name + "({0})")
# POSITION's arguments come from the parser with the text first.
for _name, _text, _part in (("position", "{0}", "{1}"), ("charindex", "{1}", "{0}")):
    library.define(_name, _TWO, _INT, f"strpos({_text}, {_part})")
    _later = f"strpos(substr({_text}, {{2}}::int), {_part})"
    library.define(_name, [*_TWO, _INT], _INT, f"{_later} + sign({_later})::int * ({{2}} - 1)")
library.define("length len", _ONE, _INT, "char_length({0})")
library.define("contains", _TWO, _TEST, "strpos({0}, {1}) > 0")
library.define("replace", _TWO, _TEXT, "replace({0}, {1}, '')")
library.define("replace", [_TEXT] * 3, _TEXT, "replace({0}, {1}, {2})")
library.define("translate", [_TEXT] * 3, _TEXT, "translate({0}, {1}, {2})")
library.define("chr char", [_INT], _TEXT, "chr({0}::int)")
library.define("md5", _ONE, _TEXT, "md5({0})")
