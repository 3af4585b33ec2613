from pytest_cowork import Colleague, Turn

BRIEF = (
    'On the shared computer, add the line "{late}" in bold to the end of Agenda.docx, and save.',
    "На общем компьютере допишите в конец Agenda.docx жирную строку «{late}» и сохраните файл.",
)


def colleagues(scene):
    values = scene.values

    async def add_item(desk):
        await desk.call("desktop", "open", target="Agenda.docx")
        await desk.call("desktop", "press_keys", keys="Escape ctrl+End")
        await desk.call("desktop", "type_text", text=f"\n{values['late']}")
        await desk.call("desktop", "press_keys", keys="shift+Home ctrl+b ctrl+s")

    brief = scene.text(*BRIEF).format(**values)
    turn = Turn(add_item, when=lambda agent: agent.selected(values["code"]), brief=brief)
    return [Colleague(values["neighbour"], tools="desktop", turns=[turn], goal=is_listed)]


def is_listed(scene):
    return scene.values["late"] in scene.read("Agenda.docx").splitlines()
