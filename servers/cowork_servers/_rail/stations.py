"""A railway's stations, by code, name and city."""

from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from cowork_db import Row
from cowork_servers._kit import Context, Table, ToolError, folded, given, not_found

MAX_NAMES = 50


class Stations:
    def __init__(self, context: Context, schema: str) -> None:
        rows = Table(f"{schema}.stations", "station", "station_code").select(context)
        self._by_code = {row["station_code"]: given(**row) for row in rows}
        self._default_zone = context.now.tzinfo

    def __getitem__(self, code: str) -> Row:
        """A route may call at a station that the table lacks."""
        return self._by_code.get(code, {"station_code": code})

    def find(self, text: str) -> Row:
        """The station with this code or name."""
        for column in ("station_code", "station_name"):
            if found := self._having(column, text):
                return found[0]
        known = (f"{code} ({row.get('station_name')})" for code, row in self._by_code.items())
        raise not_found("station", text, known)

    def in_city(self, city: str) -> list[Row]:
        """The main one comes first: that which is named as the city, if any is."""
        if found := self._having("city", city):
            return sorted(found, key=lambda row: row.get("station_name") != row["city"])
        cities = {row["city"] for row in self._by_code.values() if "city" in row}
        raise not_found("city", city, sorted(cities))

    def meant_by(self, text: str) -> set[str]:
        """The codes that a search for this station covers."""
        station = self.find(text)
        covered = self.in_city(station["city"]) if station.get("whole_city") else [station]
        return {row["station_code"] for row in covered}

    def city(self, code: str) -> str:
        return str(self[code].get("city", code))

    def zone(self, code: str) -> tzinfo | None:
        name = self[code].get("timezone")
        return ZoneInfo(name) if name else self._default_zone

    def clock(self, code: str, moment: datetime) -> str:
        """A time at a station, with its offset only if the station's zone is known."""
        local = moment if "timezone" in self[code] else moment.replace(tzinfo=None)
        return local.isoformat(timespec="minutes")

    def _having(self, column: str, text: str) -> list[Row]:
        wanted = folded(text.strip())
        rows: Iterable[Row] = self._by_code.values()
        return [row for row in rows if column in row and folded(row[column].strip()) == wanted]


def each_of(names: str, find: Callable[[str], Row]) -> dict[str, Row]:
    """Look up names that `|` separates. The call fails only if none is found."""
    wanted = [name.strip() for name in names.split("|")]
    if len(wanted) > MAX_NAMES:
        raise ToolError(f"Look up {MAX_NAMES} names at most in one call.")
    found: dict[str, Row] = {}
    for name in wanted:
        try:
            found[name] = find(name)
        except ToolError as error:
            found[name] = {"error": str(error)}
    if all("error" in row for row in found.values()):
        raise ToolError(" ".join(row["error"] for row in found.values()))
    return found
