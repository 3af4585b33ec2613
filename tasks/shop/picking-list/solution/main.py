from collections import Counter

from pytest_cowork import Desk


async def solve(episode):
    desk = Desk(episode)
    wanted = {"status": ["processing"], "dateBefore": desk.values["cutoff"], "order": "asc"}
    found = await desk.call("insales", "woo_orders_list", **wanted, perPage=100)

    units, parcels = Counter(), [["Order", "City", "Units", "To collect"]]
    for order in found["orders"]:
        is_packed = any(desk.text("packed", "упакован") in n["note"] for n in order["notes"])
        if is_packed or order["shipping_lines"][0]["method_id"] == "local_pickup":
            continue
        basket = Counter({line["sku"]: line["quantity"] for line in order["line_items"]})
        units += basket
        cash = order["total"] if order["payment_method"] == "cod" else 0
        parcels.append([order["id"], order["shipping"]["city"], basket.total(), f"{cash:.2f}"])

    bins = dict(await desk.read_cells("Bins.xlsx", "Bins"))
    walk = sorted([bins[sku], sku, count] for sku, count in units.items())
    await desk.write_workbook("Picking.xlsx", {"Pick": [["Bin", "SKU", "Units"], *walk]})
    await desk.write_document("Packing.docx", [parcels])
    await desk.send(
        desk.values["supervisor"],
        desk.text("Courier run", "Отправка с курьером"),
        {desk.text("Parcels", "Посылок"): len(parcels) - 1},
        attachments=["Picking.xlsx", "Packing.docx"],
    )
