from collections import Counter
from datetime import timedelta

from pytest_cowork import Desk

WORDS = (
    ("Investment committee", "Upgrades", "Downgrades", "Rating changes", "Since"),
    (
        "Инвестиционный комитет",
        "Повышений",
        "Понижений",
        "Изменения рекомендаций",
        "Начало периода",
    ),
)
FIELDS = ("Firm", "FromGrade", "ToGrade", "currentPriceTarget")


async def solve(episode):
    desk = Desk(episode)
    title, ups, downs, subject, label = desk.text(*WORDS)
    events = await desk.events("2025-10-01", desk.today + timedelta(days=5))
    *_, last, coming = (event for event in events if event["summary"] == title)
    since = last["start"]["dateTime"][:10]

    relations = (await desk.call("memory", "read_graph"))["relations"]
    rows, counts, kind = [], Counter(), "upgrades_downgrades"
    for ticker in (each["to"] for each in relations if each["relationType"] == "watches"):
        wanted = {"ticker": ticker, "recommendation_type": kind}
        for rating in (await desk.call("yahoo-finance", "get_recommendations", **wanted))[kind]:
            if rating["GradeDate"] >= since and rating["Action"] in ("up", "down"):
                rows.append([rating["GradeDate"], ticker, *map(rating.get, FIELDS)])
                counts[rating["Action"]] += 1

    table = [["Date", "Ticker", "Broker", "From", "To", "Target"], *sorted(rows)]
    lines = desk.lines({ups: counts["up"], downs: counts["down"]})
    await desk.write_document("Ratings.docx", [table, *lines])
    guests = [guest["email"] for guest in coming["attendees"]]
    guests.remove(coming["organizer"]["email"])
    await desk.send(guests, subject, {label: since}, attachments="Ratings.docx")
