import re
from fractions import Fraction
from math import ceil
from time import strftime, strptime

THREAD = {"en": "Pay review", "ru": "Пересмотр окладов"}
WORDS = {
    "en": ("Proposed raises", "Cost in 2026"),
    "ru": ("Предложение по прибавкам", "Затраты в 2026 году"),
}
DATES = {"en": (r"\d+ \w+ \d{4}", "%d %B %Y"), "ru": (r"\d\d\.\d\d\.\d{4}", "%d.%m.%Y")}


async def solve(episode):
    policy, heads = await read_policy(episode), await department_heads(episode)
    [author] = [address for department, address in heads.items() if department in policy]
    amendments = [mail for mail in await thread(episode) if author in mail["from"]]
    await propose(episode, policy, amendments, heads)


async def select(episode, query):
    return (await episode.call("clickhouse", "read_query", query=query)).json()["rows"]


async def read_policy(episode):
    return (await episode.call("word", "get_document_text", filename="Pay_policy.docx")).text


async def department_heads(episode):
    query = """
        SELECT d.DEPARTMENT_NAME, e.EMAIL FROM HR_ANALYTICS.PUBLIC.DEPARTMENTS d
        JOIN HR_ANALYTICS.PUBLIC.EMPLOYEES e ON e.EMPLOYEE_ID = d.MANAGER_ID
    """
    return {row["DEPARTMENT_NAME"]: row["EMAIL"] for row in await select(episode, query)}


async def thread(episode):
    found = await episode.call("emails", "search_emails", query=THREAD[episode.lang])
    return found.json()["emails"][::-1]


async def propose(episode, rules, amendments, heads):
    values, call = episode.values, episode.call
    subject, label = WORDS[episode.lang]

    pattern, form = DATES[episode.lang]
    _, start, cutoff, since = (
        strftime("%F", strptime(d, form)) for d in re.findall(pattern, rules)
    )
    for mail in amendments:
        rules += (await call("emails", "read_email", email_id=mail["id"])).json()["body"]
    rates = {int(rating): int(rate) for rating, rate in re.findall(r" (\d)\D{1,20}(\d+)%", rules)}
    cap = int("".join(re.findall(r"(\d+)[, ](\d{3}) (?:roubles a|рублей в)", rules)[-1]))

    query = f"""
        SELECT EMPLOYEE_ID, EMPLOYEE_NAME, SALARY, HIRE_DATE FROM HR_ANALYTICS.PUBLIC.EMPLOYEES
        WHERE DEPARTMENT = '{values["department"]}' AND OFFICE = '{values["office"]}'
          AND TERMINATION_DATE IS NULL ORDER BY EMPLOYEE_ID
    """
    staff = await select(episode, query)
    theirs = f"EMPLOYEE_ID IN {tuple(row['EMPLOYEE_ID'] for row in staff)}"
    reviews = f"""
        SELECT EMPLOYEE_ID, RATING FROM HR_ANALYTICS.PUBLIC.PERFORMANCE_REVIEWS
        WHERE {theirs} AND PERIOD = '2025-H2'
    """
    promotions = f"""
        SELECT EMPLOYEE_ID FROM HR_ANALYTICS.PUBLIC.SALARY_HISTORY
        WHERE {theirs} AND CHANGE_REASON = 'promotion' AND EFFECTIVE_DATE >= '{since}'
    """
    earned = {r["EMPLOYEE_ID"]: rates.get(r["RATING"], 0) for r in await select(episode, reviews)}
    promoted = {r["EMPLOYEE_ID"] for r in await select(episode, promotions)}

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
