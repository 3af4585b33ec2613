import re

from pytest_cowork import Desk

WORDS = (
    ("leave request", "withdraw", "Leave request rejected", "Request ID", "Conflict date"),
    ("отпуск", "отзываю", "Заявка на отпуск отклонена", "Номер заявки", "Дата конфликта"),
)
TABLE = "HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS"
WORKING_DAYS = """
    SELECT CALENDAR_DATE FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
    WHERE IS_WORKING_DAY AND CALENDAR_DATE >= today() ORDER BY CALENDAR_DATE
"""


async def solve(episode):
    desk = Desk(episode)
    await settle(desk, sorted(await team_leave(desk), key=lambda r: r["LEAVE_TYPE"] != "study"))


async def team_leave(desk):
    return await desk.select(f"""
        SELECT r.*, e.EMAIL FROM {TABLE} r
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = r.EMPLOYEE_ID
        WHERE e.MANAGER_ID = {desk.values["manager_id"]} AND r.END_DATE >= today()
        ORDER BY r.REQUESTED_DATE
    """)


async def settle(desk, leave):
    """Decides the pending requests in the order in which they stand in `leave`."""
    topic, withdraw, subject, id_label, date_label = desk.text(*WORDS)
    limit = int(re.search(r"\d+", await desk.read("Leave_rules.docx"))[0])
    letters = [mail["body"] for mail in await desk.mails(topic) if withdraw in mail["body"]]
    withdrawn = {*map(int, re.findall(r"\d+", " ".join(letters)))}
    days = [row["CALENDAR_DATE"] for row in await desk.select(WORKING_DAYS)]

    def conflict(request):
        for day in days:
            off = [r for r in leave if r["START_DATE"] <= day <= r["END_DATE"]]
            if request in off and sum(r["STATUS"] == "approved" for r in off) >= limit:
                return day
        return ""

    log = []
    for request in [r for r in leave if r["STATUS"] == "pending"]:
        number = request["REQUEST_ID"]
        day = "" if number in withdrawn or request["LEAVE_TYPE"] == "study" else conflict(request)
        status = "cancelled" if number in withdrawn else "rejected" if day else "approved"
        request["STATUS"] = status
        log.append([number, request["EMPLOYEE_ID"], status, day])
        await desk.execute(f"UPDATE {TABLE} SET STATUS = '{status}' WHERE REQUEST_ID = {number}")
        if day:
            await desk.send(request["EMAIL"], subject, {id_label: number, date_label: day})

    header = ["Request ID", "Employee ID", "Status", "Conflict date"]
    await desk.write("leave_decisions.csv", [header, *sorted(log)])
