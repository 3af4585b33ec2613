import re

from pytest_cowork import Desk

WORDS = (
    ("Leaving in March", "Leave policy", "Final settlement", "Total due"),
    ("Увольнения в марте", "Положение об отпусках", "Окончательный расчёт", "Всего к выплате"),
)
LEAVE = """
    SELECT l.*, e.SALARY FROM HR.PUBLIC.LEAVE_REQUESTS l
    JOIN HR.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = l.EMPLOYEE_ID WHERE l.EMPLOYEE_ID = {}
"""
MONTH = """
    SELECT AVG(IFF(CALENDAR_DATE <= '{0}', 1, 0)) AS WORKED FROM HR.PUBLIC.WORK_CALENDAR
    WHERE IS_WORKING_DAY AND TO_CHAR(CALENDAR_DATE, 'YYYY-MM') = '{0:.7}'
"""
CANCEL = """
    UPDATE HR.PUBLIC.LEAVE_REQUESTS SET STATUS = 'cancelled'
    WHERE EMPLOYEE_ID = {} AND START_DATE > '{}' AND STATUS IN ('approved', 'pending')
"""


async def solve(episode):
    await settle(Desk(episode), exception=True)


async def settle(desk, exception):
    subject, policy, heading, label = desk.text(*WORDS)
    thread = "\n".join(mail["body"] for mail in await desk.mails(subject))
    last_days = dict(re.findall(r"ID (\d+)\)\D+(\d{4}-\d\d-\d\d)", thread))
    called_off = re.findall(r"(?:request|заявка) (\d+)", thread) if exception else []
    [found] = (await desk.call("teamly", "search_pages", query=heading))["pages"]
    *_, monthly, middle, divisor = await figures(desk, found["title"], r"(\d+(?:[.,]\d+)?)")
    allowance, limit = await figures(desk, policy, r"(?:annual \||Up to|переносится до) (\d+)")

    rows = []
    for person, last in last_days.items():
        leave = await desk.select(LEAVE.format(person))
        extra = sum(each["DAYS"] for each in leave if str(each["REQUEST_ID"]) in called_off)
        year, month, day = map(int, last.split("-"))
        carried = extra + min(allowance - taken(leave, year - 1, last) - extra, limit)
        unused = max(monthly * (month - (day < middle)) + carried - taken(leave, year, last), 0)
        [share], salary = await desk.select(MONTH.format(last)), leave[0]["SALARY"]
        amounts = (unused, unused * salary / divisor, salary * share["WORKED"])
        rows.append([person, last, *(f"{amount:.2f}" for amount in amounts)])
        await desk.execute(CANCEL.format(person, last))
    header = ["Employee ID", "Last day", "Unused days", "Leave pay", "Salary due"]
    total = sum(float(amount) for row in rows for amount in row[3:])
    blocks = [f"# {heading}", [header, *rows], f"{label}: {total:.2f}"]
    await desk.write_document("Settlement.docx", blocks)


async def figures(desk, title, pattern):
    body = (await desk.call("teamly", "get_page", title=title))["body"]
    return [float(figure.replace(",", ".")) for figure in re.findall(pattern, body)]


def taken(leave, year, last):
    annual = [r for r in leave if (r["LEAVE_TYPE"], r["STATUS"]) == ("annual", "approved")]
    return sum(r["DAYS"] for r in annual if str(year) < r["START_DATE"] <= min(last, f"{year + 1}"))
