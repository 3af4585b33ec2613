from datetime import datetime, time, timedelta

from pytest_cowork import Cancelled, Document, Event, Page


def expect(scene):
    checks, rows = [], []
    for case, contract in scene.values["contracts"].items():
        terms = dict(contract["terms"])
        for amendment in [] if case == "unsigned" else contract["amendments"]:
            terms |= amendment
        if changed := {name: new for name, new in terms.items() if new != contract["terms"][name]}:
            checks.append(Page(id=contract["id"], properties=changed))
        if terms["Renews itself"]:
            day = terms["Ends"] - timedelta(terms["Notice days"])
            while day.isoweekday() > 5:
                day -= timedelta(1)
            rows.append({"Contract": contract["number"], "Ends": terms["Ends"], "Deadline": day})
            if changed or not contract["event"]:
                checks.append(_reminder(scene, contract, day))
        elif contract["event"]:
            checks.append(Cancelled(contract["event"]))
    rows.sort(key=lambda row: row["Deadline"])
    return [*checks, Document("Notices.docx", table=rows, key="Contract", order_by="Deadline")]


def _reminder(scene, contract, day):
    return Event(
        id=contract["event"],
        summary=f"{scene.text('Notice deadline', 'Срок уведомления')}: {contract['number']}",
        start=datetime.combine(day, time(9)),
        end=datetime.combine(day, time(9, 30)),
        attendees=contract["owner"],
    )
