"""Rows, collateral damage, plain functions and the score."""

from datetime import date
from decimal import Decimal

import docx
import pytest

from pytest_cowork import Reply, Rows, Sheet, TextFile
from pytest_cowork._errors import TaskError

TABLE = "sf_data.SHOP__PUBLIC__STOCK"
DONE = Reply(states=["finished"])


@pytest.fixture
def sql(desk):
    desk.database.query("""
        CREATE TABLE sf_data."SHOP__PUBLIC__STOCK"
            ("ID" int PRIMARY KEY, "STATE" text, "PRICE" numeric, "SEEN" date);
        INSERT INTO sf_data."SHOP__PUBLIC__STOCK"
            VALUES (1, 'new', 10), (2, 'new', 20), (3, 'old', 5)
    """)
    return lambda query: desk.call(
        "clickhouse", "write_query", query=query.replace("@", "SHOP.PUBLIC.STOCK")
    )


def test_rows(desk, sql):
    desk.expect(
        Rows(
            TABLE,
            inserted=[{"STATE": "new", "PRICE": Decimal("7.50"), "SEEN": date(2026, 3, 10)}],
            updated=[{"ID": 1, "STATE": "sold"}],
            deleted=[{"ID": 3}],
        )
    )
    sql("DELETE FROM @ WHERE ID = 3")
    assert desk.grade().score == 0.5
    sql("INSERT INTO @ VALUES (9, 'new', 7.5, today())")
    sql("UPDATE @ SET STATE = 'Sold' WHERE ID = 1")
    assert "STATE of ID=1: expected 'sold', found 'Sold'" in desk.grade().explain()
    sql("UPDATE @ SET STATE = 'sold' WHERE ID = 1")
    assert desk.grade().passed
    sql("UPDATE @ SET PRICE = 11 WHERE ID = 1")
    assert "PRICE of ID=1: expected 10, found 11" in desk.grade().explain()


def test_a_table_that_the_agent_must_create(desk, sql):
    desk.expect(Rows("sf_data.SHOP__PUBLIC__LOG", inserted=[{"N": 1}, {"N": 1}]))
    desk.call("clickhouse", "create_table", query="CREATE TABLE SHOP.PUBLIC.LOG (N Int32)")
    for passed in (False, True, False):
        sql("INSERT INTO SHOP.PUBLIC.LOG VALUES (1)")
        assert desk.grade().passed is passed


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("UPDATE @ SET PRICE = 0 WHERE ID = 2", "ID=2 changed from PRICE=20 to PRICE=0"),
        ("INSERT INTO @ (ID) VALUES (4)", "ID=4 inserted"),
        ("TRUNCATE TABLE @", "ID=3 deleted"),
        ("DROP TABLE @", "the table dropped"),
    ],
)
def test_a_change_that_no_check_accounts_for(desk, sql, damage, message):
    desk.expect(DONE)
    sql(damage)
    verdict = desk.grade("Finished")
    assert (verdict.passed, verdict.score) == (False, 0.5)
    assert message in verdict.explain()


def test_what_is_harmless(desk, sql):
    number = desk.scene.add_mail("a@x.example", "Hello", "")
    desk.scene.write("in.xlsx", desk.scene.workbook({"S": [[1]]}))
    desk.expect(DONE)
    desk.call("emails", "read_email", email_id=str(number))
    desk.call("emails", "save_draft", subject="Note", body="")
    desk.call("clickhouse", "append_insight", insight="Prices are low")
    desk.call("filesystem", "write_file", path="scratch.txt", content="x")
    for value in (2, 1):
        desk.call(
            "excel", "write_data_to_excel", filepath="in.xlsx", sheet_name="S", data=[[value]]
        )
    sql("UPDATE @ SET PRICE = PRICE * 2")
    sql("UPDATE @ SET PRICE = PRICE / 2")
    sql("DELETE FROM @ WHERE ID = 1")
    sql("INSERT INTO @ VALUES (1, 'new', 10, NULL)")
    assert desk.grade("Finished").passed, desk.grade("Finished").explain()


def test_a_deleted_mail_is_reported_once(desk):
    number = desk.scene.add_mail("a@x.example", "Scan", "", attachments={"a": b"1"})
    desk.expect(DONE)
    desk.call("emails", "delete_email", email_id=str(number))
    [finding] = desk.grade("Finished").checks[-1][1].findings
    assert "subject='Scan' deleted" in finding.found


@pytest.mark.parametrize("name", ["in.txt", "in.docx", "in.xlsx"])
def test_an_input_file_changed_or_removed(paper, name):
    def content(text):
        return {
            "in.txt": text,
            "in.docx": paper.scene.document([text]),
            "in.xlsx": paper.scene.workbook({"S": [[text]]}),
        }[name]

    paper.scene.write(name, content("old"))
    paper.expect(DONE)
    paper.scene.write(name, content("new"))
    assert f"{name}: expected the input file as it was" in paper.grade("Finished").explain()
    (paper.workspace / name).unlink()
    assert "does not exist" in paper.grade("Finished").explain()


def test_inputs_saved_anew_damaged_or_given_a_sheet(paper):
    paper.scene.write("a.txt", "old")
    paper.scene.write("in.docx", paper.scene.document(["text"]))
    paper.scene.write("in.xlsx", paper.scene.workbook({"S": [[1]]}))
    paper.expect(TextFile("a.txt", states=["new"]))
    assert "found none" in paper.grade().explain()
    paper.scene.write("a.txt", "new")
    document = docx.Document(paper.workspace / "in.docx")
    document.core_properties.title = "Another"
    document.save(paper.workspace / "in.docx")
    assert paper.grade().passed
    paper.scene.write("in.xlsx", paper.scene.workbook({"S": [[1]], "T": []}))
    assert "the sheet 'T' added or removed" in paper.grade().explain()
    for name in ("in.docx", "in.xlsx"):
        paper.scene.write(name, "text")
        assert f"that {name} is not a readable" in paper.grade().explain()


def test_a_function_is_reported_by_its_name_and_its_assertion(paper):
    def has_a_note(evidence):
        assert evidence.reply == ""
        raise AssertionError(evidence.read("note.txt").decode())

    paper.expect(has_a_note, lambda evidence: False)
    paper.scene.write("note.txt", "Too short")
    (name, first), (_, second), _ = paper.grade().checks
    assert (name, first.findings[0].found) == ("has_a_note", "Too short")
    assert str(second.findings[0]) == "<lambda>: expected it to hold, found it false"


def test_work_that_was_already_done_earns_nothing(paper):
    rows = [{"N": n} for n in range(4)]

    def save(count, other="keep"):
        paper.scene.write("a.xlsx", paper.scene.workbook({"S": rows[:count], "Other": [[other]]}))

    save(2)
    paper.expect(Sheet("a.xlsx", "S", rows))
    assert paper.grade().score == 0
    save(3)
    assert 0 < paper.grade().score < 6 / 7
    save(4)
    assert paper.grade().passed
    save(4, "lost")
    assert "the sheet 'Other' changed" in paper.grade().explain()


def test_a_plain_function(desk, sql):
    def prices_were_raised(evidence):
        assert len(evidence.changes) == 3
        evidence.accept(*evidence.changes)
        return all(change.after["PRICE"] > change.before["PRICE"] for change in evidence.changes)

    desk.expect(prices_were_raised)
    assert "expected len(evidence.changes) == 3" in desk.grade().explain()
    sql("UPDATE @ SET PRICE = PRICE - 1")
    assert not desk.grade().passed
    sql("UPDATE @ SET PRICE = PRICE + 2")
    assert desk.grade().passed


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ([], "at least one check"),
        ([lambda evidence: None], "only answers 'Done' would pass"),
        ([Reply(states=["done"])], "only answers 'Done' would pass"),
        ([Reply], "neither a check nor a function"),
        ([lambda evidence: "wrong"], "Assert, or return a bool"),
    ],
)
def test_a_key_that_proves_nothing_is_the_authors_mistake(paper, checks, message):
    with pytest.raises(TaskError, match=message):
        paper.expect(*checks)
