from collections import Counter
from datetime import datetime, timedelta

from pytest_cowork import Mail, Sheet

TERMINUS = """
    SELECT station_name, arrive_time::time FROM rzd.train_routes
    WHERE train_no = %s AND depart_time IS NULL
"""


def expect(scene):
    values, aboard, runs = scene.values, Counter(), []
    for party in values["parties"]:
        if party["met"] and party["arrives"] == values["day"]:
            aboard[party["train"]] += party["people"]
    for train, people in aboard.items():
        station, arrives = scene.query(TERMINUS, [train])[0].values()
        lead = timedelta(minutes=values["drives"][station] + values["margin"])
        leave = (datetime.combine(values["day"], arrives) - lead).time()
        vehicle = next(name for name, seats in values["seats"].items() if seats >= people)
        run = {"Leave": leave, "Train": int(train), "Station": station, "Arrives": arrives}
        runs.append(run | {"People": people, "Vehicle": vehicle})
    runs.sort(key=lambda run: run["Leave"])
    subject = scene.text("Station pickups", "Встречи на вокзалах")
    return [
        Sheet("Pickups.xlsx", "Runs", runs, key="Train", order_by="Leave"),
        Mail(to=values["dispatcher"], subject=subject, attachments=["Pickups.xlsx"]),
    ]
