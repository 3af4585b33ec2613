from decimal import Decimal

from pytest_cowork import Event, Reply, Sheet

STANDING = """
    SELECT split_part(title, ':', 1) AS method FROM arxiv.papers
    WHERE id = %s AND comment !~ 'Withdrawn|Отозвано'
"""


def expect(scene):
    log, free = list(scene.values["log"]), dict(scene.values["meetings"])
    club, events, unlucky = scene.text("Reading club", "Читательский клуб"), [], []
    for who, preprint, days in scene.values["offers"]:
        found = scene.query(STANDING, [preprint])
        if not found or preprint in [row["Preprint"] for row in log]:
            continue
        day = min(free.keys() & days, default=None)
        if day is None:
            unlucky.append(who)
            continue
        method, meeting = found[0]["method"], free.pop(day)
        log.append({"Date": day, "Preprint": preprint, "Method": method, "Presenter": who})
        guests = [*meeting["guests"], who]
        events.append(Event(id=meeting["id"], summary=f"{club}: {method}", attendees=guests))
    log.sort(key=lambda row: row["Date"])
    # A spreadsheet takes a preprint's id for a number.
    log = [row | {"Preprint": Decimal(row["Preprint"])} for row in log]
    return [
        *events,
        Sheet("Reading_club.xlsx", "Log", log, key="Date", order_by="Date"),
        Reply(states={scene.text("No date left", "Не хватило даты"): unlucky}),
    ]
