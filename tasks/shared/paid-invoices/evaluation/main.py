from pytest_cowork import OnlineSheet


def expect(scene):
    values = scene.values
    rows = values["rows"] + ([values["new"]] if scene.happened("add_and_sort") else [])
    rows = [row | {"Status": "paid"} if row["Invoice"] in values["paid"] else row for row in rows]
    return [OnlineSheet("Receivables", "Invoices", rows, key="Invoice")]
