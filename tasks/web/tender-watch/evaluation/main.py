from datetime import timedelta

from pytest_cowork import Event, Sheet

OFFER = """
    SELECT every(coalesce("STOCK_QUANTITY", 0) >= units) AS stocked,
           sum(units * "UNIT_PRICE") AS "Price",
           sum(units * ("UNIT_PRICE" - "UNIT_COST")) AS "Margin"
    FROM unnest(%s::text[], %s::int[]) asked (name, units)
    LEFT JOIN sf_data."SALES_DW__PUBLIC__PRODUCTS" ON "PRODUCT_NAME" = name
"""


def expect(scene):
    rows, events = [], []
    for notice in sorted(scene.values["notices"], key=lambda notice: notice["closes"]):
        [offer] = scene.query(OFFER, [list(notice["items"]), list(notice["items"].values())])
        if notice["open"] and offer.pop("stocked") and offer["Price"] <= notice["ceiling"]:
            rows.append({"Tender": notice["id"]} | offer)
            reminder = Event(
                summary=f"{scene.text('Tender', 'Тендер')} {notice['id']}",
                start=notice["closes"] - timedelta(minutes=30),
                end=notice["closes"],
                attendees=[scene.values["specialist"]],
            )
            events.append(reminder)
    return [Sheet("Tenders.xlsx", "Bids", rows, key="Tender", order_by="Tender"), *events]
