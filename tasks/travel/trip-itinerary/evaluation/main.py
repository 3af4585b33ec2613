from datetime import datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from pytest_cowork import Document, Event

STOPS = """
    SELECT s.station_name AS name, timezone, arrive_time, depart_time
    FROM rzd.train_routes JOIN rzd.stations s ON station_code = station_telecode
    WHERE train_no = %(train)s ORDER BY station_no
"""


def times(scene, journey):
    """When it leaves and arrives. Whenever the clock runs backwards, a midnight has passed."""
    route = scene.query(STOPS, journey)
    names = [stop["name"] for stop in route]
    stops = route[names.index(journey["origin"]) : names.index(journey["target"]) + 1]
    clocks = [stop[column] for stop in stops for column in ("arrive_time", "depart_time")][1:-1]
    nights = sum(later < earlier for earlier, later in pairwise(clocks))
    return [
        datetime.combine(day, time.fromisoformat(clock), ZoneInfo(stop["timezone"]))
        for day, clock, stop in (
            (journey["day"], clocks[0], stops[0]),
            (journey["day"] + timedelta(nights), clocks[-1], stops[-1]),
        )
    ]


def expect(scene):
    journeys, events, rows = scene.values["journeys"], [], []
    for journey in journeys:
        start, end = times(scene, journey)
        title = f"{scene.text('Train', 'Поезд')} {journey['train']}"
        place = journey["origin"]
        events.append(Event(summary=title, start=start, end=end, location=place, attendees=[]))
        clocks = {"Departs": start.replace(tzinfo=None), "Arrives": end.replace(tzinfo=None)}
        berth = {"Coach": journey["coach"], "Berth": journey["berth"]}
        rows.append({"Train": int(journey["train"]), **clocks, **berth})
    paid = {scene.text("Paid", "Оплачено"): sum(journey["price"] for journey in journeys)}
    return [*events, Document("Itinerary.docx", table=rows, order_by="Departs", states=paid)]
