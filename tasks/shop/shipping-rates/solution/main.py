import re
from fractions import Fraction
from math import ceil

from pytest_cowork import Desk

ROW = r"\b([A-Z]{2}(?:-[A-Z]+)?) +(\d+) +(\d+) +(\d+) +(\d+)"


async def solve(episode):
    desk = Desk(episode)
    cover, correction = await desk.mails("Strizh")
    text = await desk.read(await desk.download(cover, cover["attachments"][0]["filename"]))
    tariff = {code: [*map(int, figures)] for code, *figures in re.findall(ROW, text)}
    [code] = re.findall(r"RU-[A-Z]+", correction["body"])
    tariff[code][:3] = map(int, re.findall(r"\d+", correction["body"]))
    vat, surcharge = map(int, re.findall(r"(\d+)%", text))
    band = re.findall(r"(\d+) (?:kg|кг)", text).index(str(desk.values["weight"]))

    table = []
    for zone in await desk.call("woocommerce", "woo_shipping_zones_list"):
        rows = [tariff.get(place["code"].replace(":", "-")) for place in zone["locations"]]
        if not all(row and row[-1] <= desk.values["days"] for row in rows):
            continue
        charge = max(row[band] for row in rows) * Fraction(100 + surcharge, 100 + vat)
        cost = ceil(charge / 10) * 10
        settings = {"title": desk.text("Express", "Экспресс"), "cost": cost}
        method = {"zoneId": zone["id"], "methodId": "flat_rate", "settings": settings}
        await desk.call("woocommerce", "woo_shipping_zone_methods_create", **method)
        price = f"{cost * (100 + vat) / 100:.2f}"
        table.append({"Zone": zone["name"], "Price": price, "Days": max(row[-1] for row in rows)})
    await desk.write_document("Express.docx", [table])
