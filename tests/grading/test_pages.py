import json
from datetime import date

import pytest

from cowork_world._products.wiki.objects import id_of
from pytest_cowork import Page, Reply, TextFile
from pytest_cowork._certify.pages import page_alterations
from pytest_cowork._certify.rows import settled
from pytest_cowork._errors import TaskError
from pytest_cowork._grading.answer import Answer, InMemory
from pytest_cowork._grading.markdown import read_markdown

ROWS = [{"Item": "Desk", "Cost": 10}, {"Item": "Lamp", "Cost": 2.5}]
TABLE = "| Cost | Item |\n|---|---|\n| 2,5 | `lamp` |\n| **10** | Desk |\n"
OLD = "Intro: 7 days.\n\n## Limits\n\n- Taxi: 100\n- Hotel: 500\n\n## Other\n\nKeep 3 copies.\n"


def rich(text):
    return [{"text": {"content": text}}]


def outcome(desk):
    verdict = desk.grade()
    return "passed" if verdict.passed else verdict.explain()


def test_markdown_is_read_as_it_is_shown():
    text = "Title\n===\n<!-- Total: 1 -->\n\n1. [a](http://b) *c*<br>d\n\n```\n| e |\n```\n"
    blocks = read_markdown(text + TABLE)
    assert [block.text for block in blocks[:-1]] == ["Title", "- a c", "d", "| e |"]
    assert (blocks[0].level, blocks[-1].rows[1:]) == (1, [["2,5", "lamp"], ["10", "Desk"]])


def test_a_new_page_of_markdown(desk):
    content = {"states": {"Total": 12.5}, "headings": "Costs", "table": ROWS, "key": "Item"}
    desk.expect(Page("Order", parent=["FIN", "Expense policy"], labels=["a", "b"], **content))
    right = {"space_key": "FIN", "parent_title": "Expense policy", "title": "order"}
    right |= {"labels": ["B", "a"], "body": f"## Costs\n{TABLE}\n**Total:** 12.50"}
    for wrong, said in [
        ({}, "passed"),
        ({"title": "Orders"}, "one titled 'Order'"),
        ({"parent_title": None}, "place: expected FIN / Expense policy, found Finance and"),
        ({"labels": ["a", "b", "c"]}, "labels: expected 'a', 'b'"),
        ({"body": right["body"].replace("2,5", "2,6")}, "expected 2.5, found '2,6'"),
        ({"body": f"## Costs\n{TABLE}\n<!-- Total: 12.5 -->"}, "no such line"),
        ({"body": f"{TABLE}\nTotal: 12.5"}, "headings: expected 'Costs'"),
    ]:
        number = desk.call("teamly", "create_page", **right | wrong).json()["id"]
        assert said in outcome(desk)
        desk.call("teamly", "delete_page", page_id=number)
    desk.call("teamly", "create_page", **right)
    assert outcome(desk) == "passed"
    desk.call("teamly", "create_page", space_key="HR", title="Order", body="")
    assert "teamly.pages: expected no such change" in outcome(desk)


def test_an_edit_keeps_the_rest(desk):
    [page] = desk.scene.insert("teamly.pages", [{"space_id": 1, "title": "Rules", "body": OLD}])
    desk.expect(
        Page(id=page["id"], under="Limits", states={"Taxi": 200}),
        Page(id=page["id"], under="Costs", table=ROWS),
    )
    right = OLD.replace("100", "200") + f"## Costs\n{TABLE}"
    for body, said in [
        (right, "passed"),
        (right.replace("- Hotel: 500", "* **Hotel:** 500\n\nAgreed today."), "passed"),
        (right.replace("- Hotel", "- Taxi: 100\n- Hotel"), "Taxi: expected 200"),
        (right.replace("500", "501"), "the rest of the page: expected '- Hotel: 500'"),
        (right.replace("Keep 3 copies.", ""), "expected 'Keep 3 copies.', found nothing"),
        (f"Hello\n\n{right}", "found 'Hello'"),
    ]:
        desk.call("teamly", "update_page", page_id=page["id"], body=body)
        assert said in outcome(desk)
    desk.call("teamly", "update_page", page_id=page["id"], body=right, new_title="X", labels=["y"])
    assert "title: expected 'Rules'" in outcome(desk)
    assert "labels: expected none" in outcome(desk)
    desk.call("teamly", "delete_page", page_id=page["id"])
    assert desk.grade().score == 0


def test_what_a_page_already_said_is_not_the_agents_statement(desk):
    [page] = desk.scene.insert("teamly.pages", [{"space_id": 1, "title": "Rules", "body": OLD}])
    desk.expect(Page(id=page["id"], states=[500], never=["7 days"]), Page(id=1, removed=True))
    desk.call("teamly", "update_page", page_id=page["id"], body=OLD.replace("7 days", "soon"))
    assert "a mention of 500" in outcome(desk)
    assert "expected it removed, found it there" in outcome(desk)
    desk.call("teamly", "update_page", page_id=page["id"], body=OLD.replace("7 days", "500"))
    desk.call("teamly", "delete_page", page_id=1)
    assert outcome(desk) == "passed"


def test_rows_of_a_database(desk):
    row, register = id_of("Demand forecast"), id_of("project register")
    values = {"Due": date(2026, 5, 4), "Tags": ["x", "analytics"], "Owner": desk.scene.owner}
    desk.expect(
        Page(id=row, properties={"Budget": None}, comment={"Saved": 2_400_000}),
        Page("New", parent="Projects", properties=values, free="Status"),
    )
    desk.call("notion", "API-patch-page", page_id=row, properties={"Budget": {"number": None}})
    assert "comments: expected one new, found 0" in outcome(desk)
    comment = {"parent": {"page_id": row}, "rich_text": rich("Saved: 2 400 000")}
    desk.call("notion", "API-create-a-comment", **comment)
    sent = {"title": rich("New"), "Due": "2026-05-04", "Tags": ["analytics", "x"], "Status": "done"}
    sent["Owner"] = [id_of(desk.scene.owner)]
    made = desk.call("notion", "API-post-page", parent={"page_id": register}, properties=sent)
    for page, wrong, mended, said in [
        (made.json()["id"], {"Tags": ["x"]}, {"Tags": ["x", "analytics"]}, "Tags: expected"),
        (made.json()["id"], {"Budget": 0}, {"Budget": None}, "Budget: expected nothing, found 0"),
        (row, {"Status": "done"}, {"Status": "planned"}, "Status: expected 'planned'"),
    ]:
        assert outcome(desk) == "passed"
        desk.call("notion", "API-patch-page", page_id=page, properties=wrong)
        assert said in outcome(desk)
        desk.call("notion", "API-patch-page", page_id=page, properties=mended)


def test_blocks_and_a_database_that_had_to_be_made(desk):
    page = id_of("travel")
    desk.expect(
        Page(id=page, under="Tickets", states={"Luggage": 900}),
        Page("Desk", parent=["Business travel policy", "Stock"], properties={"Sold": False}),
    )
    definitions = {"Name": {"title": {}}, "Sold": {"checkbox": {}}}
    made = {"parent": {"page_id": page}, "title": rich("Stock"), "properties": definitions}
    stock = desk.call("notion", "API-create-a-database", **made).json()["id"]
    desk.call("notion", "API-post-page", parent={"database_id": stock}, properties={"Name": "Desk"})
    line = {"block_id": page, "children": ["Luggage: 900"]}
    [misplaced] = desk.call("notion", "API-patch-block-children", **line).json()["results"]
    assert "no such line" in outcome(desk)
    desk.call("notion", "API-delete-a-block", block_id=misplaced["id"])
    desk.call("notion", "API-patch-block-children", **line, after=id_of("travel/8"))
    assert outcome(desk) == "passed"
    desk.call("notion", "API-delete-a-block", block_id=id_of("travel/5/1"))
    assert "the rest of the page: expected 'Moscow" in outcome(desk)


def test_mistakes_undone_in_notion_are_harmless(desk):
    desk.expect(Reply(states=[42]))
    page, row = id_of("travel"), id_of("Demand forecast")
    new = {"parent": {"page_id": page}, "properties": {"title": "Oops"}, "children": ["Text"]}
    made = desk.call("notion", "API-post-page", **new).json()["id"]
    line = {"block_id": page, "children": ["Oops"], "after": id_of("travel/0")}
    [block] = desk.call("notion", "API-patch-block-children", **line).json()["results"]
    for key in (made, block["id"]):
        assert not desk.grade("42").passed
        desk.call("notion", "API-delete-a-block", block_id=key)
    for status in ("done", "planned"):
        value = {"type": "status", "status": {"name": status}}
        desk.call("notion", "API-patch-page", page_id=row, properties={"Status": value})
        assert desk.grade("42").passed is (status == "planned")


def test_memory_is_scratch_unless_a_check_grades_it(desk):
    entity = {"name": "Ann", "entityType": "person", "observations": ["Desk 17"]}
    desk.scene.write("memory/memory.json", json.dumps({"entities": [entity]}))
    desk.expect(Reply(states=[42]))
    desk.call("memory", "delete_entities", entityNames=["Ann"])
    assert desk.grade("42").passed
    desk.expect(TextFile("memory/memory.json", states=["Desk 17"]))
    assert not desk.grade().passed
    desk.call("memory", "create_entities", entities=[entity])
    assert desk.grade().passed
    with pytest.raises(TaskError, match="no page with the id 999"):
        desk.expect(Page(id=999, labels="a"))


def test_certification_shows_what_the_checks_leave_out(desk):
    page = id_of("remote")
    checks = [Page(id=page, states={"Seats": 12}, comment={"Desks": 4}), Page(id=1, removed=True)]
    desk.expect(*checks)
    desk.call("notion", "API-patch-block-children", block_id=page, children=["Seats: 12", "Hall 7"])
    desk.call(
        "notion", "API-create-a-comment", parent={"page_id": page}, rich_text=rich("Desks: 4")
    )
    desk.call("teamly", "delete_page", page_id=1)
    answer = settled(Answer(InMemory(), desk._log.read()))
    alterations = [*page_alterations(answer, desk._key, desk.database)]
    parts = {each.place.rpartition("/")[2] for each in alterations}
    assert {"title", "place", "text", "rest", "comment", "collateral"} < parts
    missed = [e.what for e in alterations if desk._key.grade(e.answer).passed != e.harmless]
    assert missed == ["7 changed to 8"]


def test_a_graded_table_is_rewritten_and_another_is_kept(desk):
    other, old = "| Who | Cost |\n|---|---|\n| Ann | 1 |\n", "| Item |\n|---|\n| Chair |\n"
    stored = {"space_id": 1, "title": "Costs", "body": f"{other}\n{old}"}
    [page] = desk.scene.insert("teamly.pages", [stored])
    check = Page("Costs", id=page["id"], parent="General", labels=[], table=ROWS)
    desk.expect(Page("Costs", id=page["id"], table=ROWS))
    assert {"Costs", "General", "Item", "Cost"} <= {*check._names()}
    for body, passes in [
        (f"{other}\n{TABLE}", True),
        (TABLE, False),
        (f"{other.replace('Ann', 'Bob')}\n{TABLE}", False),
    ]:
        desk.call("teamly", "update_page", page_id=page["id"], body=body)
        assert desk.grade().passed == passes, body


def test_certification_misplaces_a_page_that_has_nowhere_else_to_go(desk):
    desk.database.query("DELETE FROM teamly.spaces WHERE key <> 'FIN' RETURNING id")
    desk.database.query("DELETE FROM notion.pages RETURNING id")
    desk.expect(Page("Order", parent="FIN"), Page("Memo", parent=[]))
    desk.call("teamly", "create_page", space_key="FIN", title="Order", body="")
    memo = {"parent": {"workspace": True}, "properties": {"title": rich("Memo")}}
    desk.call("notion", "API-post-page", **memo)
    answer = settled(Answer(InMemory(), desk._log.read()))
    moved = [e for e in page_alterations(answer, desk._key, desk.database) if e.what == "moved"]
    assert [each.place for each in moved] == ["page/Order/place", "page/Memo/place"]
    assert outcome(desk) == "passed"
    order = desk._key.grade(moved[0].answer)
    assert "place: expected FIN, found Somewhere else" in order.explain()
