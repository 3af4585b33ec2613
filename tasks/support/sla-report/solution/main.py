import re

from pytest_cowork import Desk

WORDS = (
    ("Head of Customer Support", "First response", "On time overall"),
    ("Руководитель службы поддержки", "Первый ответ", "Доля своевременных ответов"),
)
FIELDS = {"Priority": "PRIORITY", "Channel": "REPORT_CHANNEL"}
HEAD = "SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE ROLE = '{}' AND STATUS = 'active'"


async def solve(episode):
    desk = Desk(episode)
    month, column = desk.values["month"], desk.values["column"]
    role, subject, label = desk.text(*WORDS)
    groups = await desk.select(f"""
        SELECT {FIELDS[column]} AS NAME, count() AS N,
               countIf(RESPONSE_TIME_HOURS <= SLA_HOURS) AS MET, avg(RESPONSE_TIME_HOURS) AS HOURS
        FROM SUPPORT_CENTER.PUBLIC.TICKETS WHERE toYYYYMM(CREATED_AT) = {month.replace("-", "")}
        GROUP BY NAME ORDER BY MET / N
    """)
    rows = [[column, "Tickets", "On time", "Percent on time", "Average hours"]]
    for name, count, met, hours in map(dict.values, groups):
        rows.append([name, count, met, round(100 * met / count, 1), round(hours, 2)])
    await desk.write_workbook("SLA.xlsx", {"Response": rows})

    total, late = sum(g["N"] for g in groups), sum(g["N"] - g["MET"] for g in groups)
    percent = f"{100 * (total - late) / total:.1f}"
    await fill_memo(desk, [month, total, late, percent, groups[0]["NAME"]])
    [head] = await desk.select(HEAD.format(role))
    files = ["SLA.xlsx", "Memo.docx"]
    await desk.send(head["EMAIL"], f"{subject} {month}", {label: f"{percent}%"}, attachments=files)


async def fill_memo(desk, answers):
    copy = {"source_filename": "Memo_template.docx", "destination_filename": "Memo.docx"}
    await desk.call("word", "copy_document", **copy)
    gaps = re.findall(r"\[.+?\]", await desk.read("Memo.docx"))
    for gap, answer in zip(gaps, answers, strict=True):
        change = {"find_text": gap, "replace_text": str(answer)}
        await desk.call("word", "search_and_replace", filename="Memo.docx", **change)
