from collections import Counter

from pytest_cowork import Desk

OFFERED = {"status": "publish", "stockStatus": "instock", "fields": ["sku"], "perPage": 100}


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Cross-sells")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Products"}
    _, *listed = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]

    cells, chart = [], []
    for sku, *_ in listed:
        [product] = (await desk.call("insales", "woo_products_list", sku=sku))["products"]
        orders, companion, together = await best_companion(desk, product["id"])
        change = {"meta_data": [{"key": "cross_sell", "value": companion}]}
        await desk.call(
            "insales", "woo_products_update", productId=product["id"], productData=change
        )
        cells.append([companion, together])
        chart.append({"SKU": sku, "Orders": orders, "Together": together})
    await desk.call("google_sheet", "update_cells", **sheet, range="B2", data=cells)

    title = desk.text("Bought together", "С этим покупают")
    await desk.write_deck("Together.pptx", [{"title": title, "chart": chart}])
    subject = desk.text("Cross-sells are set", "Пары товаров настроены")
    await desk.send(desk.values["marketer"], subject, attachments="Together.pptx")


async def best_companion(desk, key):
    """How many orders the product is in, its companion's SKU, and how many of them have that."""
    wanted = {"product": key, "status": ["completed"], "fields": ["line_items"], "perPage": 100}
    orders = (await desk.call("insales", "woo_orders_list", **wanted))["orders"]
    counts = Counter()
    for order in orders:
        counts.update({line["product_id"] for line in order["line_items"]} - {key})
    offered = await desk.call("insales", "woo_products_list", include=sorted(counts), **OFFERED)
    best = min(offered["products"], key=lambda each: (-counts[each["id"]], each["id"]))
    return len(orders), best["sku"], counts[best["id"]]
