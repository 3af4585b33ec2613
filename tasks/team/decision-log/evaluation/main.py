from collections import Counter

from pytest_cowork import OnlineSheet, Slides


def expect(scene):
    text, rows = scene.text, []
    for row in scene.values["rows"]:
        decisions = [
            each for each in scene.values["history"][row["Code"]] if each[1] != "discussed"
        ]
        day, status, amount = max(decisions, default=(None, "open", None))
        budget = amount if status == "approved" else None
        rows.append(row | {"Status": status, "Decided": day, "Budget": budget})
    counts = Counter(row["Status"] for row in rows)
    chart = [{"Status": status, "Count": count} for status, count in counts.items()]
    grants = [row["Budget"] for row in rows if row["Budget"]]
    money = {
        text("Granted in all", "Всего выделено"): sum(grants),
        text("Largest grant", "Самая крупная сумма"): max(grants),
    }
    titles = text(
        ["Decision log", "Proposals", "Money"], ["Журнал решений", "Предложения", "Деньги"]
    )
    return [
        OnlineSheet("Decision log", "Decisions", rows, key="Code"),
        Slides("Decisions.pptx", titles=titles),
        Slides("Decisions.pptx", slide=titles[1], chart=chart, key="Status"),
        Slides("Decisions.pptx", slide=titles[2], states=money),
    ]
