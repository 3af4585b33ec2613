from datetime import timedelta

from pytest_cowork import Document, Mail, Page


def expect(scene):
    text, values = scene.text, scene.values
    old, new, title = values["old"], values["new"], values["title"]
    since, days = (
        text("In force from", "Действует с"),
        text("Days to claim", "Дней на подачу заявки"),
    )
    duty, allowance = text(("Duty", "Allowance"), ("Дежурство", "Доплата"))

    def contents(edition, *more):
        rows = [{duty: name, allowance: rate} for name, rate in edition["rates"].items()]
        facts = {since: edition["since"], days: edition["days"]}
        return {"table": rows, "key": duty, "states": [facts, *more]}

    archived = {
        text("In force until", "Действовало по"): new["since"] - timedelta(1),
        text("Approver", "Утверждает"): old["approver"],
    }
    introduction = values["introduction"].rstrip(".")
    place = {"parent": title, "labels": ["superseded", "on-call"]}
    changes = [
        {"Duty": name, "Old": old["rates"].get(name), "New": rate}
        for name, rate in new["rates"].items()
        if rate != old["rates"].get(name)
    ]
    return [
        Page(id=values["page"], **contents(new)),
        Page(f"{title} (2025)", **place, **contents(old, archived, introduction)),
        Document("Changes.docx", table=changes, key="Duty"),
        Mail(
            to=values["leads"],
            subject=text("New allowances", "Новые доплаты"),
            states={since: new["since"]},
            attachments="Changes.docx",
        ),
    ]
