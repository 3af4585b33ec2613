from math import ceil

from pytest_cowork import Document, Mail

GROUPS = """
    SELECT id, tag FROM recipes.recipes, jsonb_array_elements_text(tags) tag
    WHERE tag IN ('vegetarian', 'meat', 'seafood')
"""


def expect(scene):
    values, rates = scene.values, scene.values["rates"]
    guests = [number for number, days_before in values["counts"] if days_before >= 3][-1]
    due = {row["id"]: guests * rates[row["tag"]] for row in scene.query(GROUPS)}
    due |= {"waiter": ceil(guests / 15) * rates["waiter"], "linen": rates["linen"], "delivery": 0}
    lines = [
        {"Line": number, "Billed": quantity * price, "Due": due[item]}
        for number, (item, quantity, price) in enumerate(values["lines"], 1)
    ]
    disputed = [line for line in lines if line["Billed"] > line["Due"]]
    excess = sum(line["Billed"] - line["Due"] for line in disputed)
    left = sum(line["Due"] for line in lines) - values["advance"]
    overcharged = {scene.text("Overcharged", "Завышено на"): excess}
    return [
        Document("Objection.docx", table=disputed, key="Line", states=overcharged),
        Mail(
            to=values["address"],
            subject=scene.text("Objection to your invoice", "Возражения по счёту"),
            states={scene.text("We will pay", "Оплатим"): left},
            attachments=["Objection.docx"],
        ),
    ]
