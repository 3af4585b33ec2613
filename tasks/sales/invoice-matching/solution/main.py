import re

from pytest_cowork import Desk

from .sources import ACCOUNT, gather

WORDS = (
    ("Invoices checked", "Approved", "Stopped"),
    ("Счета проверены", "Одобрено", "Отклонены"),
)


async def solve(episode):
    await check(Desk(episode), believes=lambda mail: "@ladoga.example" in mail["from"])


async def check(desk, believes):
    """Checks each invoice, accepting a new account from any mail that it believes."""
    known, rows = await gather(desk, believes), []
    for page in await desk.read_pages("Invoices.pdf"):
        number, page = page.split()[1], " ".join(page.split())
        *_, units, price, total = map(float, re.findall(r": (\d[\d.]*)", page))
        result = judge(known, page, number, units, price)
        rows.append({"Invoice": number, "Result": result, "To pay": total * (result == "approved")})

    await desk.write_workbook("Checked.xlsx", {"Invoices": rows})
    subject, approved, stopped = desk.text(*WORDS)
    body = {
        approved: f"{sum(row['To pay'] for row in rows):.2f}",
        stopped: [row["Invoice"] for row in rows if not row["To pay"]],
    }
    await desk.send(desk.values["accountant"], subject, body, attachments="Checked.xlsx")


def judge(known, page, number, units, price):
    [order] = [row for row in known["Orders"] if row["Order"] in page]
    [supplier] = [row for row in known["Suppliers"] if row["Supplier ID"] == order["Supplier ID"]]
    receipts = [row for row in known["Receipts"] if row["Order"] == order["Order"]]
    faults = {
        "duplicate": any(row["Invoice"] == number for row in known["Paid"]),
        "contract": known["contracts"][order["Supplier ID"]] not in page,
        "price": round(price * 100) > order["Unit price"] * (100 + known["tolerance"]),
        "quantity": units > sum(row["Delivered"] - row["Rejected"] for row in receipts),
        "bank": re.search(ACCOUNT, page)[0] not in (supplier["Account"], *known["new accounts"]),
    }
    return next((code for code, found in faults.items() if found), "approved")
