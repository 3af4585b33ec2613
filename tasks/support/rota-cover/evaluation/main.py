from datetime import date

from pytest_cowork import Mail, OnlineSheet


def expect(scene):
    text, values = scene.text, scene.values
    days = [row | {"Date": date.fromisoformat(row["Date"])} for row in values["rota"]]
    rota = [row | values["cover"].get(row["Date"], {}) for row in days]
    return [
        OnlineSheet("Support rota", "2026-03", rota, key="Date", order_by="Date"),
        Mail(
            to=values["head"],
            subject=text("Rota cover", "Замены в графике"),
            states={
                text("Shifts covered", "Закрыто смен"): len(values["cover"]),
                text("Not covered", "Без замены"): values["hopeless"],
            },
        ),
    ]
