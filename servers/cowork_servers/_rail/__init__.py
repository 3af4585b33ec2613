"""The `rzd` and `rail_12306` servers: a railway's timetable and fares, to read only."""

from cowork_servers._rail.tools import rail_12306, rzd

__all__ = ["rail_12306", "rzd"]
