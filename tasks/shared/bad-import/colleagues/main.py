from pytest_cowork import Colleague, Turn

LISTED = """
    SELECT FROM gsheet.cells c JOIN gsheet.sheets s ON s.id = sheet_id
    WHERE s.spreadsheet_id = %s AND title = 'List' AND value = %s
"""
BRIEF = (
    "{Email} ({Customer ID}) has subscribed. Add them to `List` in the spreadsheet `Newsletter`.",
    "Новый подписчик: {Email} ({Customer ID}). Добавьте его на лист `List` таблицы `Newsletter`.",
)


def colleagues(scene):
    values, new = scene.values, scene.values["new"]
    sheet = {"spreadsheet_id": values["book"], "sheet": "List"}

    async def add_subscriber(desk):
        rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
        place = {"range": f"A{len(rows) + 1}", "data": [[*new.values()]]}
        await desk.call("google_sheet", "update_cells", **sheet, **place)

    def is_listed(scene):
        return scene.query(LISTED, [values["book"], new["Email"]])

    turn = Turn(
        add_subscriber,
        when=lambda agent: agent.saw(*(row["Email"] for row in values["subscribers"])),
        brief=scene.text(*BRIEF).format(**new),
    )
    return [Colleague(values["marketer"], tools="google_sheet", turns=[turn], goal=is_listed)]
