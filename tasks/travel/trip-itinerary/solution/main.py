import re

from pytest_cowork import Desk

WORDS = (("paid", "Train", "Paid"), ("оплачен", "Поезд", "Оплачено"))


async def solve(episode):
    desk = Desk(episode)
    valid, title, label = desk.text(*WORDS)
    rows, paid = [], 0
    for page in await desk.read_pages("Tickets.pdf"):
        fields = [field.strip() for field in re.findall(r": (.+)", page)]
        passenger, number, origin, target, day, coach, berth, price, status = fields
        if passenger != desk.values["owner_name"] or status != valid:
            continue
        found = await desk.call("rzd", "get-trains", date=day, fromStation=origin, toStation=target)
        [train] = [each for each in found["trains"] if each["train_no"] == number]
        await desk.book(f"{title} {number}", train["departure"], train["arrival"], location=origin)
        departs, arrives = (train[end][:16].replace("T", " ") for end in ("departure", "arrival"))
        clocks = {"Departs": departs, "Arrives": arrives}
        rows.append({"Train": number, **clocks, "Coach": coach, "Berth": berth})
        paid += int(price)
    rows.sort(key=lambda row: row["Departs"])
    await desk.write_document("Itinerary.docx", [rows, f"{label}: {paid}"])
