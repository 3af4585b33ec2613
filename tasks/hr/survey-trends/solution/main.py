import re
from collections import defaultdict
from statistics import mean

from pytest_cowork import Desk

WORDS = (
    ("survey results", "Scores", "Changes", "Survey trends", "Left out"),
    ("результатов опросов", "Баллы", "Изменения", "Динамика опроса", "Не показаны"),
)


async def solve(episode):
    desk = Desk(episode)
    query, first, second, subject, label = desk.text(*WORDS)
    [found] = (await desk.call("teamly", "search_pages", query=query))["pages"]
    rules = await desk.call("teamly", "get_page", page_id=found["id"])
    least = int(re.search(r"\d+", rules["body"])[0])
    old, new = await answers(desk, 2025), await answers(desk, 2026)

    asked = desk.values["departments"]
    shown = [name for name in asked if min(len(old[name]), len(new[name])) >= least]
    chart, table = [["Department", "Score 2025", "Score 2026"]], [["Department", "Change"]]
    for name in shown:
        before, after = mean(old[name]), mean(new[name])
        chart.append([name, round(before, 2), round(after, 2)])
        table.append([name, f"{after - before:.2f}"])
    slides = [{"title": first, "chart": chart}, {"title": second, "table": table}]
    await desk.write_deck("Survey.pptx", slides)
    body = {label: [name for name in asked if name not in shown]}
    await desk.send(desk.values["address"], subject, body, attachments="Survey.pptx")


async def answers(desk, year):
    """The answers to the question, by department."""
    form = await desk.call("google_forms", "get_form_responses", formId=f"staff-survey-{year}")
    ids = {title: key for key, title in form["questions"].items()}
    question, department = (
        ids[desk.values["question"]],
        ids[desk.text("Your department", "Ваш отдел")],
    )
    scores = defaultdict(list)
    for given in (response["answers"] for response in form["responses"]):
        if question in given:
            scores[given[department]].append(given[question])
    return scores
