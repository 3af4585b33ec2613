from pytest_cowork import Desk

WORDS = (
    ("Reading club", "Withdrawn", "No date left"),
    ("Читательский клуб", "Отозвано", "Не хватило даты"),
)
BOOK = "Reading_club.xlsx"


async def solve(episode):
    desk = Desk(episode)
    club, withdrawn, label = desk.text(*WORDS)
    april = await desk.events("2026-04-01", "2026-04-30")
    free = {event["start"]["dateTime"][:10]: event for event in april if event["summary"] == club}
    log = await desk.read_table(BOOK, "Log")
    taken = {row["Preprint"] for row in log}
    form = await desk.call("google_forms", "get_form_responses", formId=desk.values["form"])

    added, unlucky = [], []
    for response in sorted(form["responses"], key=lambda response: response["createTime"]):
        preprint, days = (response["answers"][question] for question in form["questions"])
        [paper] = (await desk.call("arxiv_local", "search_papers", query=preprint))["papers"]
        if withdrawn in paper["comment"] or preprint in taken:
            continue
        who, days = response["respondentEmail"], [day for day in days if day in free]
        if not days:
            unlucky.append(who)
            continue
        event, method = free.pop(min(days)), paper["title"].partition(":")[0]
        guests = [{"email": guest["email"]} for guest in event["attendees"]] + [{"email": who}]
        change = {"summary": f"{club}: {method}", "attendees": guests}
        await desk.call("google_calendar", "update_event", eventId=event["id"], **change)
        added.append([min(days), preprint, method, who])
        taken.add(preprint)

    place = {"filepath": BOOK, "sheet_name": "Log", "start_cell": f"A{len(log) + 2}"}
    await desk.call("excel", "write_data_to_excel", data=sorted(added), **place)
    return desk.lines({label: unlucky})[0]
