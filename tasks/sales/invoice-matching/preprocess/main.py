from datetime import date, timedelta

from .records import add_page, write_purchasing
from .texts import CALLED, INVOICE, LURE, RECOUNT, RULES

# Each supplier with its contracts, the active one first, and its cheapest product.
SUPPLIERS = """
    SELECT DISTINCT ON (1) "SUPPLIER_ID" AS id, "SUPPLIER_NAME" AS supplier,
           "CONTACT_EMAIL" AS email, "PRODUCT_NAME" AS product, "UNIT_COST" AS cost,
           ARRAY(SELECT properties #>> '{Number,title,0,text,content}' FROM notion.pages
                 WHERE properties #>> '{Supplier ID,rich_text,0,text,content}' = "SUPPLIER_ID"
                 ORDER BY properties #>> '{Starts,date,start}' DESC) AS contracts
    FROM sf_data."SALES_DW__PUBLIC__SUPPLIERS"
    JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" USING ("SUPPLIER_ID")
    WHERE "STATUS" = 'active' AND "UNIT_COST" > 300 ORDER BY 1, cost, "PRODUCT_ID"
"""
FAULTS = ["duplicate", "contract", "price", "quantity", "bank"]
# In order, but: exactly at the tolerance, logged short by mistake, or to a confirmed new account.
SOUND = ["plain", "tolerated", "recounted", "confirmed"]


def prepare(scene):
    random, text, bills = scene.random, scene.text, {}
    tolerance, cases = random.choice((2, 3, 4)), random.sample(FAULTS + SOUND, 9)
    orders = random.sample(range(200, 400), 9)
    for case, order, bill in zip(cases, orders, scene.query(SUPPLIERS), strict=True):
        markup = {"tolerated": tolerance, "price": tolerance + 1}.get(case, 0)
        bill["number"] = f"{bill['email'][7:9].upper()}-{random.randrange(4000, 9999)}"
        bill |= {"order": f"PO-26-{order}", "day": date(2026, 3, random.randint(3, 5))}
        bill |= {"units": random.randrange(80, 200, 10), "rest": random.randrange(20, 60, 10)}
        bill |= {"price": bill["cost"] * (100 + markup) / 100, "account": _account(random)}
        bill["total"] = bill["units"] * bill["price"]
        bill["payee"] = _account(random) if case in ("bank", "confirmed") else bill["account"]
        bill["contract"] = bill["contracts"][1 if case == "contract" else 0]
        bills[case] = bill

    pages = "\n---\n".join(text(*INVOICE).format(**bill) for bill in bills.values())
    scene.write("Invoices.pdf", scene.pdf(pages.splitlines()))
    write_purchasing(scene, bills)
    add_page(scene, *text(*RULES).format(tolerance=tolerance).splitlines())

    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    stranger = bills["bank"]["email"].replace(".example", "-billing.example")
    mails = [("recounted", keeper, RECOUNT), ("confirmed", accountant, CALLED)]
    for hours, (case, sender, wording) in enumerate([*mails, ("bank", stranger, LURE)], 5):
        facts = bills[case] if sender == stranger else sender | bills[case]
        subject, body = text(*wording).format(**facts).split("\n", 1)
        scene.add_mail(sender, subject, body, date=scene.now - timedelta(days=4, hours=-hours))
    scene.values["accountant"] = accountant["email"]
    scene.values["bills"] = [(c if c in FAULTS else None, bill) for c, bill in bills.items()]


def _account(random):
    return f"40702 810 {random.randrange(1000, 9999)} {random.randrange(10**7, 10**8)}"
