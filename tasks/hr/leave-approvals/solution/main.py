import re

WORDS = {
    "en": ("leave request", "withdraw", "Leave request rejected", "Request ID", "Conflict date"),
    "ru": ("отпуск", "отзываю", "Заявка на отпуск отклонена", "Номер заявки", "Дата конфликта"),
}
TABLE = "HR_ANALYTICS.PUBLIC.LEAVE_REQUESTS"


async def solve(episode):
    leave = await team_leave(episode)
    await settle(episode, sorted(leave, key=lambda r: r["LEAVE_TYPE"] != "study"))


async def team_leave(episode):
    query = f"""
        SELECT r.*, e.EMAIL FROM {TABLE} r
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = r.EMPLOYEE_ID
        WHERE e.MANAGER_ID = {episode.values["manager_id"]} AND r.END_DATE >= today()
        ORDER BY r.REQUESTED_DATE
    """
    return (await episode.call("clickhouse", "read_query", query=query)).json()["rows"]


async def settle(episode, leave):
    """Decide the pending requests in the order in which they stand in `leave`."""
    call = episode.call
    topic, withdraw, subject, id_label, date_label = WORDS[episode.lang]

    rules = await call("word", "get_document_text", filename="Leave_rules.docx")
    limit, withdrawn = int(re.search(r"\d+", rules.text)[0]), set()
    for found in (await call("emails", "search_emails", query=topic)).json()["emails"]:
        body = (await call("emails", "read_email", email_id=found["id"])).json()["body"]
        if withdraw in body:
            withdrawn.update(map(int, re.findall(r"\d+", body)))

    query = """
        SELECT CALENDAR_DATE FROM HR_ANALYTICS.PUBLIC.WORK_CALENDAR
        WHERE IS_WORKING_DAY AND CALENDAR_DATE >= today() ORDER BY CALENDAR_DATE
    """
    calendar = (await call("clickhouse", "read_query", query=query)).json()["rows"]

    def conflict(request):
        for day in (row["CALENDAR_DATE"] for row in calendar):
            off = [r for r in leave if r["START_DATE"] <= day <= r["END_DATE"]]
            if request in off and sum(r["STATUS"] == "approved" for r in off) >= limit:
                return day
        return ""

    pending, lines = [r for r in leave if r["STATUS"] == "pending"], {}
    for request in pending:
        number = request["REQUEST_ID"]
        day = "" if number in withdrawn or request["LEAVE_TYPE"] == "study" else conflict(request)
        status = "cancelled" if number in withdrawn else "rejected" if day else "approved"
        request["STATUS"] = status
        lines[number] = f"{number},{request['EMPLOYEE_ID']},{status},{day}\n"
        update = f"ALTER TABLE {TABLE} UPDATE STATUS = '{status}' WHERE REQUEST_ID = {number}"
        await call("clickhouse", "write_query", query=update)
        if day:
            body = f"{id_label}: {number}\n{date_label}: {day}"
            await call("emails", "send_email", to=request["EMAIL"], subject=subject, body=body)

    log = "Request ID,Employee ID,Status,Conflict date\n" + "".join(map(lines.get, sorted(lines)))
    await call("filesystem", "write_file", path="leave_decisions.csv", content=log)
