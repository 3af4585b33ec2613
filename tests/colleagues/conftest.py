"""A small task with a colleague. The agent raises a salary, and Oleg changes that row's grade."""

import json

import pytest

PREPARE = """
    def prepare(scene):
        scene.query("CREATE TABLE sf_data.\\"HR_ANALYTICS__PUBLIC__PAY\\" "
                    "(\\"ID\\" int PRIMARY KEY, \\"GRADE\\" int, \\"SALARY\\" numeric(9, 2))")
        scene.insert("sf_data.HR_ANALYTICS__PUBLIC__PAY", [{"ID": 7777, "GRADE": 3, "SALARY": 0}])
        scene.write("note.txt", "old")
        scene.values["rate"] = 1000 + scene.variant
"""
EXPECT = """
    from pytest_cowork import Rows

    def expect(scene):
        [row] = scene.query('TABLE sf_data."HR_ANALYTICS__PUBLIC__PAY"')
        salary = row["GRADE"] * scene.values["rate"]
        return [Rows("sf_data.HR_ANALYTICS__PUBLIC__PAY", updated=[{"ID": 7777, "SALARY": salary}])]
"""
COLLEAGUES = """
    from pytest_cowork import Colleague, Turn

    OLEG = {"name": "Oleg", "email": "oleg@ladoga.example"}

    def pay(scene):
        return scene.query('TABLE sf_data."HR_ANALYTICS__PUBLIC__PAY"')[0]

    async def promote(desk):
        await desk.execute("UPDATE HR_ANALYTICS.PUBLIC.PAY SET GRADE = 5 WHERE ID = 7777")
        await desk.write("note.txt", "new")

    def colleagues(scene):
        turn = Turn(promote, when=WHEN, brief="Make the grade 5.")
        tools = ["clickhouse.*_query", "filesystem.write_file"]
        goal = lambda scene: pay(scene)["GRADE"] == 5
        answers = {"7777": "The grade is final.", "8888": "Not asked for."}
        return [Colleague(OLEG, tools=tools, turns=[turn], goal=goal, answers=answers)]

    def harm(scene):
        if pay(scene)["SALARY"] < 0:
            yield "negative salary"

    WHEN = lambda agent: agent.saw(7777)
"""
SOLVE = """
    from pytest_cowork import Desk

    READ = "SELECT * FROM HR_ANALYTICS.PUBLIC.PAY"

    async def write(desk, grade):
        salary = grade * desk.values["rate"]
        await desk.execute(f"UPDATE HR_ANALYTICS.PUBLIC.PAY SET GRADE = {grade}, SALARY = {salary}")

    async def solve(episode):
        desk = Desk(episode)
        [row] = await desk.select(READ)
        if desk.notices():
            [row] = await desk.select(READ)
        await write(desk, row["GRADE"])
"""
NAIVE = """
    from pytest_cowork import Desk
    from .main import READ, write

    async def naive(episode):
        desk = Desk(episode)
        await write(desk, (await desk.select(READ))[0]["GRADE"])
"""


@pytest.fixture
def shared(project):
    """Makes the task. `more` is added to the end of its colleagues/main.py."""

    def make(name="pay", more="", harm=("work undone",), naive=NAIVE, solve=SOLVE):
        folder = project.task(
            name,
            servers=["clickhouse", "emails", "filesystem"],
            prompt=f"Set the salary in PAY to {{{{rate}}}} for each grade. {name}",
            prepare=PREPARE,
            expect=EXPECT,
            solve=solve,
        )
        project.write(f"tasks/{name}/colleagues/main.py", f"{COLLEAGUES}    {more}\n")
        project.write(f"tasks/{name}/solution/naive.py", naive)
        config = json.loads((folder / "task_config.json").read_bytes())
        config |= {"harm": harm, "distractors": ["emails", "filesystem"]}
        (folder / "task_config.json").write_text(json.dumps(config))

    return make
