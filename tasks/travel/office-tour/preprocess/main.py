from datetime import timedelta

from .texts import AGAIN, CHANGE, OFFER, SUBJECT

CITY = "SELECT city FROM rzd.stations WHERE station_code = %s"
REOPEN = "UPDATE rzd.train_seats SET num = num::int + 4 WHERE num::int < 4"


def prepare(scene):
    random, hosts, offers = scene.random, {}, {}
    monday = scene.today + timedelta(days=6 + 7 * (scene.variant % 4))
    scene.query(REOPEN)
    # Days from that Monday. Going by the earliest, Kazan and then Yekaterinburg, leads to a train
    # that reaches Saint Petersburg on Friday afternoon.
    days = {"KZN": [0, random.choice([9, 10])], "EKB": [2, 7], "SPB": [random.choice([0, 1]), 7]}
    for code, offsets in days.items():
        city = scene.query(CITY, [code])[0]["city"]
        host = hosts[city] = random.choice(scene.staff(office=city, grade=5))
        offers[city] = [monday + timedelta(offset) for offset in offsets]
        body = scene.text(*OFFER).format(*offers[city], **host)
        sent = scene.now - timedelta(days=random.randint(5, 7), minutes=-random.randint(30, 400))
        scene.add_mail(host, scene.text(*SUBJECT), body, date=sent, read=True)

    # Saint Petersburg trades its Monday for that Friday, and the shortest tour now begins there.
    withdrawn, offers[city][1] = offers[city][1], monday + timedelta(4)
    body = scene.text(*CHANGE).format(withdrawn, offers[city][1], **host)
    scene.add_mail(host, scene.text(*AGAIN), body, date=scene.now - timedelta(days=3, hours=17))

    # One grade short of a sleeper.
    auditor = random.choice(
        scene.staff(role=("Finance Team Lead", "Руководитель финансовой группы"))
    )
    scene.values.update(auditor=auditor["name"], address=auditor["email"], home=auditor["office"])
    scene.values.update(hosts=hosts, offers=offers)
