from datetime import timedelta

from .site import serve
from .texts import EN, HOTELS, RU

SITE = "http://localhost:8431"
# From the nearest hotel on: the least and greatest price, and whether it has rooms.
OFFERS = [
    (9100, 10700, True),  # Over even a director's limit, though within that for Moscow.
    (6600, 7400, False),
    (8300, 9000, True),  # For the director alone.
    (7600, 7800, True),  # Just over the ordinary limit.
    (7500, 7500, True),  # Exactly at it.
    (5900, 6500, True),  # Within the limit of the superseded policy.
    (4200, 5400, True),
]


def prepare(scene):
    random, hotels = scene.random, []
    names, distances = random.sample(HOTELS, 7), sorted(random.sample(range(2, 48), 7))
    for name, tenths, (least, most, free) in zip(names, distances, OFFERS, strict=True):
        price, rooms = random.randrange(least, most + 1, 100), random.randint(2, 9) * free
        hotels.append({"name": name, "km": tenths / 10, "price": price, "rooms": rooms})
    hotels.sort(key=lambda hotel: hotel["name"])
    serve(scene, SITE, scene.text(EN, RU), hotels)

    # The grades on either side of the higher limit.
    people = [scene.staff(office=("Moscow", "Москва"), grade=grade) for grade in (6, 7)]
    guests = random.sample([random.choice(each) for each in people], 2)
    arrival = scene.today + timedelta(random.choice([6, 13, 20, 27]))
    nights = random.sample([2, 3, 4], 2)
    for key, guest, count in zip(("first", "second"), guests, nights, strict=True):
        guest["leaves"] = arrival + timedelta(count)
        scene.values[key] = f"{guest['name']} ({guest['email']})"
        scene.values[f"{key}_leaves"] = guest["leaves"]
    scene.values.update(site=SITE, arrival=arrival, guests=guests, hotels=hotels)
