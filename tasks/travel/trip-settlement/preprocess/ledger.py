from .texts import KINDS, LOST, ROUBLES, SUBTOTAL, TITLE


def ledger(scene, trips):
    """The expenses as people type them: in blocks with subtotals, and some amounts as text."""
    random = scene.random
    rows = [[scene.text(*TITLE)], [], ["Trip", "Expense", "Amount", "Receipt"]]
    for trip in trips:
        block, total = [], 0
        for kind, amount, has_receipt in trip["expenses"]:
            as_text = f"{amount:_},00 {scene.text(*ROUBLES)}".replace("_", " ")
            receipt = f"R-{random.randrange(10**5, 10**6)}" if has_receipt else scene.text(*LOST)
            what = scene.text(*KINDS[kind]).format(trip["nights"])
            block.append([None, what, random.choice([amount, as_text]), receipt])
            total += amount
            # The ride to the airport was entered twice.
            if kind == "airport":
                block.insert(1, [None, what, amount, receipt])
                total += amount
        block[0][0] = trip["trip"]
        rows += [*block, [None, scene.text(*SUBTOTAL), total], []]
    return rows
