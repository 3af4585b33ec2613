import re

WORDS = {
    "en": ("Total due", "Proof of delivery", "No proof", "nobody"),
    "ru": ("Итого к оплате", "Подтверждение доставки", "Без подтверждения", "отсутствует"),
}
NOTES = "Delivery notes.pdf"


async def solve(episode):
    call, (total, subject, no_proof, nobody) = episode.call, WORDS[episode.lang]
    query = f"""
        SELECT i.*, c.CONTACT_EMAIL FROM SALES_DW.PUBLIC.INVOICES i
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = i.CUSTOMER_ID
        WHERE i.CUSTOMER_ID = '{episode.values["customer_id"]}'
          AND i.PAID_AMOUNT < i.AMOUNT AND i.DUE_DATE < today() ORDER BY i.INVOICE_ID
    """
    invoices = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    read = await call("pdf-tools", "read_pdf_pages", pdf_file_path=NOTES, end_page=100)
    signed = [page for page in read.json()["pages"] if nobody not in page["text"]]

    table, pages, missing = [["Invoice", "Delivered", "Outstanding"]], [], []
    for invoice in invoices:
        notes = [(dated(p), p["page"]) for p in signed if invoice["ORDER_ID"] in p["text"]]
        if notes:
            day, page = max(notes)
            owed = invoice["AMOUNT"] - invoice["PAID_AMOUNT"]
            table.append([invoice["INVOICE_ID"], day, f"{owed:.2f}"])
            pages.append(page)
        else:
            missing.append(invoice["INVOICE_ID"])

    extract = {"source_path": NOTES, "page_numbers": pages, "output_path": "Proof.pdf"}
    await call("pdf-tools", "extract_pdf_pages", **extract)
    draft = {"filename": "Statement.docx"}
    due = sum(float(row[2]) for row in table[1:])
    await call("word", "create_document", **draft)
    await call("word", "add_table", **draft, rows=len(table), cols=3, data=table)
    await call("word", "add_paragraph", **draft, text=f"{total}: {due:.2f}")
    await call("word", "convert_to_pdf", **draft)
    mail = {"to": invoices[0]["CONTACT_EMAIL"], "subject": subject, "body": ""}
    await call("emails", "send_email", **mail, attachments=["Proof.pdf", "Statement.pdf"])
    return f"{no_proof}: {', '.join(missing)}"


def dated(page):
    day, month, year = re.search(r"(\d\d)\.(\d\d)\.(\d{4})", page["text"]).groups()
    return f"{year}-{month}-{day}"
