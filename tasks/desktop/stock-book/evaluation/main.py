from pytest_cowork import Sheet


def expect(scene):
    values = scene.values
    arrived = {values["product"]: values["boxes"] * values["size"]}
    rows = [r | {"Units": r["Units"] + arrived.get(r["Product ID"], 0)} for r in values["rows"]]
    new = [values["new"]] if scene.happened("add_product") else []
    return [Sheet("Stock.xlsx", "Stock", rows + new, key="Product ID")]
