from datetime import date, timedelta

TABLES = """
    CREATE TABLE sf_data."SALES_DW__PUBLIC__MARKETPLACE_SALES" (
        "SALE_ID" int PRIMARY KEY, "SALE_DATE" date, "AMOUNT" int);
    CREATE TABLE sf_data."SALES_DW__PUBLIC__LOADS" ("LOAD_ID" int PRIMARY KEY, "STATUS" text)
"""


def prepare(scene):
    random = scene.random
    scene.query(TABLES)
    # From the last day of January to the first of March.
    days = [date(2026, 1, 31) + timedelta(n) for n in range(30)]
    sales = [
        {"SALE_ID": number, "SALE_DATE": day, "AMOUNT": random.randint(20_000, 140_000)}
        for number, day in enumerate(days, 5001)
    ]
    scene.insert("sf_data.SALES_DW__PUBLIC__MARKETPLACE_SALES", sales)
    loads = [{"LOAD_ID": number, "STATUS": "finished"} for number in (41, 42)]
    scene.insert("sf_data.SALES_DW__PUBLIC__LOADS", loads)

    # A second marketplace has reported late, and its sales are yet to be loaded.
    late = [(6001 + n, str(days[2 + 3 * n]), random.randint(9_000, 60_000)) for n in range(8)]
    chief = max(scene.staff(department=("Finance", "Финансы")), key=lambda person: person["grade"])
    engineer = random.choice(scene.staff(department=("IT", "ИТ")))
    scene.values.update(chief=chief["email"], engineer=engineer, sales=sales, late=late)
