from itertools import pairwise, product

from pytest_cowork import Event, Reply, Sheet

from .timetable import RIDES, VISITS


def tickets(rides, home, visits):
    """The ride of each leg, or None where no train fits."""

    def between(origin, target):
        return [ride for ride in rides if (ride["origin"], ride["target"]) == (origin, target)]

    legs = []
    for previous, visit in pairwise([{"city": home}, *visits]):
        fitting = [
            ride
            for ride in between(previous["city"], visit["city"])
            if ride["arrives"] < visit["start"]
            and ("end" not in previous or ride["departs"] > previous["end"])
        ]
        legs.append(max(fitting, key=lambda ride: ride["arrives"], default=None))
    back = between(visits[-1]["city"], home)
    return [*legs, next((ride for ride in back if ride["departs"] > visits[-1]["end"]), None)]


def expect(scene):
    values = scene.values
    rides = scene.query(RIDES, [[values["home"], *values["offers"]]])
    options = [scene.query(VISITS, [days, city]) for city, days in values["offers"].items()]
    tours = [sorted(visits, key=lambda visit: visit["start"]) for visits in product(*options)]
    possible = [tour for tour in tours if all(tickets(rides, values["home"], tour))]
    visits = min(possible, key=lambda tour: tour[-1]["day"] - tour[0]["day"])
    legs = tickets(rides, values["home"], visits)
    longest = max(legs, key=lambda ride: ride["arrives"] - ride["departs"])
    columns = ["Train", "Date", "Class", "Fare"]
    return [
        Sheet("Tour.xlsx", "Tickets", legs, columns=columns, key="Train", order_by="Date"),
        Reply(states={scene.text("No upgrade", "Без повышения"): longest["Train"]}),
        *(
            Event(
                summary=scene.text("Cash audit", "Ревизия кассы"),
                start=visit["start"],
                end=visit["end"],
                attendees=[values["address"], values["hosts"][visit["city"]]["email"]],
            )
            for visit in visits
        ),
    ]
