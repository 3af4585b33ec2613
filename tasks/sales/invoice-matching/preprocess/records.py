"""What the company has on file: its purchasing workbook, and the page of rules."""

from datetime import timedelta

FINANCE = """
    SELECT parent FROM notion.databases WHERE properties ? 'Supplier ID'
"""
HEADERS = {
    "Orders": ["Order", "Supplier ID", "Product", "Quantity", "Unit price"],
    "Receipts": ["Order", "Date", "Delivered", "Rejected"],
    "Suppliers": ["Supplier ID", "Supplier", "Account"],
    "Paid": ["Invoice", "Supplier ID", "Paid on", "Amount"],
}


def write_purchasing(scene, bills):
    sheets = {name: [] for name in HEADERS}
    for case, bill in bills.items():
        order, day, supplier = bill["order"], bill["day"], bill["id"]
        sheets["Orders"].append([order, supplier, bill["product"], bill["units"], bill["cost"]])
        logged = bill["rest"] - 10 * (case == "recounted")
        rejected = scene.random.randint(2, 9) * (case == "quantity")
        sheets["Receipts"].append([order, day - timedelta(7), bill["units"] - bill["rest"], 0])
        sheets["Receipts"].append([order, day, logged, rejected])
        sheets["Suppliers"].append([supplier, bill["supplier"], bill["account"]])
        if case == "duplicate":
            sheets["Paid"].append([bill["number"], supplier, day + timedelta(1), bill["total"]])
        earlier = f"{bill['number'][:3]}{scene.random.randrange(1000, 4000)}"
        amount = bill["cost"] * scene.random.randrange(50, 300, 10)
        sheets["Paid"].append([earlier, supplier, day - timedelta(28), amount])
    book = {name: [HEADERS[name], *sorted(rows)] for name, rows in sheets.items()}
    scene.write("Purchasing.xlsx", scene.workbook(book))


def add_page(scene, title, *paragraphs):
    [place] = scene.query(FINANCE)
    properties = {"title": {"title": _rich(title)}}
    [page] = scene.insert("notion.pages", [place | {"properties": properties}])
    for position, paragraph in enumerate(paragraphs):
        block = {"parent_type": "page_id", "parent_id": page["id"], "position": position}
        content = {
            "type": "paragraph",
            "block_data": {"paragraph": {"rich_text": _rich(paragraph)}},
        }
        scene.insert("notion.blocks", [block | content])


def _rich(text):
    return [{"type": "text", "text": {"content": text}}]
