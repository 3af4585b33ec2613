import json
from datetime import date, timedelta

REGIONS = """
    SELECT "REGION" AS name FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS"
    GROUP BY 1 ORDER BY count(*), min("CUSTOMER_ID") LIMIT 3
"""
# Customers with large orders at the top discount of their segment, which always needs approval.
GENEROUS = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, max("DISCOUNT" * 100)::int AS percent,
           min("ORDER_DATE") AS first
    FROM sf_data."SALES_DW__PUBLIC__ORDERS" o
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    WHERE "REGION" = %(region)s AND "ORDER_DATE" BETWEEN %(first)s AND %(last)s
      AND o."STATUS" <> 'cancelled' AND "TOTAL_AMOUNT" > 100000
      AND ("SEGMENT", "DISCOUNT") IN (('enterprise', 0.1), ('reseller', 0.15), ('smb', 0.05))
    GROUP BY 1, 2 ORDER BY count(DISTINCT "ORDER_DATE") DESC, 1
"""
GRANTED = (
    "The Sales Director gave a standing approval: up to {}%, on orders from {} to {} inclusive.",
    "Постоянное согласование директора по продажам: до {}% по заказам с {} по {} включительно.",
)
CUT_SHORT = (
    "The Sales Director later cut that approval short: its last day is {}.",
    "Позже директор по продажам сократил срок согласования: последний день действия — {}.",
)
REFUSED = (
    "The account manager asked for a standing approval of {} percent. It was refused.",
    "Менеджер просил постоянное согласование на скидку в {} процентов. Ему отказали.",
)
INDEX = (
    "New audits get a page below this one.\n\n{}\nOrders is how many lacked approval, and Excess "
    "is their total in roubles.\n\n## Follow-up\n\nManagers have 10 working days to explain.\n",
    "Новые проверки — на вложенных страницах.\n\n{}\nOrders — число заказов без согласования, "
    "Excess — общее превышение в рублях.\n\n## Что дальше\n\nОтвет ждём 10 рабочих дней.\n",
)


def prepare(scene):
    random, values, customers = scene.random, scene.values, []
    while len(customers) < 4:
        values["region"] = random.choice(scene.query(REGIONS))["name"]
        values["first"] = date(2025, 6, 9) + timedelta(random.randrange(10))
        values["last"] = values["first"] + timedelta(34)
        customers = scene.query(GENEROUS, values)
    cut, (whole, low, refused) = customers[0], random.sample(customers[1:], 3)
    since, until = date(2025, random.randint(1, 5), 1), date(2025, 12, 31)
    notes = [
        (cut, [(GRANTED, cut["percent"], since, until), (CUT_SHORT, cut["first"])]),
        (whole, [(GRANTED, whole["percent"], whole["first"], until)]),
        (low, [(GRANTED, low["percent"] - 1, since, until)]),
        (refused, [(REFUSED, refused["percent"])]),
    ]
    entities = [
        {
            "name": f"{customer['id']} {customer['name']}",
            "entityType": "customer",
            "observations": [scene.text(*text).format(*facts) for text, *facts in said],
        }
        for customer, said in sorted(notes, key=lambda note: note[0]["id"])
    ]
    graph = {"entities": entities, "relations": []}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))
    values["approvals"] = {
        cut["id"]: (cut["percent"], since, cut["first"]),
        whole["id"]: (whole["percent"], whole["first"], until),
        low["id"]: (low["percent"] - 1, since, until),
    }

    number = 11 + scene.variant
    earlier = [
        {"Audit": f"DA-{n}", "Orders": random.randint(4, 20), "Excess": random.randint(9**5, 9**6)}
        for n in range(number - 3, number)
    ]
    table = "| Audit | Orders | Excess |\n|---|---|---|\n"
    table += "".join("| {Audit} | {Orders} | {Excess} |\n".format(**row) for row in earlier)
    [space] = scene.query("SELECT id FROM teamly.spaces WHERE key = 'SALES'")
    page = {"space_id": space["id"], "title": scene.text("Discount audits", "Проверки скидок")}
    page |= {"body": scene.text(*INDEX).format(table), "author": scene.owner_name}
    [index] = scene.insert("teamly.pages", [page])
    values.update(code=f"DA-{number}", earlier=earlier, index=index)
