from datetime import timedelta

CAMPAIGNS = ["SPRING25", "SCHOOL15", "BLOGGER50", "NEWYEAR26"]
CHANNELS = [
    ("Search ads", "Поисковая реклама"),
    ("Social media", "Соцсети"),
    ("Newsletter", "Рассылка"),
    ("Banners", "Баннеры"),
]


def prepare(scene):
    random, bills = scene.random, []
    for campaign in CAMPAIGNS:
        # Every campaign has one bill that was voided.
        statuses = random.sample(["paid", "paid", "paid", "void"], 4)
        for channel, status in zip(CHANNELS, statuses, strict=True):
            bill = {"Campaign": campaign, "Channel": scene.text(*channel)}
            bills.append(bill | {"Amount": random.randrange(1500, 9000, 10), "Status": status})
    random.shuffle(bills)
    scene.write("Advertising.xlsx", scene.workbook({"Bills": bills}))

    start = scene.now.replace(hour=18) + timedelta(days=random.randint(1, 3))
    guests = random.sample(scene.staff(role=("Marketing Specialist", "Маркетолог")), 2)
    meeting = scene.add_event(
        scene.text("Campaign review", "Разбор акции"),
        start,
        start + timedelta(minutes=30),
        attendees=[scene.owner, *(guest["email"] for guest in guests)],
    )
    scene.values.update(code=random.choice(CAMPAIGNS), day=start.date())
    scene.values.update(meeting=meeting, bills=bills)
