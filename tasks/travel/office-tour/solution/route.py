from datetime import timedelta
from itertools import pairwise, product

# No ride takes this many days.
LONGEST = 4


class Router:
    """Times are compared as text, since each pair is on the clock of one city."""

    def __init__(self, desk):
        self.desk, self.known = desk, {}

    async def trains(self, origin, target, days):
        for day in days:
            if (origin, target, day) not in self.known:
                search = {"date": day, "fromStation": origin, "toStation": target}
                found = await self.desk.call("rail_12306", "get-tickets", **search)
                self.known[origin, target, day] = found["trains"]
        return [train for day in days for train in self.known[origin, target, day]]

    async def to_visit(self, origin, free, target, day):
        """The last train to arrive in time, of those that leave after the day `free`, if any."""
        days = [day - timedelta(back) for back in range(min((day - free).days, LONGEST) + 1)]
        fitting = [
            train
            for train in await self.trains(origin, target, days)
            if train["departure"] > f"{free}T17:00" and train["arrival"] < f"{day}T11:00"
        ]
        return max(fitting, key=lambda train: train["arrival"], default=None)

    async def shortest(self, home, offers):
        """The visits, as days and cities, and the train of each leg."""
        tours = [sorted(zip(days, offers, strict=True)) for days in product(*offers.values())]
        for visits in sorted(tours, key=lambda tour: tour[-1][0] - tour[0][0]):
            legs = []
            for (free, origin), (day, target) in pairwise(visits):
                if all(legs):
                    legs.append(await self.to_visit(origin, free, target, day))
            if all(legs):
                (first, start), *_, (last, end) = visits
                out = await self.to_visit(home, first - timedelta(LONGEST), start, first)
                later = await self.trains(end, home, [last, last + timedelta(1)])
                back = next(train for train in later if train["departure"] > f"{last}T17:00")
                return visits, [out, *legs, back]
        raise ValueError("No tour can be made.")
