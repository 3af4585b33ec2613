from collections import Counter
from statistics import mean

from pytest_cowork import Desk

SLIDES = (("Our pace", "What to fix"), ("Наш темп", "Что исправить"))
NOTE = (
    ("Meeting notes", "Retro", "Fix first", "Next chair"),
    ("Протоколы встреч", "Ретро", "Исправить в первую очередь", "Следующий ведущий"),
)


async def solve(episode):
    desk = Desk(episode)
    sprint = desk.values["sprint"]
    forms = (await desk.call("forms", "list_forms"))["forms"]
    [key] = [form["formId"] for form in forms if form["title"].endswith(f" {sprint}")]
    items = (await desk.call("forms", "get_form", formId=key))["items"]
    questions = [item["questionItem"]["question"] for item in items]
    pace, teamwork, fix, chair, _ = (question["questionId"] for question in questions)
    answers = {}
    for response in (await desk.call("forms", "get_form_responses", formId=key))["responses"]:
        answers.pop(response["respondentEmail"], None)
        answers[response["respondentEmail"]] = response["answers"]

    means = [round(mean(a[q] for a in answers.values() if q in a), 1) for q in (pace, teamwork)]
    history, row = await desk.read_cells("Retros.xlsx", "History"), [sprint, len(answers), *means]
    end = {"filepath": "Retros.xlsx", "sheet_name": "History", "start_cell": f"A{len(history) + 1}"}
    await desk.call("excel", "write_data_to_excel", **end, data=[row])

    votes = Counter({option["value"]: 0 for option in questions[2]["choiceQuestion"]["options"]})
    votes.update(topic for given in answers.values() for topic in given.get(fix, []))
    chart = [{"Sprint": each[0], "Pace": each[2]} for each in [*history[-3:], row]]
    table = [{"Topic": topic, "Votes": count} for topic, count in votes.most_common()]
    first, second = desk.text(*SLIDES)
    slides = [{"title": first, "chart": chart}, {"title": second, "table": table}]
    await desk.write_deck("Retro.pptx", slides)

    home, title, topic_label, chair_label = desk.text(*NOTE)
    volunteer = next(who for who, given in answers.items() if given[chair] in ("Yes", "Да"))
    lines = desk.lines({topic_label: table[0]["Topic"], chair_label: volunteer})
    [parent] = (await desk.call("notion", "API-post-search", query=home))["results"]
    page = {"parent": {"page_id": parent["id"]}, "properties": {"title": f"{title} {sprint}"}}
    await desk.call("notion", "API-post-page", **page, children=lines)
