from pytest_cowork import Colleague, Turn

BRIEF = (
    "On the shared computer, open Meters.xlsx. On its sheet Depot, February's figure for {meter} "
    "should be {right}. Correct it and save.",
    "Откройте на общем компьютере Meters.xlsx. На листе Depot у счётчика {meter} за февраль должно "
    "стоять {right}. Исправьте и сохраните файл.",
)


def colleagues(scene):
    values = scene.values

    async def correct_depot(desk):
        await desk.call("desktop", "open", target="Meters.xlsx")
        await desk.call("desktop", "press_keys", keys="ctrl+shift+F5 ctrl+a")
        await desk.call("desktop", "type_text", text=f"$Depot.C3\n{values['right']}\n")
        await desk.call("desktop", "press_keys", keys="ctrl+s")

    brief = scene.text(*BRIEF).format(**values)
    turn = Turn(correct_depot, when=lambda agent: agent.saw("LibreOffice Calc"), brief=brief)
    return [Colleague(values["keeper"], tools="desktop", turns=[turn], goal=is_corrected)]


def is_corrected(scene):
    row = "Depot\t{meter}\t{january}\t{right}".format(**scene.values)
    return row in scene.read("Meters.xlsx").splitlines()
