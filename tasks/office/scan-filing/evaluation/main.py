from pytest_cowork import Moved, OnlineSheet

CUSTOMER = """
    SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "ORDER_ID" = %(order)s
"""
COLUMNS = ["Order ID", "Customer ID", "Kind", "Date", "Pages"]


def expect(scene):
    moves, index = [], [row | {"new": False} for row in scene.values["indexed"]]
    for scan in scene.values["scans"]:
        target = f"{scan['folder']}/{scan['name']}"
        if scan["folder"] == "archive":
            customer = scene.query(CUSTOMER, scan)[0]["CUSTOMER_ID"]
            target = f"archive/{customer}/{scan['order']}_{scan['kind']}.pdf"
            row = {"Order ID": scan["order"], "Customer ID": customer, "Kind": scan["kind"]}
            index.append(row | {"Date": scan["day"], "Pages": scan["pages"], "new": True})
        moves.append(Moved(f"scans/{scan['name']}", target))
    table = {"columns": COLUMNS, "key": ["Order ID", "Kind"], "order_by": "new"}
    return [*moves, OnlineSheet("Archive index", "Papers", index, **table)]
