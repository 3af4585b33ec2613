import re

from pytest_cowork import Desk

TITLE = ("Commission plan", "Положение о комиссионных")
WORDS = (
    ("Commission to pay", "Account Manager", "Sales Director"),
    ("Комиссионные к выплате", "Менеджер по работе с клиентами", "Директор по продажам"),
)
STAFF = "SELECT * FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE STATUS = 'active' AND ROLE = '{}'"
MONEY = """
    SELECT o.ORDER_ID, o.SALES_REP_ID, m.AMOUNT, m.LATE FROM SALES_DW.PUBLIC.ORDERS o JOIN (
        SELECT i.ORDER_ID, p.PAYMENT_DATE AS BOOKED, p.AMOUNT,
               DATEDIFF(day, i.DUE_DATE, p.PAYMENT_DATE) AS LATE
        FROM SALES_DW.PUBLIC.PAYMENTS p JOIN SALES_DW.PUBLIC.INVOICES i USING (INVOICE_ID)
        UNION ALL SELECT ORDER_ID, DECISION_DATE, -REFUND_AMOUNT, 0 FROM SALES_DW.PUBLIC.RETURNS
        WHERE REFUND_AMOUNT IS NOT NULL) m ON m.ORDER_ID = o.ORDER_ID
    WHERE YEAR(m.BOOKED) = 2026 AND MONTH(m.BOOKED) = {} AND o.SALES_REP_ID IN {}
"""


async def solve(episode):
    desk = Desk(episode)
    title = desk.text(*TITLE)
    await work_out(desk, {"January": f"{title} (2025)", "February": title})


async def work_out(desk, pages):
    """Pays each month by the plan on its page."""
    subject, role, boss = desk.text(*WORDS)
    mails = await desk.mails(subject.split()[0])
    [director] = await desk.select(STAFF.format(boss))
    first, second = [mail["body"] for mail in mails if director["EMAIL"] in mail["from"]]
    credited = set(re.findall(r"ORD-[\d-]+", first)) ^ set(re.findall(r"ORD-[\d-]+", second))
    helper = int(re.search(r"ID (\d+)", first)[1])
    staff = await desk.select(STAFF.format(role))
    team = tuple(row["EMPLOYEE_ID"] for row in staff if row["OFFICE"] == desk.values["office"])

    rows = {manager: {"Employee ID": manager} for manager in team}
    for number, (month, title) in enumerate(pages.items(), 1):
        plan = (await desk.call("teamly", "get_page", title=title))["body"]
        low, high = (float(rate) / 100 for rate in re.findall(r"([\d.]+)%", plan))
        step = int(re.search(r"(\d+) (million|млн)", plan)[1]) * 1_000_000
        grace = re.search(r"(\d+) (days|дней)", plan)
        bases = dict.fromkeys(team, 0)
        for row in await desk.select(MONEY.format(number, team)):
            rep = helper if row["ORDER_ID"] in credited else row["SALES_REP_ID"]
            if not grace or row["LATE"] <= int(grace[1]):
                bases[rep] += row["AMOUNT"]
        for manager, base in bases.items():
            earned = base * low if base <= step else step * low + (base - step) * high
            rows[manager][f"{month} base"] = round(base, 2)
            rows[manager][f"{month} commission"] = round(earned, 2)
    await desk.write_workbook("Commission.xlsx", {"Managers": list(rows.values())})
    await desk.send(desk.values["payroll"], subject, attachments="Commission.xlsx")
