from pytest_cowork import Moved, OnlineSheet

CUSTOMER = """
    SELECT "CUSTOMER_ID" FROM sf_data."SALES_DW__PUBLIC__ORDERS" WHERE "ORDER_ID" = %(order)s
"""


def expect(scene):
    moves, index = [], list(scene.values["indexed"])
    for scan in scene.values["scans"]:
        target = f"{scan['folder']}/{scan['name']}"
        if scan["folder"] == "archive":
            customer = scene.query(CUSTOMER, scan)[0]["CUSTOMER_ID"]
            target = f"archive/{customer}/{scan['order']}_{scan['kind']}.pdf"
            row = {"Order ID": scan["order"], "Customer ID": customer, "Kind": scan["kind"]}
            index.append(row | {"Date": scan["day"], "Pages": scan["pages"]})
        moves.append(Moved(f"scans/{scan['name']}", target))
    return [*moves, OnlineSheet("Archive index", "Papers", index, key=["Order ID", "Kind"])]
