from pytest_cowork import OnlineSheet

PLANNED = """
    SELECT value FROM gsheet.cells
    WHERE spreadsheet_id = %(book)s AND row_index = %(at)s + 1 AND col_index = 2 AND value <> ''
"""


def expect(scene):
    values = scene.values
    day = values["ruled" if scene.query(PLANNED, values) else "wished"]
    entered = {"Date": day, "Set by": scene.owner}
    rows = [row | entered if row["Order"] == values["order"] else row for row in values["rows"]]
    return [OnlineSheet("Deliveries", "Plan", rows, key="Order")]
