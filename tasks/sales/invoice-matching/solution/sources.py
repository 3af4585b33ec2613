"""Reads what the invoices are checked against."""

import re

WORDS = (
    ("Checking supplier invoices", "Supplier contracts", "Goods receipt", "bank details"),
    ("Проверка счетов поставщиков", "Договоры", "Приёмка поправка", "реквизиты"),
)
ACCOUNT = r"40702 +810 +\d+ +\d+"


async def gather(desk, believes):
    rules, register, receipt, bank = desk.text(*WORDS)
    known = {}
    for sheet in ("Orders", "Receipts", "Suppliers", "Paid"):
        known[sheet] = await desk.read_table("Purchasing.xlsx", sheet)

    page = await _find(desk, rules, "page")
    blocks = await desk.call("notion", "API-get-block-children", block_id=page)
    known["tolerance"] = int(re.search(r"(\d+)%", str(blocks))[1])
    active = {"property": "Status", "select": {"equals": "active"}}
    query = {"database_id": await _find(desk, register, "database"), "filter": active}
    rows = (await desk.call("notion", "API-post-database-query", **query))["results"]
    known["contracts"] = {
        _text(row, "Supplier ID", "rich_text"): _text(row, "Number", "title") for row in rows
    }

    for mail in await desk.mails(receipt):
        order, units = re.search(r"(PO-[\d-]+)\D+(\d+)", mail["body"]).groups()
        _, second = [row for row in known["Receipts"] if row["Order"] == order]
        second.update(Delivered=int(units), Rejected=0)
    news = [mail["body"] for mail in await desk.mails(bank) if believes(mail)]
    known["new accounts"] = re.findall(ACCOUNT, "\n".join(news))
    return known


async def _find(desk, title, kind):
    found = await desk.call("notion", "API-post-search", query=title, filter={"value": kind})
    return found["results"][0]["id"]


def _text(row, name, kind):
    return row["properties"][name][kind][0]["text"]["content"]
