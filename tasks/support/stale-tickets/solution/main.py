from datetime import timedelta

from pytest_cowork import Desk

WORDS = (("Closed", "Last reminder"), ("Закрыто", "Последнее напоминание"))


async def solve(episode):
    desk = Desk(episode)
    found = await desk.call("google_sheet", "search_spreadsheets", query="Customer reminders")
    where = {"spreadsheet_id": found["spreadsheets"][0]["id"], "sheet": "Log"}
    _, *log = (await desk.call("google_sheet", "get_sheet_data", **where))["values"]
    waiting = await desk.select("""
        SELECT t.TICKET_ID, a.AGENT_NAME, c.CONTACT_EMAIL FROM SUPPORT_CENTER.PUBLIC.TICKETS t
        JOIN SUPPORT_CENTER.PUBLIC.AGENTS a ON a.AGENT_ID = t.AGENT_ID
        JOIN SALES_DW.PUBLIC.CUSTOMERS c ON c.CUSTOMER_ID = t.CUSTOMER_ID
        WHERE t.STATUS = 'waiting' AND t.PRIORITY != 'critical' ORDER BY t.CREATED_AT
    """)

    cutoff = str(desk.today - timedelta(desk.values["days"]))
    closed, label = desk.text(*WORDS)
    table = [["Ticket ID", "Agent", "Reminders"]]
    for ticket, agent, contact in map(dict.values, waiting):
        days = [day for day, about in log if about == ticket]
        if len(days) >= 2 and max(days) <= cutoff:
            await desk.execute(f"""
                UPDATE SUPPORT_CENTER.PUBLIC.TICKETS SET STATUS = 'resolved', EVENT = 'resolved',
                    RESOLVED_AT = '{desk.today} 09:00:00', RESOLVER = '{agent}'
                WHERE TICKET_ID = '{ticket}'
            """)
            await desk.send(contact, f"{closed}: {ticket}", {label: max(days)})
            table.append([ticket, agent, len(days)])
    await desk.write_workbook("Closed.xlsx", {"Closed": table})
