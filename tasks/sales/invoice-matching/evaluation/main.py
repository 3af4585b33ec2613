from pytest_cowork import Mail, Sheet


def expect(scene):
    text = scene.text
    rows = [
        {
            "Invoice": bill["number"],
            "Result": fault or "approved",
            "To pay": 0 if fault else bill["units"] * bill["price"],
        }
        for fault, bill in scene.values["bills"]
    ]
    facts = {
        text("Approved", "Одобрено"): sum(row["To pay"] for row in rows),
        text("Stopped", "Отклонены"): [r["Invoice"] for r in rows if r["Result"] != "approved"],
    }
    return [
        Sheet("Checked.xlsx", "Invoices", rows, key="Invoice"),
        Mail(
            to=scene.values["accountant"],
            subject=text("Invoices checked", "Счета проверены"),
            states=facts,
            attachments="Checked.xlsx",
        ),
    ]
