import re

WORDS = {
    "en": ("Chair vote", "Closes", "chairs"),
    "ru": ("Выбираем кресло", "Последний день", "кресла"),
}
QUESTIONS = {
    "en": ("Your name", "Which chair do you prefer?", "What matters to you?", "Comments"),
    "ru": (
        "Имя и фамилия",
        "Какое кресло вам больше нравится?",
        "Что для вас важно?",
        "Комментарии",
    ),
}
FEATURES = {
    "en": ["Headrest", "Armrests", "Back support"],
    "ru": ["Подголовник", "Подлокотники", "Поддержка спины"],
}


async def solve(episode):
    values, lang, (title, label, topic) = episode.values, episode.lang, WORDS[episode.lang]

    async def ask(server, tool, **arguments):
        return (await episode.call(server, tool, **arguments)).json()

    mails = await ask("emails", "search_emails", query=f"{topic} {values['manager']}")
    said = " ".join(
        [(await ask("emails", "read_email", email_id=m["id"]))["body"] for m in mails["emails"][:2]]
    )
    needed = sum(map(int, re.findall(r"(\d+) (?:chairs|more|шт)", said)))
    closes = re.search(r"\d+[-.]\d+[-.]\d+", said)[0]

    books = (await ask("google_sheet", "list_spreadsheets"))["spreadsheets"]
    [budget] = [book["id"] for book in books if book["title"] == "Operations budget 2026"]
    summary = await ask("google_sheet", "get_sheet_data", spreadsheet_id=budget, sheet="Summary")
    [remaining] = [row[-1] for row in summary["values"] if row[0] == values["line"]]
    query = f"SELECT * FROM SALES_DW.PUBLIC.PRODUCTS WHERE SUB_CATEGORY = '{values['kind']}'"
    chairs = (await ask("clickhouse", "read_query", query=query))["rows"]
    ballot = [
        chair["PRODUCT_NAME"]
        for chair in sorted(chairs, key=lambda chair: chair["UNIT_COST"])
        if chair["STATUS"] != "discontinued"
        and needed <= min(chair["STOCK_QUANTITY"], remaining // chair["UNIT_COST"])
    ]

    form = await ask("forms", "create_form", title=title, description=f"{label}: {closes}")
    settings = [
        {"required": True},
        {"required": True, "options": ballot},
        {"multiple": True, "options": FEATURES[lang]},
        {},
    ]
    for question, more in zip(QUESTIONS[lang], settings, strict=True):
        tool = "add_multiple_choice_question" if "options" in more else "add_text_question"
        await ask("forms", tool, formId=form["formId"], questionTitle=question, **more)
