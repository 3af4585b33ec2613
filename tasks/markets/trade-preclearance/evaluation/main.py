from datetime import date

from pytest_cowork import Mail, OnlineSheet

FACTS = """
    SELECT "GRADE" AS grade, close * %(Shares)s AS worth
    FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES", moex.stock_prices
    WHERE "EMPLOYEE_ID" = %(Employee ID)s AND symbol = %(Ticker)s ORDER BY date DESC LIMIT 1
"""


def expect(scene):
    text, rows, handled = scene.text, [], {"approved": [], "refused": [], "escalated": []}
    for request in scene.values["requests"]:
        if request["Decision"]:
            rows.append(request)
            continue
        decision, reason = _decide(scene, request)
        rows.append(request | {"Decision": decision, "Reason": reason})
        handled[decision].append(request["ID"])
    return [
        OnlineSheet("Dealing requests", "Requests", rows, key="ID"),
        Mail(
            to=scene.values["counsel"],
            subject=text("Dealing requests", "Заявки на сделки"),
            states={
                text("For you to decide", "На ваше решение"): handled["escalated"],
                text("Refused", "Отказано"): handled["refused"],
            },
        ),
    ]


def _decide(scene, request):
    rules, ticker, day = scene.values["rules"], request["Ticker"], request["Trade date"]
    [facts] = scene.query(FACTS, request)
    if day <= scene.values["restricted"].get(ticker, date.min):
        return "refused", "restricted"
    exempt = request["Side"] == "sell" and facts["worth"] <= rules["small"]
    distance = (day - scene.values["results"][ticker]).days
    if -rules["before"] <= distance <= rules["after"] and not exempt:
        return "refused", "blackout"
    return ("escalated", "senior") if facts["grade"] >= rules["grade"] else ("approved", "clear")
