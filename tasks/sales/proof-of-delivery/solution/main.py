import re

from pytest_cowork import Desk

WORDS = (
    ("Total due", "Proof of delivery", "No proof", "nobody"),
    ("Итого к оплате", "Подтверждение доставки", "Без подтверждения", "отсутствует"),
)
NOTES = "Delivery notes.pdf"
OVERDUE = """
    SELECT i.*, c.CONTACT_EMAIL FROM SALES_DW.PUBLIC.INVOICES i
    JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
    WHERE i.CUSTOMER_ID = '{customer_id}' AND i.PAID_AMOUNT < i.AMOUNT AND i.DUE_DATE < today()
    ORDER BY i.INVOICE_ID
"""


async def solve(episode):
    desk = Desk(episode)
    total, subject, no_proof, nobody = desk.text(*WORDS)
    invoices = await desk.select(OVERDUE.format(**desk.values))
    signed = {
        n: text for n, text in enumerate(await desk.read_pages(NOTES), 1) if nobody not in text
    }

    table, pages, missing = [], [], []
    for invoice in invoices:
        notes = [(dated(text), n) for n, text in signed.items() if invoice["ORDER_ID"] in text]
        if not notes:
            missing.append(invoice["INVOICE_ID"])
            continue
        day, page = max(notes)
        owed = f"{invoice['AMOUNT'] - invoice['PAID_AMOUNT']:.2f}"
        table.append({"Invoice": invoice["INVOICE_ID"], "Delivered": day, "Outstanding": owed})
        pages.append(page)

    extract = {"source_path": NOTES, "page_numbers": pages, "output_path": "Proof.pdf"}
    await desk.call("pdf-tools", "extract_pdf_pages", **extract)
    due = sum(float(row["Outstanding"]) for row in table)
    await desk.write_document("Statement.docx", [table, f"{total}: {due:.2f}"])
    await desk.call("word", "convert_to_pdf", filename="Statement.docx")
    files = ["Proof.pdf", "Statement.pdf"]
    await desk.send(invoices[0]["CONTACT_EMAIL"], subject, attachments=files)
    return f"{no_proof}: {', '.join(missing)}"


def dated(note):
    day, month, year = re.search(r"(\d\d)\.(\d\d)\.(\d{4})", note).groups()
    return f"{year}-{month}-{day}"
