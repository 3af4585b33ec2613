from datetime import date

from pytest_cowork import Document, Mail, OnlineSheet

CELLS = """
    SELECT array_agg(value ORDER BY col_index) AS cells FROM gsheet.cells
    WHERE spreadsheet_id = 'demo-equipment-loans' GROUP BY row_index ORDER BY row_index
"""
DETAILS = """
    SELECT "CONTACT_EMAIL" AS contact, "UNIT_PRICE" AS "Price"
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS", sf_data."SALES_DW__PUBLIC__PRODUCTS"
    WHERE "CUSTOMER_ID" = %s AND "PRODUCT_ID" = %s
"""


def expect(scene):
    text, loans, bills, reminders = scene.text, _register(scene), [], []
    for loan in loans:
        if loan["Back"] or loan["Due"] >= scene.today:
            continue
        [details] = scene.query(DETAILS, [loan["Customer ID"], loan["Product ID"]])
        if loan["Due"] <= scene.values["cutoff"]:
            bills.append(loan | details)
            continue
        facts = {
            text("Product", "Товар"): loan["Product ID"],
            text("Days overdue", "Дней просрочки"): (scene.today - loan["Due"]).days,
        }
        subject = f"{text('Please return loan', 'Просим вернуть технику')} {loan['Loan']}"
        reminders.append(Mail(to=details["contact"], subject=subject, states=facts))
    return [
        OnlineSheet("Demo equipment loans", "Loans", loans, key="Loan"),
        Document("To_bill.docx", table=bills, columns=["Loan", "Customer ID", "Price"], key="Loan"),
        *reminders,
    ]


def _register(scene):
    """The loans as they should stand after the mails."""
    (header, *rows), loans = (row["cells"] for row in scene.query(CELLS)), []
    for cells in rows:
        typed = [*cells[:5], *map(date.fromisoformat, cells[5:]), None]
        loans.append(
            dict(zip(header, typed, strict=False)) | scene.values["news"].get(cells[0], {})
        )
    return loans
