from datetime import timedelta

from .texts import COLUMNS, CORRECTION, COVER, MISPRINT, PLACES, TERMS, TITLE

COURIER = "Strizh Express <clients@strizh.example>"
WEIGHTS = [2, 5, 10]


def prepare(scene):
    random = scene.random
    limit, surcharge, weight = random.randint(3, 4), random.randint(4, 12), random.choice(WEIGHTS)
    # One zone is reached on the very last day, and the rest of Russia a day too late.
    days = {"RU-MOW": 1, "RU-SPE": random.randint(1, 2), "RU-NVS": limit, "RU": limit + 1}
    tariff = {}
    for code, (*names, base) in PLACES.items():
        prices = _prices(base + random.randrange(0, 100, 5))
        tariff[code] = [scene.text(*names), code, *prices, days.get(code, limit - 1)]

    title, table = scene.text(*TITLE), [scene.text(*COLUMNS), *tariff.values()]
    files = {"Tariff.pdf": scene.pdf([f"# {title}", table, scene.text(*TERMS).format(surcharge)])}
    sent = scene.now - timedelta(days=5)
    scene.add_mail(COURIER, title, scene.text(*COVER), date=sent, attachments=files, read=True)

    # The correction makes another region the dearest of its zone.
    row = tariff[random.choice(["RU-KDA", "RU-SVE"])]
    row[2:5] = _prices(random.randrange(1030, 1150, 5))
    scene.add_mail(COURIER, scene.text(*MISPRINT), scene.text(*CORRECTION).format(*row[:5]))

    column = 2 + WEIGHTS.index(weight)
    scene.values.update(days=limit, weight=weight, surcharge=surcharge, codes=list(tariff))
    scene.values["prices"] = [row[column] for row in tariff.values()]
    scene.values["transit"] = [row[-1] for row in tariff.values()]


def _prices(lightest):
    return [round(lightest * factor / 5) * 5 for factor in (1, 1.3, 1.8)]
