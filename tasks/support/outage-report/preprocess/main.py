from datetime import timedelta

from .logs import log
from .texts import CORRECTION, GUIDE_EN, GUIDE_RU, HANDOVER, TITLE


def prepare(scene):
    random = scene.random
    midnight = scene.now.replace(hour=0) - timedelta(days=random.randint(6, 8))
    zone, number = random.choice([4, 5]), random.randint(120, 480)
    # In minutes of Moscow's day. The first server fails once, for hours. The second fails across
    # the start of that, twice within it, and once after it, which harms nobody.
    begin = random.randint(9 * 60, 11 * 60)
    first = set(range(begin, begin + random.randint(230, 250)))
    second = set()
    for offset in (-12, 70, 185, 400):
        start = begin + offset + random.randrange(6)
        second |= set(range(start, start + random.randint(22, 38)))
    web1 = log(random, midnight - timedelta(hours=3), first, "{at:%FT%T} GET {path} {status}")
    local = midnight + timedelta(hours=zone - 3)
    web2 = log(random, local, second, '[{at:%d.%m.%Y %T}] {status} "GET {path}"')
    scene.write("logs/web1.log.gz", web1)
    scene.write("logs/web2.log.gz", web2)

    limits = {"s1": random.choice([60, 75, 90]), "s2": random.choice([30, 40, 45])}
    guide = scene.text(GUIDE_EN, GUIDE_RU).format(**limits)
    scene.add_article("SUPPORT", scene.text(*TITLE), guide, labels="policy")
    register = [
        {"Incident": f"INC-{number - back}", "Date": midnight.date() - timedelta(19 * back)}
        | {"Minutes": random.randint(12, 28), "Severity": "S3"}
        | {"Source": "logs" if back else "status_page"}
        for back in (3, 2, 1, 0)
    ]
    scene.add_spreadsheet("Incidents", {"Register": register})

    admin = random.choice(scene.staff(role=("System Administrator", "Системный администратор")))
    facts = {"incident": f"INC-{number}", "zone": zone}
    for days, mail in ((5, HANDOVER), (4, CORRECTION)):
        subject, body = (part.format(**facts) for part in scene.text(*mail))
        scene.add_mail(admin, subject, body, date=scene.now - timedelta(days=days, hours=-3))
    scene.values.update(facts, **limits, register=register, down=first & second)
