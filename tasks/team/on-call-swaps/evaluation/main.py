from pytest_cowork import Document, Event, OnlineSheet


def expect(scene):
    values, taking = scene.values, {}
    for one, other in values["swaps"]:
        taking |= {one["event"]: other["who"], other["event"]: one["who"]}
    notice = [
        {"Date": duty["day"], "Name": who["name"], "Extension": who["extension"]}
        for duty in values["duties"]
        for who in [taking.get(duty["event"], duty["who"])]
    ]
    by_date = {"key": "Date", "order_by": "Date"}
    heading = scene.text("Who is on call", "Кто дежурит")
    return [
        OnlineSheet("On-call rota", "Rota", notice, columns=["Date", "Name"], **by_date),
        *(Event(id=key, attendees=[who["email"], values["lead"]]) for key, who in taking.items()),
        Document("On_call.docx", headings=heading, table=notice, **by_date),
    ]
