"""The register with its rules, the amendments and the reminders that are booked."""

import json
from datetime import date, datetime, time, timedelta

from . import texts

SET = "UPDATE notion.pages SET properties = properties || %s::jsonb WHERE id = %s"
SPACE = "SELECT parent FROM notion.databases WHERE properties ? 'Notice days'"
BACKDATE = "UPDATE gcal.events SET created = %(day)s, updated = %(day)s WHERE id = %(id)s"
WORKING_DAY = """
    SELECT min("CALENDAR_DATE") AS day FROM sf_data."HR_ANALYTICS__PUBLIC__WORK_CALENDAR"
    WHERE "IS_WORKING_DAY" AND "CALENDAR_DATE" >= %s
"""


def publish_rules(scene):
    title = {"title": {"title": _rich(scene.text(*texts.TITLE))}}
    [page] = scene.insert("notion.pages", [scene.query(SPACE)[0] | {"properties": title}])
    for position, line in enumerate(scene.text(texts.RULES_EN, texts.RULES_RU).splitlines()):
        place = {"parent_type": "page_id", "parent_id": page["id"], "position": position}
        content = {"type": "paragraph", "block_data": {"paragraph": {"rich_text": _rich(line)}}}
        scene.insert("notion.blocks", [place | content])


def register(scene, contract, terms):
    properties = {
        "Ends": {"date": {"start": str(terms["Ends"])}},
        "Notice days": {"number": terms["Notice days"]},
        "Renews itself": {"checkbox": terms["Renews itself"]},
    }
    scene.query(SET, [json.dumps(properties), contract["id"]])


def amendment(scene, contract, nth, terms, *, signed):
    """The contract's first or second one, as a PDF."""
    text = scene.text
    day = contract["starts"] + (date(2026, 3, 6) - contract["starts"]) * nth // 3
    opening = (
        text(*texts.OPENING).format(**contract, **scene.query(WORKING_DAY, [day])[0]).splitlines()
    )
    clauses = [
        text(*(texts.CLAUSES.get(term) or texts.RENEWAL[value])).format(value)
        for term, value in terms.items()
    ]
    marks = [text(*texts.SIGNED), text(*(texts.SIGNED if signed else texts.UNSIGNED))]
    return scene.pdf([*opening, *clauses, [text(*texts.PARTIES), marks]])


def remind(scene, contract, terms):
    day = terms["Ends"] - timedelta(terms["Notice days"])
    start = datetime.combine(day - timedelta(max(day.weekday() - 4, 0)), time(9))
    title, guests = scene.text(*texts.REMINDER).format(**contract), [scene.owner, contract["owner"]]
    event = scene.add_event(title, start, start + timedelta(minutes=30), attendees=guests)
    scene.query(BACKDATE, {"id": event, "day": scene.now - timedelta(days=8)})
    return event


def _rich(text):
    return [{"type": "text", "text": {"content": text}}]
