"""What a scene plants with its shortcuts, a desk finds with the tools, and the checks accept."""

import pytest

SERVERS = [
    *("snowflake", "emails", "excel", "filesystem", "forms", "google_calendar"),
    *("google_sheet", "pdf-tools", "pptx", "teamly", "word"),
]
PREPARE = """
    from datetime import timedelta

    def prepare(scene):
        clerk = scene.staff(role=("Accountant", "Бухгалтер"), office=("Moscow", "Москва"))[0]
        long = scene.workbook({"Long": [{"N": n, "Half": n / 2} for n in range(700)]})
        scene.add_mail(clerk, "Zebra", "second", attachments={"Long.xlsx": long})
        scene.add_mail(clerk, "Zebra", "first", date=scene.now - timedelta(2))
        scene.write("a.csv", scene.csv([{"Item": "pen, red"}]))
        scene.write("a.docx", scene.document(["In a document"]))
        scene.write("a.pdf", scene.pdf(["One", "---", "Two"]))
        scene.add_article("HR", "Zebra rules", "Stripes: 7", labels=["policy", "zoo"])
        book = scene.add_spreadsheet("Zoo", {"A": [{"X": 2, "Y": None, "Z": "=A2*3"}]})
        scene.add_spreadsheet("Office projects", {"Zoo": [["Kept"]]})
        questions = [
            {"title": "Who?"},
            {"title": "Which?", "options": ["a", "b"], "multiple": True},
            {"title": "How much?", "scale": (1, 5)},
        ]
        answers = [{"email": "z@zoo.example", "Who?": None, "Which?": ["b"], "How much?": 4}]
        form = scene.add_form("Zoo", questions, answers)
        scene.values.update(book=book, form=form, id=clerk["id"], email=clerk["email"])
"""
EXPECT = """
    from datetime import datetime
    from pytest_cowork import *

    ROWS = [{"Day": "2026-03-10", "Sum": 1.5}]

    def expect(scene):
        start, end, to = datetime(2026, 6, 1, 9), datetime(2026, 6, 1, 10), scene.values["email"]
        return [
            Sheet("b.xlsx", "B", ROWS),
            DataFile("b.csv", ROWS),
            Document("b.docx", headings=["Head"], states={"Sum": 3}, table=ROWS),
            Slides("b.pptx", titles=["T", "U", "V"], states={"Sum": 3}, notes=[77], table=ROWS),
            Slides("b.pptx", slide="V", chart=ROWS),
            Mail(to=to, cc="c@zoo.example", subject="S", states={"IDs": ["A-1", "A-2"]},
                 attachments=["b.csv"]),
            Event(summary="E", start=start, end=end, attendees=[to], location="Zoo"),
            Rows("sf_data.HR_ANALYTICS__PUBLIC__EMPLOYEES",
                 updated=[{"EMPLOYEE_ID": scene.values["id"], "GRADE": 99}]),
        ]
"""
SOLVE = """
    from datetime import datetime
    from decimal import Decimal
    from pytest_cowork import Desk

    async def solve(episode):
        desk = Desk(episode)
        staff, mine = "HR_ANALYTICS.PUBLIC.EMPLOYEES", f"WHERE EMPLOYEE_ID = {desk.values['id']}"
        [clerk] = await desk.select(f"SELECT * FROM {staff} {mine}")
        assert clerk["ROLE"] == desk.text("Accountant", "Бухгалтер")
        first, second = await desk.mails("Zebra")
        assert (first["body"], second["body"]) == ("first", "second")
        assert first["from"] == "{EMPLOYEE_NAME} <{EMAIL}>".format(**clerk)
        long = await desk.read_table(await desk.download(second, "Long.xlsx"), "Long")
        assert long == [{"N": n, "Half": n / 2} for n in range(700)]
        assert await desk.read_table("a.csv") == [{"Item": "pen, red"}]
        assert await desk.read("a.docx") == "In a document"
        assert await desk.read_pages("a.pdf") == ["One", "Two"]
        assert await desk.read("a.pdf") == "One\\nTwo"
        page = await desk.call("teamly", "get_page", title="Zebra rules")
        assert (page["body"], page["labels"]) == ("Stripes: 7", ["policy", "zoo"])
        for book, sheet, cells in (
            (desk.values["book"], "A", [["X", "Y", "Z"], [2, "", 6]]),
            ("office-projects", "Zoo", [["Kept"]]),
        ):
            where = {"spreadsheet_id": book, "sheet": sheet}
            assert (await desk.call("google_sheet", "get_sheet_data", **where))["values"] == cells
        form = await desk.call("forms", "get_form_responses", formId=desk.values["form"])
        [response] = form["responses"]
        answers = {form["questions"][key]: value for key, value in response["answers"].items()}
        assert answers == {"Which?": ["b"], "How much?": 4}

        rows, lines = [{"Day": desk.today, "Sum": Decimal("1.5")}], desk.lines({"Sum": 3})
        await desk.write_workbook("b.xlsx", {"B": rows})
        await desk.write("b.csv", rows)
        await desk.write_document("b.docx", ["# Head", *lines, rows])
        slides = [{"text": lines, "notes": "77"}, {"table": rows}, {"chart": rows}]
        await desk.write_deck("b.pptx", [{"title": t} | s for t, s in zip("TUV", slides)])
        to = clerk["EMAIL"]
        await desk.send(to, "S", {"IDs": ["A-1", "A-2"]}, cc="c@zoo.example", attachments="b.csv")
        start = datetime(2026, 6, 1, 9)
        await desk.book("E", start, "2026-06-01T10:00", attendees=to, location="Zoo")
        assert [each["summary"] for each in await desk.events(start.date(), "2026-06-01")] == ["E"]
        await desk.execute(f"UPDATE {staff} SET GRADE = 99 {mine}")
"""
PREPARE_MISTAKES = {
    "scene.staff(role='Acountant')": "There is no role 'Acountant'. The closest",
    "scene.staff(job='x')": "Staff have no 'job'. Choose from: id, name",
    "scene.add_article('ZOO', 't', 'b')": "There is no space 'ZOO'. Choose from: COMPANY",
    "scene.add_spreadsheet('Office projects', {'Projects': []})": "has a sheet 'Projects' already",
    "scene.add_form('F', [{'title': 'A'}], [{'B': 1}])": "answers 'B', which 'F' does not ask",
}
SOLVE_MISTAKES = {
    "select('SELECT * FROM SALES_DW.PUBLIC.ORDERS')": "The query's result was cut short.",
    "mails('a')": "Narrow it to 50 or fewer.",
    "read('absent.txt')": "filesystem.read_text_file failed: ",
    "write_deck('a.pptx', [{'picture': 1}])": "A slide has a title, notes, and one of",
}


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_task_made_of_shortcuts_passes(project, lang):
    prompt = "{{book}} {{form}} {{id}}"
    project.task(servers=SERVERS, prompt=prompt, prepare=PREPARE, expect=EXPECT, solve=SOLVE)
    run = project.run("tasks", "--agent=oracle", f"--cowork-lang={lang}")
    assert run.ending() == ("passed", "done", 1), run.output


def test_an_authors_mistake_is_named(project):
    for at, line in enumerate(PREPARE_MISTAKES):
        project.task(f"p{at}", prepare=f"def prepare(scene): {line}")
    for at, line in enumerate(SOLVE_MISTAKES):
        solve = f"from pytest_cowork import Desk\nasync def solve(e): await Desk(e).{line}"
        project.task(f"s{at}", servers=SERVERS, solve=solve)
    run = project.run("tasks", "--agent=oracle")
    assert {line["status"] for line in run.lines} == {"error"}
    for message in (*PREPARE_MISTAKES.values(), *SOLVE_MISTAKES.values()):
        assert message in run.output


def test_a_file_that_a_script_imports_keeps_nothing_between_episodes(project):
    prepare = """
        from .texts import ANSWERS

        def prepare(scene):
            scene.values["answer"] = ANSWERS.pop()
    """
    project.task(prepare=prepare)
    project.write("tasks/note/preprocess/texts.py", "ANSWERS = [42]")
    project.run("tasks", "--agent=oracle", "--cowork-trials=2").result.assert_outcomes(passed=2)
