"""Between a formula as people type it and as a file holds it."""

import difflib
import re
from collections.abc import Collection, Iterator

import formualizer
from formualizer import ASTNode, TokenSubType, TokenType

from cowork_servers._excel.functions import ARGUMENTS, SPELLINGS
from cowork_servers._excel.references import rewritten, tokens_of
from cowork_servers._excel.text import storable
from cowork_servers._kit import ToolError

_LONGEST = 8192
_PREFIXES = re.compile(r"^(?:_xl(?:fn|ws|pm)\.)+", re.IGNORECASE)


def stored(formula: str, names: Collection[str] = (), table: str = "") -> str:
    """Check a formula and spell it for the file.

    `names` are the workbook's defined names, and `table` is the one that the cell lies in.
    """
    formula = "=" + storable(formula, "A formula", _LONGEST).strip().removeprefix("=")
    try:
        calls = list(_calls(formualizer.parse(formula)))
    except (formualizer.ParserError, formualizer.TokenizerError) as error:
        raise ToolError(
            f"The formula {formula[:100]} does not parse: {error}. Separate arguments with "
            "commas, put text in double quotes, and sheet names with spaces in single quotes."
        ) from None
    variables = {name for call in calls for name in _variables(*call)}
    _check_calls(calls, variables | {name.upper() for name in names})
    return rewritten(_spelled(formula, variables), lambda each: each.within(table).ordered())


def typed(formula: str) -> str:
    """Without the prefixes that only files have."""
    if "_xl" not in formula:
        return formula
    try:
        return "=" + "".join(_PREFIXES.sub("", each.value) for each in tokens_of(formula))
    except formualizer.TokenizerError:
        return formula


def outer_function(formula: str) -> str | None:
    return formualizer.parse(formula).get_function_name()


def _bare(name: str) -> str:
    return _PREFIXES.sub("", name).upper()


def _calls(node: ASTNode) -> Iterator[tuple[str, list[ASTNode]]]:
    children = node.children()
    if name := node.get_function_name():
        yield _bare(name), children
    for child in children:
        yield from _calls(child)


def _variables(function: str, arguments: list[ASTNode]) -> list[str]:
    declared = {"LET": arguments[:-1:2], "LAMBDA": arguments[:-1]}.get(function, [])
    return [_bare(node.get_reference_string() or "") for node in declared]


def _check_calls(calls: list[tuple[str, list[ASTNode]]], defined: set[str]) -> None:
    if unknown := sorted({name for name, _ in calls} - SPELLINGS.keys() - defined):
        close = difflib.get_close_matches(unknown[0], SPELLINGS, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Use Excel's English function names."
        raise ToolError(f"Unknown function: {', '.join(unknown)}. {advice}")
    for name, arguments in calls:
        fewest, most = ARGUMENTS.get(name, (0, 255))
        if not fewest <= len(arguments) <= most:
            wanted = most if fewest == most else f"{fewest} to {most}"
            raise ToolError(f"{name} takes {wanted} argument(s), not {len(arguments)}.")


def _spelled(formula: str, variables: set[str]) -> str:
    parts = ["="]
    for token in tokens_of(formula):
        text = token.value
        opens = token.token_type == TokenType.Func and token.subtype == TokenSubType.Open
        refers = token.subtype == TokenSubType.Range
        name = _bare(text.removesuffix("("))
        if (opens or refers) and name in variables:
            text = f"_xlpm.{_PREFIXES.sub('', text)}"
        elif opens and name in SPELLINGS:
            text = f"{SPELLINGS[name]}("
        elif text == "#":
            text = f"{SPELLINGS['ANCHORARRAY']}({parts.pop()})"
        elif refers and parts[-1] == "@":
            parts.pop()
            text = f"{SPELLINGS['SINGLE']}({text})"
        parts.append(text)
    return "".join(parts)
