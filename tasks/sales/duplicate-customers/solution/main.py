from collections import defaultdict

from pytest_cowork import Desk

CUSTOMERS = "SALES_DW.PUBLIC.CUSTOMERS"
REFERRING = ("SALES_DW.PUBLIC.ORDERS", "SUPPORT_CENTER.PUBLIC.TICKETS", "SALES_DW.PUBLIC.INVOICES")
KEEP = """
    UPDATE SALES_DW.PUBLIC.CUSTOMERS SET CONTACT_NAME = '{CONTACT_NAME}',
        CONTACT_EMAIL = '{CONTACT_EMAIL}', LIFETIME_VALUE = {value:.2f} WHERE CUSTOMER_ID = '{kept}'
"""


async def solve(episode):
    desk = Desk(episode)
    [mail] = await desk.mails(desk.text("Tax numbers", "ИНН клиентов"))
    register = await desk.read_table(await desk.download(mail, "Tax_numbers.xlsx"), "Customers")
    taxes = {row["Customer ID"]: row["Tax number"] for row in register}
    query = f"SELECT * FROM {CUSTOMERS} WHERE CUSTOMER_ID IN {tuple(taxes)} ORDER BY SIGNUP_DATE"
    firms = defaultdict(list)
    for record in await desk.select(query):
        firms[taxes[record["CUSTOMER_ID"]] or record["CUSTOMER_ID"]].append(record)

    log = [["Deleted ID", "Kept ID", "Orders", "Tickets"]]
    for records in (records for records in firms.values() if len(records) > 1):
        kept, *extras = (record["CUSTOMER_ID"] for record in records)
        value = sum(record["LIFETIME_VALUE"] for record in records)
        await desk.execute(KEEP.format(kept=kept, value=value, **records[-1]))
        for extra in extras:
            orders, tickets, _ = [await repoint(desk, table, extra, kept) for table in REFERRING]
            await desk.execute(f"DELETE FROM {CUSTOMERS} WHERE CUSTOMER_ID = '{extra}'")
            log.append([extra, kept, orders, tickets])
    await desk.write_document("Merges.docx", [log])


async def repoint(desk, table, old, new):
    """Moves a table's rows to another customer, and returns how many there were."""
    [found] = await desk.select(f"SELECT count() AS N FROM {table} WHERE CUSTOMER_ID = '{old}'")
    await desk.execute(f"UPDATE {table} SET CUSTOMER_ID = '{new}' WHERE CUSTOMER_ID = '{old}'")
    return found["N"]
