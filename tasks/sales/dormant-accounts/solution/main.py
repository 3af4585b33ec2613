from datetime import datetime, timedelta

from pytest_cowork import Desk

LAST_ORDERS = """
    SELECT c.CUSTOMER_ID, o.ORDER_DATE, c.LIFETIME_VALUE, c.ACCOUNT_MANAGER_ID, c.CONTACT_EMAIL
    FROM SALES_DW.PUBLIC.CUSTOMERS c JOIN SALES_DW.PUBLIC.ORDERS o ON o.CUSTOMER_ID = c.CUSTOMER_ID
    WHERE c.REGION = '{region}' AND o.STATUS != 'cancelled'
    QUALIFY ROW_NUMBER() OVER (PARTITION BY c.CUSTOMER_ID ORDER BY o.ORDER_DATE DESC) = 1
    ORDER BY c.LIFETIME_VALUE DESC
"""
ADDRESS = "SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE EMPLOYEE_ID = {manager_id}"
HAND_OVER = "UPDATE SALES_DW.PUBLIC.CUSTOMERS SET ACCOUNT_MANAGER_ID = {} WHERE CUSTOMER_ID IN {}"
HEADER = ["Customer ID", "Last order", "Lifetime value", "Previous manager"]


async def solve(episode):
    desk = Desk(episode)
    values = desk.values
    noted = await desk.call("memory", "search_nodes", query=desk.text("contact", "беспокоить"))
    silent = {entity["name"].split()[0] for entity in noted["entities"]}
    dormant = [
        list(row.values())
        for row in await desk.select(LAST_ORDERS.format(**values))
        if row["ORDER_DATE"] < str(values["cutoff"]) and row["CUSTOMER_ID"] not in silent
    ]
    await desk.execute(HAND_OVER.format(values["manager_id"], tuple(row[0] for row in dormant)))
    await desk.write_workbook("Dormant.xlsx", {"Accounts": [HEADER, *(r[:4] for r in dormant)]})

    [manager] = await desk.select(ADDRESS.format(**values))
    start = datetime.fromisoformat(f"{values['day']}T14:00+03:00")
    for customer, *_, contact in dormant[:3]:
        title, end = desk.text("Win-back", "Возврат клиента"), start + timedelta(minutes=30)
        await desk.book(f"{title}: {customer}", start, end, attendees=[manager["EMAIL"], contact])
        start = end
