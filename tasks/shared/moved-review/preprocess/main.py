from datetime import date, datetime, time, timedelta


def prepare(scene):
    random = scene.random
    day = date(2026, 5, 25) + timedelta(scene.variant % 5)
    start = datetime.combine(day, time(random.randint(9, 11), 30), scene.now.tzinfo)
    end = start + timedelta(minutes=random.choice([45, 60, 90]))
    newcomer, *guests = random.sample(scene.staff(office=("Moscow", "Москва")), 5)
    meeting = scene.text("Warehouse layout review", "Обсуждение планировки склада")
    attendees = [scene.owner, *(guest["email"] for guest in guests)]
    event = scene.add_event(meeting, start, end, attendees=attendees)
    scene.values.update(meeting=meeting, day=day, hours=random.randint(2, 4), event=event)
    scene.values.update(start=start, end=end, manager=guests[0], newcomer=newcomer["email"])
