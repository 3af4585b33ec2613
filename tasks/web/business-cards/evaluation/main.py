from math import ceil

from pytest_cowork import Rows, Sheet


def expect(scene):
    box, price, bulk, bulk_price = scene.values["tariff"]
    orders, departments = [], {}
    for person in scene.staff():
        if boxes := ceil(scene.values["cards"].get(person["email"], 0) / box):
            orders.append({"name": person["name"], "title": person["role"], "boxes": boxes})
            empty = {"Department": person["department"], "Boxes": 0, "Cost": 0}
            row = departments.setdefault(person["department"], empty)
            row["Boxes"] += boxes
            row["Cost"] += boxes * (bulk_price if boxes >= bulk else price)
    return [
        Rows("public.card_orders", inserted=orders, key="name"),
        Sheet("Card_costs.xlsx", "Costs", [*departments.values()], key="Department"),
    ]
