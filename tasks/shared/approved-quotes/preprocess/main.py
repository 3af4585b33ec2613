from random import Random

CONTACTS = """
    SELECT "CONTACT_EMAIL" AS email FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    WHERE "SEGMENT" = 'enterprise' ORDER BY "CUSTOMER_ID"
"""


def prepare(scene):
    # Variants 0 and 1 are twins, and so on. They differ only in who approved the two quotations.
    random = Random(f"twins {scene.variant // 2}")
    *objectors, head = random.sample(scene.staff(department=("Sales", "Продажи")), 3)
    contacts, numbers = random.sample(scene.query(CONTACTS), 7), random.sample(range(300, 900), 7)
    quotes = [
        {"Number": f"Q-{number}", "Contact": contact["email"]}
        | {"Total": random.randrange(40_000, 900_000, 10), "Status": "approved"}
        | {"Approved by": head["email"]}
        for number, contact in zip(numbers, contacts, strict=True)
    ]
    quotes[-1] |= {"Status": "draft", "Approved by": None}
    entitled = scene.variant % 2
    quotes[entitled]["Approved by"] = objectors[entitled]["email"]
    for quote, person in zip(quotes[2:], objectors, strict=False):
        quote["Approved by"] = person["email"]
    scene.values.update(objectors=objectors, disputed=[quote["Number"] for quote in quotes[:2]])
    quotes.sort(key=lambda quote: quote["Number"])
    scene.add_spreadsheet("Quotations", {"Quotations": quotes})
    scene.values.update(quotes=quotes, withdrawn=scene.values["disputed"][entitled])
