"""What a ride costs, whether it has places, and how it is shown."""

import csv
import io
from collections.abc import Sequence
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal

from cowork_db import Row
from cowork_servers._kit import given, without
from cowork_servers._rail.stations import Stations
from cowork_servers._rail.timetable import Ride

_NONE_LEFT = {"", "--", "нет", "无"}
# A feature's flag, and its place and value among the fields of `dw_flags`, or its name there.
_FEATURES = {"S": (0, "5", "智能动车组"), "F": (1, "1", "复兴号")}
_RESTATED = {
    *("id", "train_id", "from_station_telecode", "to_station_telecode", "start_time"),
    *("arrive_time", "lishi", "depart_date", "dw_flags", "num"),
}
_CSV_COLUMNS = (
    *("train_no", "station_train_code", "from_code", "from_station", "to_code", "to_station"),
    *("departure", "arrival", "duration", "seat_type_code", "seat_name", "price", "seats_left"),
    "sold_out",
)


def flags(train: Row) -> str:
    """The letters of `trainFilterFlags` that select this train."""
    letter = (train["station_train_code"] or "O")[0].upper().replace("C", "G")
    stored = train.get("dw_flags") or ""
    fields = dict(enumerate(stored.split("#")))
    features = (
        flag
        for flag, (place, value, name) in _FEATURES.items()
        if fields.get(place) == value or name in stored
    )
    return (letter if letter in "GDZTK" else "O") + "".join(features)


def is_standing(seat: Row) -> bool:
    return seat["seat_type_code"] in ("W", "WZ") or str(seat["seat_short"]).lower() == "wz"


def seats_left(seat: Row) -> int | None:
    """None if there are places, but the row does not say how many."""
    text = str(seat["num"] or "").strip().lower()
    return int(text) if text.isdecimal() else 0 if text in _NONE_LEFT else None


def shown(ride: Ride, seats: Sequence[Row], stations: Stations) -> Row:
    return {
        **_passed_through(ride.train),
        **({"flags": flags(ride.train)} if "dw_flags" in ride.train else {}),
        "from_code": ride.origin,
        "from_station": stations[ride.origin].get("station_name"),
        "to_code": ride.destination,
        "to_station": stations[ride.destination].get("station_name"),
        "departure": stations.clock(ride.origin, ride.departure),
        "arrival": stations.clock(ride.destination, ride.arrival),
        "duration": hours_and_minutes(ride.duration),
        "seats": [_offer(seat, ride.share) for seat in seats],
    }


def as_csv(tickets: Sequence[Row]) -> str:
    """A line for each class of each ticket that `shown` gave."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(ticket | seat for ticket in tickets for seat in ticket["seats"] or [{}])
    return text.getvalue()


def hours_and_minutes(span: timedelta) -> str:
    hours, minutes = divmod(span // timedelta(minutes=1), 60)
    return f"{hours:02}:{minutes:02}"


def _offer(seat: Row, share: Decimal) -> Row:
    price, left = seat["price"], seats_left(seat)
    if price is not None and share != 1:
        price = round(price * share, 6).quantize(Decimal(1), ROUND_HALF_UP)
    return _passed_through(seat) | {"price": price, "seats_left": left, "sold_out": left == 0}


def _passed_through(row: Row) -> Row:
    return given(**without(row, *_RESTATED))
