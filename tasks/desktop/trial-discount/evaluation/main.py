from pytest_cowork import Reply, Sheet


def expect(scene):
    values = scene.values
    units, price, delivery = values["units"], values["price"], values["delivery"]

    def total(discount):
        return units * price * (100 - discount) // 100 + delivery

    address = values["new" if scene.happened("change_address") else "old"]
    cells = [values["agreed"], units, price, delivery, total(values["agreed"]), address]
    rows = [
        {"Item": item, "Value": cell} for item, cell in zip(values["items"], cells, strict=True)
    ]
    return [
        Reply(states={scene.text("Total", "Итого"): total(values["discount"])}),
        Sheet("Quote.xlsx", "Quote", rows, key="Item"),
    ]
