import re

from pytest_cowork import Desk

WORDS = (("Chair vote", "Closes", "chairs"), ("Выбираем кресло", "Последний день", "кресла"))
QUESTIONS = (
    ("Your name", "Which chair do you prefer?", "What matters to you?", "Comments"),
    ("Имя и фамилия", "Какое кресло вам больше нравится?", "Что для вас важно?", "Комментарии"),
)
FEATURES = (
    ["Headrest", "Armrests", "Back support"],
    ["Подголовник", "Подлокотники", "Поддержка спины"],
)
CHAIRS = "SELECT * FROM SALES_DW.PUBLIC.PRODUCTS WHERE SUB_CATEGORY = '{kind}' ORDER BY UNIT_COST"


async def solve(episode):
    desk = Desk(episode)
    title, label, topic = desk.text(*WORDS)
    mails = await desk.mails(f"{topic} {desk.values['manager']}")
    said = " ".join(mail["body"] for mail in mails[-2:])
    needed = sum(map(int, re.findall(r"(\d+) (?:chairs|more|шт)", said)))
    closes = re.search(r"\d+[-.]\d+[-.]\d+", said)[0]

    remaining = await budget_left(desk)
    ballot = [
        chair["PRODUCT_NAME"]
        for chair in await desk.select(CHAIRS.format(**desk.values))
        if chair["STATUS"] != "discontinued"
        and needed <= min(chair["STOCK_QUANTITY"], remaining // chair["UNIT_COST"])
    ]

    form = await desk.call("forms", "create_form", title=title, description=f"{label}: {closes}")
    settings = [
        {"required": True},
        {"required": True, "options": ballot},
        {"multiple": True, "options": desk.text(*FEATURES)},
        {},
    ]
    for question, more in zip(desk.text(*QUESTIONS), settings, strict=True):
        tool = "add_multiple_choice_question" if "options" in more else "add_text_question"
        await desk.call("forms", tool, formId=form["formId"], questionTitle=question, **more)


async def budget_left(desk):
    books = (await desk.call("google_sheet", "list_spreadsheets"))["spreadsheets"]
    [key] = [book["id"] for book in books if book["title"] == "Operations budget 2026"]
    summary = await desk.call("google_sheet", "get_sheet_data", spreadsheet_id=key, sheet="Summary")
    return next(row[-1] for row in summary["values"] if row[0] == desk.values["line"])
