"""How a scene's pages, spreadsheets and forms are stored in their products."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from pytest_cowork._errors import TaskError
from pytest_cowork._layouts import Lines, as_text

if TYPE_CHECKING:
    from pytest_cowork._scene import Scene

_LABEL = """
    WITH label AS (
        INSERT INTO teamly.labels (name) VALUES (%s)
        ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING id)
    INSERT INTO teamly.page_labels SELECT %s, id FROM label
"""
_CELLS = """
    INSERT INTO gsheet.cells
        (spreadsheet_id, sheet_id, row_index, col_index, value, formatted_value, formula)
    SELECT %s, %s, y, x, typed, typed, CASE WHEN typed ^@ '=' THEN typed END
    FROM unnest(%s::int[], %s::int[], %s::text[]) cell (y, x, typed) WHERE typed <> ''
"""


def article(scene: Scene, space: str, page: Mapping[str, Any], labels: Iterable[str]) -> int:
    spaces = {row["key"]: row["id"] for row in scene.query("SELECT key, id FROM teamly.spaces")}
    if space not in spaces:
        raise TaskError(f"There is no space {space!r}. Choose from: {', '.join(sorted(spaces))}.")
    number: int = scene.insert("teamly.pages", [{"space_id": spaces[space], **page}])[0]["id"]
    for label in labels:
        scene.query(_LABEL, [label, number])
    return number


def spreadsheet(scene: Scene, title: str, sheets: Mapping[str, Lines]) -> str:
    [book] = scene.query("SELECT id FROM gsheet.spreadsheets WHERE title = %s", [title]) or (
        scene.insert("gsheet.spreadsheets", [{"title": title}])
    )
    key: str = book["id"]
    present = scene.query("SELECT title FROM gsheet.sheets WHERE spreadsheet_id = %s", [key])
    for index, (name, rows) in enumerate(sheets.items(), len(present)):
        if {"title": name} in present:
            raise TaskError(f"The spreadsheet {title!r} has a sheet {name!r} already.")
        tab = {"spreadsheet_id": key, "title": name, "index": index}
        [sheet] = scene.insert("gsheet.sheets", [tab])
        cells = [(y, x, text) for y, row in enumerate(as_text(rows)) for x, text in enumerate(row)]
        scene.query(_CELLS, [key, sheet["id"], *([c[at] for c in cells] for at in range(3))])
    return key


def form(
    scene: Scene,
    title: str,
    questions: Sequence[Mapping[str, Any]],
    responses: Sequence[Mapping[str, Any]],
) -> str:
    opened = scene.now - timedelta(days=30)
    heading = {"title": title, "document_title": title, "revision_id": "1"}
    dates = {"created_at": opened, "updated_at": opened}
    key: str = scene.insert("gform.forms", [heading | dates])[0]["id"]
    rows = ({"form_id": key, "position": at} | _question(q) for at, q in enumerate(questions))
    ids = {row["title"]: row["id"] for row in scene.insert("gform.questions", rows)}
    for after, response in enumerate(responses):
        answers = dict(response)
        email = answers.pop("email", None)
        sent = answers.pop("date", None) or scene.now - timedelta(minutes=len(responses) - after)
        if unknown := sorted(answers.keys() - ids.keys()):
            raise TaskError(f"A response answers {unknown[0]!r}, which {title!r} does not ask.")
        row = {"form_id": key, "respondent_email": email}
        given = {ids[asked]: answer for asked, answer in answers.items() if answer is not None}
        times = {"create_time": sent, "last_submitted_time": sent}
        scene.insert("gform.responses", [row | {"answers": given} | times])
    return key


def _question(given: Mapping[str, Any]) -> dict[str, Any]:
    kind, config = "textQuestion", dict[str, Any]()
    if "options" in given:
        kind, config["type"] = "choiceQuestion", "CHECKBOX" if given.get("multiple") else "RADIO"
        config["options"] = [{"value": option} for option in given["options"]]
    elif "scale" in given:
        kind, (config["low"], config["high"]) = "scaleQuestion", given["scale"]
    required = given.get("required", False)
    return {"title": given["title"], "question_type": kind, "required": required, "config": config}
