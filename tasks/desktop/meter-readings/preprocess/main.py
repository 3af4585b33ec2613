SUBJECT = ("Electricity in February", "Электричество за февраль")
LINE = ("{}: day {} kWh, night {} kWh", "{}: день {} кВт·ч, ночь {} кВт·ч")


def prepare(scene):
    random = scene.random
    meters = [f"EM-{number}" for number in sorted(random.sample(range(100, 1000), 8))]
    rows = [{"Meter": m, "January": random.randint(1200, 4800), "February": None} for m in meters]
    office = rows[:4]
    depot = [row | {"February": row["January"] - random.randint(20, 300)} for row in rows[4:]]

    # One of the depot's figures was typed with a digit too many.
    right = depot[1]["February"]
    depot[1]["February"] *= 10
    scene.write("Meters.xlsx", scene.workbook({"Office": office, "Depot": depot}))

    use = {
        row["Meter"]: (row["January"] * 3 // 4, row["January"] // 4 - random.randint(10, 150))
        for row in office
    }
    keeper = random.choice(scene.staff(role=("Storekeeper", "Кладовщик")))
    lines = [scene.text(*LINE).format(meter, *figures) for meter, figures in use.items()]
    scene.add_mail("service@voltmaster.example", scene.text(*SUBJECT), "\n".join(lines))
    scene.values.update(office=office, depot=depot, use=use, keeper=keeper)
    scene.values.update(meter=depot[1]["Meter"], january=depot[1]["January"], right=right)
