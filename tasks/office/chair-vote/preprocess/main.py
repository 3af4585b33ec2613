from datetime import timedelta

from .texts import AFTERTHOUGHT, REQUEST

BOOK = "operations-budget-2026"
CHAIRS = """SELECT "PRODUCT_ID" AS id FROM sf_data."SALES_DW__PUBLIC__PRODUCTS"
            WHERE "SUB_CATEGORY" = %s ORDER BY "UNIT_PRICE", 1"""
RESTOCK = """UPDATE sf_data."SALES_DW__PUBLIC__PRODUCTS"
             SET "UNIT_COST" = %s, "UNIT_PRICE" = %s, "STOCK_QUANTITY" = %s, "STATUS" = %s
             WHERE "PRODUCT_ID" = %s"""
CELLS = """
    SELECT sheet_id, row_index, array_agg(value ORDER BY col_index) AS cells
    FROM gsheet.cells c JOIN gsheet.sheets s ON s.id = sheet_id
    WHERE c.spreadsheet_id = %s AND title = %s GROUP BY 1, 2 ORDER BY 2
"""
MANAGER = """SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email
             FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
             JOIN gsheet.permissions ON email_address = "EMAIL"
             WHERE spreadsheet_id = %s AND role = 'writer' ORDER BY "GRADE" LIMIT 1"""


def prepare(scene):
    random = scene.random
    kind, line = scene.text(("Chairs", "Furniture"), ("Кресла", "Мебель"))
    plan, spending = (scene.query(CELLS, [BOOK, title]) for title in ("Plan", "Spending"))
    left = sum(int(month) for r in plan if r["cells"][0] == line for month in r["cells"][1:13])
    left -= sum(int(row["cells"][3]) for row in spending if row["cells"][1] == line)

    # One more purchase leaves exactly enough for the seventh cheapest model.
    chairs, count = scene.query(CHAIRS, [kind]), random.randint(22, 28)
    most = (left - 30_000) // count // 100 * 100
    entry = [
        scene.today - timedelta(4),
        line,
        scene.text("Lockers", "Шкафчики"),
        left - most * count,
    ]
    home = {"spreadsheet_id": BOOK, "sheet_id": spending[0]["sheet_id"], "row_index": len(spending)}
    scene.insert(
        "gsheet.cells", [home | {"col_index": x, "value": str(v)} for x, v in enumerate(entry)]
    )

    # Of the cheaper ones, one is discontinued, one is a chair short and one has just enough.
    below = random.sample(range(most // 2, most, 450), 6)
    costs = [*sorted(below), *(most + 150 + 3000 * n for n in range(len(chairs) - 7))]
    costs.insert(6, most)
    gone, short, exact = random.sample(range(6), 3)
    for at, (chair, cost) in enumerate(zip(chairs, costs, strict=True)):
        stock = {short: count - 1, exact: count}.get(at, count + random.randint(3, 90))
        price = round(cost * random.uniform(1.2, 1.6), -1)
        scene.query(
            RESTOCK, [cost, price, stock, "discontinued" if at == gone else "active", chair["id"]]
        )

    [manager], closes = scene.query(MANAGER, [BOOK]), scene.today + timedelta(7 + scene.variant % 4)
    first = scene.text(*REQUEST).format(count - 4, closes)
    second = scene.text(*AFTERTHOUGHT)
    subject = scene.text("New chairs", "Новые кресла")
    for title, body, hours in ((subject, first, 94), (f"Re: {subject}", second, 89)):
        sent = scene.now - timedelta(hours=hours)
        scene.add_mail(manager, title, f"{body}\n\n{manager['name']}", date=sent)
    scene.values.update(manager=manager["name"], kind=kind, line=line, count=count, closes=closes)
