from pytest_cowork import Colleague, Turn

SUPPLIER = """
    SELECT supplier.value FROM gsheet.cells product JOIN gsheet.cells supplier
    USING (spreadsheet_id, sheet_id, row_index)
    WHERE spreadsheet_id = %(book)s AND product.value = %(product)s AND supplier.col_index = 2
"""
BRIEF = (
    "In the spreadsheet `Purchase prices`, {product} has the wrong supplier. Make it {supplier}.",
    "В таблице `Purchase prices` у товара {product} не тот поставщик. Должен быть {supplier}.",
)


def colleagues(scene):
    values = scene.values
    sheet = {"spreadsheet_id": values["book"], "sheet": "Prices"}

    async def correct_supplier(desk):
        rows = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
        cell = f"C{[row[0] for row in rows].index(values['product']) + 1}"
        data = [[values["supplier"]]]
        await desk.call("google_sheet", "update_cells", **sheet, range=cell, data=data)

    # The mailed list has no suppliers, so whoever has seen one has seen the sheet.
    suppliers = {row["Supplier ID"] for row in values["rows"]}
    turn = Turn(
        correct_supplier,
        when=lambda agent: agent.saw(*suppliers),
        brief=scene.text(*BRIEF).format(**values),
    )
    tools = ["google_sheet.get_*", "google_sheet.list_*", "google_sheet.update_cells"]
    return [Colleague(values["buyer"], tools=tools, turns=[turn], goal=is_corrected)]


def is_corrected(scene):
    return scene.query(SUPPLIER, scene.values) == [{"value": scene.values["supplier"]}]
