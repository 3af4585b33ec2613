from datetime import date

from pytest_cowork import Document, Mail

# The knowledge base's limits for a night and a day, in Saint Petersburg and in smaller cities.
CHANGED = date(2026, 2, 1)
BEFORE = {"SPB": (6500, 1200), None: (4500, 900)}
SINCE = {"SPB": (7500, 1500), None: (5500, 1100)}
RIDES = {"taxi": 2000, "airport": 3500}
WITHOUT_RECEIPT = 500


def settle(trip):
    limits = SINCE if trip["first"] >= CHANGED else BEFORE
    night, day = limits.get(trip["code"], limits[None])
    if limits is SINCE and trip["grade"] >= 7:
        night += night // 5
    (_, bill, _), *others = trip["expenses"]
    repaid = {
        "Allowance": day * ((trip["last"] - trip["first"]).days + 1),
        "Hotel": min(bill, night * trip["nights"]),
        "Other": sum(
            min(amount, RIDES.get(kind, 0))
            for kind, amount, has_receipt in others
            if has_receipt or amount <= WITHOUT_RECEIPT
        ),
    }
    return {"Trip": trip["trip"], **repaid, "Balance": sum(repaid.values()) - trip["advance"]}


def expect(scene):
    rows = [settle(trip) for trip in scene.values["trips"]]
    return [
        Document("Settlement.docx", table=rows, key="Trip"),
        Mail(
            to=scene.values["accountant"],
            subject=scene.text("Trips settled", "Расчёт по командировкам"),
            states={scene.text("To pay out", "К выплате"): sum(max(r["Balance"], 0) for r in rows)},
            attachments=["Settlement.docx"],
        ),
    ]
