from datetime import timedelta

CITIES = {
    "MKZ": ("Moscow", "Москва"),
    "KZN": ("Kazan", "Казань"),
    "EKB": ("Yekaterinburg", "Екатеринбург"),
}
# Groups that share a train never compete for its last places.
TOP_UP = "UPDATE rzd.train_seats SET num = num::int + 20 WHERE num::int BETWEEN 1 AND 19"
REOPEN = "UPDATE rzd.train_seats SET num = '24' WHERE num = '0' AND seat_type_code = 'compartment'"
SALE = """
    UPDATE rzd.train_seats SET num = %s, price = round(price * 0.75, -1) FROM rzd.trains
    WHERE id = train_id AND train_no = '130' AND depart_date = %s AND seat_type_code = 'compartment'
"""


def prepare(scene):
    random, team, groups = scene.random, [], {}
    for code, city in CITIES.items():
        groups[code] = random.randint(3, 6)
        people = random.sample(scene.staff(office=city, grade=4), groups[code] + 1)
        answers = ["yes"] * groups[code] + [random.choice(["no", "not sure"])]
        for person, answer in zip(people, answers, strict=True):
            team.append({"Name": person["name"], "Office": person["office"], "Coming": answer})
    random.shuffle(team)
    halls = {code: 500 * random.randint(40, 120) for code in CITIES}
    prices = [{"City": scene.text(*CITIES[code]), "Hall, RUB": halls[code]} for code in CITIES]
    scene.write("Gathering.xlsx", scene.workbook({"Team": team, "Halls": prices}))

    out = scene.today + timedelta(days=random.choice([13, 14, 20, 21, 27, 28, 34, 35]))
    scene.query(TOP_UP)
    scene.query(REOPEN)
    # The cheapest train is a place short for Moscow. That of the day before just holds Kazan.
    scene.query(SALE, [str(groups["MKZ"] - 1), out])
    scene.query(SALE, [str(groups["KZN"]), out - timedelta(1)])

    boss = random.choice(scene.staff(role=("Project Manager", "Менеджер проектов")))
    scene.values.update(boss=boss["name"], address=boss["email"], groups=groups, halls=halls)
    scene.values.update(out=out, back=out + timedelta(3))
