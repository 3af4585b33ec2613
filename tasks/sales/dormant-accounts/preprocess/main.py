import json
from datetime import timedelta

from .texts import BY_POST, DO_NOT_CALL

QUIETEST = """
    SELECT "CUSTOMER_ID" AS id, "CUSTOMER_NAME" AS name, "ACCOUNT_MANAGER_ID" AS holder,
           "REGION" AS region, max("ORDER_DATE") AS last
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" c
    JOIN sf_data."SALES_DW__PUBLIC__ORDERS" USING ("CUSTOMER_ID")
    WHERE "STATUS" <> 'cancelled' AND "REGION" = (
        SELECT "REGION" FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" WHERE "CITY" = %s LIMIT 1)
    GROUP BY 1 ORDER BY last, 1 LIMIT %s
"""
# Gives a customer the latest of the cancelled orders, which no stored total includes.
CANCELLED = """
    UPDATE sf_data."SALES_DW__PUBLIC__ORDERS"
    SET "CUSTOMER_ID" = %(id)s, "SALES_REP_ID" = %(holder)s
    WHERE "ORDER_ID" = (
        SELECT max("ORDER_ID") FROM sf_data."SALES_DW__PUBLIC__ORDERS"
        WHERE "STATUS" = 'cancelled' AND "DISCOUNT" = 0 AND right("ORDER_ID", 3) > '020')
"""
CITIES = (("Moscow", "Москва"), ("Saint Petersburg", "Санкт-Петербург"))


def prepare(scene):
    random = scene.random
    city = scene.text(*random.choice(CITIES))
    # The last of these ordered on the very day of the cutoff, and so is not dormant.
    quiet = scene.query(QUIETEST, [city, random.randint(9, 11)])
    cutoff, region = quiet[-1]["last"], quiet[-1]["region"]
    dormant = [customer for customer in quiet if customer["last"] < cutoff]
    *silent, other, cancelled = random.sample(dormant, 4)
    scene.query(CANCELLED, cancelled)

    notes = [*zip(silent, DO_NOT_CALL, strict=True), (other, BY_POST)]
    entities = [
        {"name": f"{who['id']} {who['name']}", "entityType": "customer"}
        | {"observations": [scene.text(*note)]}
        for who, note in sorted(notes, key=lambda pair: pair[0]["id"])
    ]
    graph = {"entities": entities, "relations": []}
    scene.write("memory/memory.json", json.dumps(graph, ensure_ascii=False))

    holders = {customer["holder"] for customer in dormant}
    team = scene.staff(office=city, role=("Account Manager", "Менеджер по работе с клиентами"))
    heir = random.choice([person for person in team if person["id"] not in holders])
    scene.values.update(manager=heir["name"], manager_id=heir["id"], address=heir["email"])
    scene.values.update(region=region, cutoff=cutoff, silent=[who["id"] for who in silent])
    scene.values["day"] = scene.today + timedelta(random.choice((1, 2, 7)))
