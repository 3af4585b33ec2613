import shlex

from pytest_cowork import Colleague, Turn

SCRIPT = """import openpyxl
book = openpyxl.load_workbook("Stock.xlsx")
book["Stock"].append({})
book.save("Stock.xlsx")"""
BRIEF = (
    "From the command line, add a row to Stock.xlsx for the new product {}, with {} units.",
    "Из командной строки добавьте в Stock.xlsx строку для нового товара {}, количество — {}.",
)


def colleagues(scene):
    row = [*scene.values["new"].values()]

    async def add_product(desk):
        command = shlex.join(["python", "-c", SCRIPT.format(row)])
        await desk.call("terminal", "run_command", command=command)

    brief = scene.text(*BRIEF).format(*row)
    turn = Turn(add_product, when=lambda agent: agent.saw("LibreOffice Calc"), brief=brief)
    return [Colleague(scene.values["keeper"], tools="terminal", turns=[turn], goal=is_added)]


def is_added(scene):
    row = "Stock\t{Product ID}\t{Units}".format(**scene.values["new"])
    return row in scene.read("Stock.xlsx").splitlines()
