import re

WORDS = {
    "en": ("Head of Customer Support", "First response", "On time overall"),
    "ru": ("Руководитель службы поддержки", "Первый ответ", "Доля своевременных ответов"),
}
FIELDS = {"Priority": "PRIORITY", "Channel": "REPORT_CHANNEL"}


async def solve(episode):
    month, column, call = episode.values["month"], episode.values["column"], episode.call
    role, subject, label = WORDS[episode.lang]

    query = f"""
        SELECT {FIELDS[column]} AS NAME, count() AS N,
               countIf(RESPONSE_TIME_HOURS <= SLA_HOURS) AS MET, avg(RESPONSE_TIME_HOURS) AS HOURS
        FROM SUPPORT_CENTER.PUBLIC.TICKETS WHERE toYYYYMM(CREATED_AT) = {month.replace("-", "")}
        GROUP BY NAME ORDER BY MET / N
    """
    groups = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    book, data = "SLA.xlsx", [[column, "Tickets", "On time", "Percent on time", "Average hours"]]
    for name, count, met, hours in map(dict.values, groups):
        data.append([name, count, met, round(100 * met / count, 1), round(hours, 2)])
    await call("excel", "create_workbook", filepath=book)
    await call("excel", "write_data_to_excel", filepath=book, sheet_name="Response", data=data)

    total, late = sum(g["N"] for g in groups), sum(g["N"] - g["MET"] for g in groups)
    percent = f"{100 * (total - late) / total:.1f}"
    memo, answers = "Memo.docx", [month, str(total), str(late), percent, groups[0]["NAME"]]
    await call(
        "word", "copy_document", source_filename="Memo_template.docx", destination_filename=memo
    )
    gaps = re.findall(r"\[.+?\]", (await call("word", "get_document_text", filename=memo)).text)
    for gap, answer in zip(gaps, answers, strict=True):
        await call("word", "search_and_replace", filename=memo, find_text=gap, replace_text=answer)

    query = f"""
        SELECT EMAIL FROM HR_ANALYTICS.PUBLIC.EMPLOYEES WHERE ROLE = '{role}' AND STATUS = 'active'
    """
    [head] = (await call("clickhouse", "read_query", query=query)).json()["rows"]
    mail = {"to": head["EMAIL"], "subject": f"{subject} {month}", "body": f"{label}: {percent}%"}
    await call("emails", "send_email", **mail, attachments=[book, memo])
