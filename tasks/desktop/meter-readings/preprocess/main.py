SUBJECT = ("Electricity in February", "Электричество за февраль")
LINE = ("{}: day {} kWh, night {} kWh", "{}: день {} кВт·ч, ночь {} кВт·ч")


def prepare(scene):
    random = scene.random
    meters = [f"EM-{number}" for number in sorted(random.sample(range(100, 1000), 8))]
    rows = [{"Meter": m, "January": random.randint(1200, 4800), "February": None} for m in meters]
    office, depot = rows[:4], [row | {"February": row["January"] - 85} for row in rows[4:]]

    # One of the depot's figures was typed with a digit too many.
    right = depot[1]["February"]
    depot[1]["February"] *= 10
    scene.write("Meters.xlsx", scene.workbook({"Office": office, "Depot": depot}))

    use = {meter: (random.randint(900, 3500), random.randint(200, 900)) for meter in meters[:4]}
    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    lines = [scene.text(*LINE).format(meter, *figures) for meter, figures in use.items()]
    scene.add_mail("service@voltmaster.example", scene.text(*SUBJECT), "\n".join(lines))
    scene.values.update(office=office, depot=depot, use=use, keeper=keeper)
    scene.values.update(meter=depot[1]["Meter"], january=depot[1]["January"], right=right)
