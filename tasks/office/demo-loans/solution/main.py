import re
from datetime import date

from pytest_cowork import Desk

WORDS = (
    ("Demo loans", "extension", "Please return loan", "Product", "Days overdue"),
    ("Демотехника", "продление", "Просим вернуть технику", "Товар", "Дней просрочки"),
)
CONTACT = "SELECT CONTACT_EMAIL FROM SALES_DW.PUBLIC.CUSTOMERS WHERE CUSTOMER_ID = '{}'"
PRICE = "SELECT UNIT_PRICE FROM SALES_DW.PUBLIC.PRODUCTS WHERE PRODUCT_ID = '{}'"


async def solve(episode):
    desk = Desk(episode)
    topic, extension, subject, goods, overdue = desk.text(*WORDS)
    back, extended = {}, {}
    for mail in await desk.mails(topic):
        if mail["subject"].startswith("Re:"):
            wrong, right = re.findall(r"L-\d+", mail["body"])
            back[right] = back.pop(wrong)
        else:
            dates = re.findall(r"(L-\d+)\D+(\d{4}-\d\d-\d\d)", mail["body"])
            (extended if extension in mail["subject"] else back).update(dates)

    found = await desk.call("google_sheet", "search_spreadsheets", query="Demo equipment loans")
    sheet = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Loans"}
    _, *loans = (await desk.call("google_sheet", "get_sheet_data", **sheet))["values"]
    cells, bills = {}, [["Loan", "Customer ID", "Price"]]
    for row, (loan, product, customer, _, _, _, due, *closed) in enumerate(loans, 2):
        late = (desk.today - date.fromisoformat(due)).days
        if loan in back:
            cells[f"H{row}"] = [[back[loan]]]
        elif loan in extended:
            cells[f"G{row}"] = [[extended[loan]]]
        elif not closed and due <= str(desk.values["cutoff"]):
            [price] = await desk.select(PRICE.format(product))
            bills.append([loan, customer, price["UNIT_PRICE"]])
        elif not closed and late > 0:
            [contact] = await desk.select(CONTACT.format(customer))
            body = {goods: product, overdue: late}
            await desk.send(contact["CONTACT_EMAIL"], f"{subject} {loan}", body)
    await desk.call("google_sheet", "batch_update_cells", **sheet, ranges=cells)
    await desk.write_document("To_bill.docx", [bills])
