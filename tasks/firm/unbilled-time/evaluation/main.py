from pytest_cowork import Rounded, Sheet

RULES = ["authority", "cover", "rate-date", "travel", "admin"]


def register(firm, values):
    for matter in values["matters"]:
        time, percent = firm.unbilled(matter), firm.discount(matter).percent
        worth = sum(entry.value for entry in time if not entry.written_off)
        yield {
            "Matter": matter,
            "Hours": float(sum(entry.hours for entry in time)),
            "Written off": float(sum(entry.hours for entry in time if entry.written_off)),
            "Discount": percent,
            "Amount": worth * (100 - percent) / 100,
        }


def expect(scene):
    rows = register(scene.firm, scene.values)
    rounded = [row | {"Amount": Rounded(row["Amount"], 0)} for row in rows]
    return [Sheet("Unbilled.xlsx", "Matters", rounded, key="Matter")]
