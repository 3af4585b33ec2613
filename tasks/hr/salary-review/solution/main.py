import re
from fractions import Fraction
from math import ceil
from time import strftime, strptime

WORDS = {
    "en": ("Pay review", "Proposed raises", "Cost in 2026"),
    "ru": ("Пересмотр окладов", "Предложение по прибавкам", "Затраты в 2026 году"),
}
DATES = {"en": (r"\d+ \w+ \d{4}", "%d %B %Y"), "ru": (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y")}


async def solve(episode):
    values, call = episode.values, episode.call
    thread, subject, label = WORDS[episode.lang]

    async def select(query):
        return (await call("clickhouse", "read_query", query=query)).json()["rows"]

    rules = (await call("word", "get_document_text", filename="Pay_policy.docx")).text
    pattern, form = DATES[episode.lang]
    _, start, cutoff, since = (
        strftime("%F", strptime(d, form)) for d in re.findall(pattern, rules)
    )
    heads = await select("""
        SELECT d.DEPARTMENT_NAME, e.EMAIL FROM HR_ANALYTICS.PUBLIC.DEPARTMENTS d
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = d.MANAGER_ID
    """)
    heads = {row["DEPARTMENT_NAME"]: row["EMAIL"] for row in heads}
    [author] = [address for department, address in heads.items() if department in rules]
    for mail in reversed((await call("emails", "search_emails", query=thread)).json()["emails"]):
        if author in mail["from"]:
            rules += (await call("emails", "read_email", email_id=mail["id"])).json()["body"]
    rates = {int(rating): int(rate) for rating, rate in re.findall(r" (\d)\D{1,20}(\d+)%", rules)}
    cap = int("".join(re.findall(r"(\d+)[, ](\d{3}) (?:roubles a|рублей в)", rules)[-1]))

    staff = await select(f"""
        SELECT EMPLOYEE_ID, EMPLOYEE_NAME, SALARY, HIRE_DATE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
        WHERE DEPARTMENT = '{values["department"]}' AND OFFICE = '{values["office"]}'
          AND TERMINATION_DATE IS NULL ORDER BY EMPLOYEE_ID
    """)
    theirs = f"EMPLOYEE_ID IN {tuple(row['EMPLOYEE_ID'] for row in staff)}"
    reviews = await select(f"""
        SELECT EMPLOYEE_ID, RATING FROM HR_ANALYTICS.PUBLIC.PERFORMANCE_REVIEWS
        WHERE {theirs} AND PERIOD = '2025-H2'
    """)
    promotions = await select(f"""
        SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.SALARY_HISTORY
        WHERE {theirs} AND CHANGE_REASON = 'promotion' AND EFFECTIVE_DATE >= '{since}'
    """)
    earned = {row["EMPLOYEE_ID"]: rates.get(row["RATING"], 0) for row in reviews}
    promoted = {row["EMPLOYEE_ID"] for row in promotions}

    rows = []
    for person, name, salary, hired in map(dict.values, staff):
        rate = earned.get(person, 0) if hired < cutoff else 0
        exact = Fraction(salary) * rate / (200 if person in promoted else 100)
        amount = min(ceil(exact / 100) * 100, cap)
        rows.append([person, name, salary, amount, salary + amount])

    book, data = "Raises.xlsx", [["Employee ID", "Name", "Salary", "Raise", "New salary"], *rows]
    await call("excel", "create_workbook", filepath=book)
    await call("excel", "write_data_to_excel", filepath=book, sheet_name="Raises", data=data)
    body = f"{label}: {sum(row[3] for row in rows) * len(range(int(start[5:7]), 13))}"
    to = heads[values["department"]]
    await call("emails", "send_email", to=to, subject=subject, body=body, attachments=[book])
