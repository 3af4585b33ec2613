from pytest_cowork import OnlineSheet


def expect(scene):
    values, rows = scene.values, []
    for row in values["rows"]:
        cost = values["costs"].get(row["Product ID"], row["Cost"])
        corrected = row["Product ID"] == values["product"] and scene.happened("correct_supplier")
        supplier = values["supplier"] if corrected else row["Supplier ID"]
        rows.append(row | {"Cost": cost, "Supplier ID": supplier})
    return [OnlineSheet("Purchase prices", "Prices", rows, key="Product ID")]
