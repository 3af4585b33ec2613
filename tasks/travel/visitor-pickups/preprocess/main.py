from datetime import timedelta

from .texts import LETTER, MEET, NO_CAR, SUBJECT, VEHICLES

CONTACTS = """
    SELECT "CONTACT_NAME" AS name, "CONTACT_EMAIL" AS email, city
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" JOIN rzd.stations ON city = "CITY"
    WHERE station_code = %s ORDER BY "CUSTOMER_ID"
"""
TERMINI = "SELECT * FROM rzd.stations WHERE station_code IN ('MLE', 'MKZ', 'MKU', 'MYA') ORDER BY 1"
# Where a party boards, its possible trains, the nights on board, and its possible sizes.
PARTIES = {
    "shares a train": ("CHL", ["71"], 1, [2, 3]),
    "joins that train": ("SMR", ["71"], 1, [2, 3]),
    "fills a saloon": ("SPB", ["703", "705", "707"], 0, [3]),
    "two nights": ("NSK", ["131"], 2, [2, 4, 6]),
    "large": ("YAR", ["831"], 0, [7, 8]),
    "commuters": ("TUL", ["841"], 0, [2, 5]),
    "needs no car": ("NNV", ["851", "721"], 0, [2, 3]),
    "arrives a day later": ("KZN", ["23", "41"], 1, [2, 3]),
}


def prepare(scene):
    random, parties = scene.random, []
    day = scene.today + timedelta(days=random.choice([7, 8, 9, 14, 15, 16]))
    for part in random.sample(list(PARTIES), len(PARTIES)):
        code, trains, nights, sizes = PARTIES[part]
        guest, met = random.choice(scene.query(CONTACTS, [code])), part != "needs no car"
        boards = day if part == "arrives a day later" else day - timedelta(nights)
        party = {"train": random.choice(trains), "people": random.choice(sizes), "day": boards}
        wish = scene.text(*(MEET if met else NO_CAR))
        body = scene.text(*LETTER).format(**guest, **party, wish=wish)
        sent = scene.now - timedelta(minutes=random.randint(600, 6000))
        scene.add_mail(guest, scene.text(*SUBJECT), body, date=sent)
        parties.append(party | {"met": met, "arrives": boards + timedelta(nights)})

    drives = {row["station_name"]: 5 * random.randint(5, 11) for row in scene.query(TERMINI)}
    seats = {scene.text(*name): places for name, places in VEHICLES}
    stations = [["Station", "Minutes from the garage"], *map(list, drives.items())]
    vehicles = [["Vehicle", "Passenger seats"], *map(list, seats.items())]
    scene.add_spreadsheet("Garage", {"Stations": stations, "Vehicles": vehicles})
    dispatcher = random.choice(scene.staff(role=("Dispatcher", "Диспетчер")))["email"]
    scene.values.update(day=day, margin=random.choice([10, 15, 20]), dispatcher=dispatcher)
    scene.values.update(parties=parties, drives=drives, seats=seats)
