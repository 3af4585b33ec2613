from datetime import timedelta

from . import records, texts

DEPARTMENTS = [("Sales", "Продажи"), ("Warehouse", "Склад"), ("Logistics", "Логистика")]


def prepare(scene):
    random, department = scene.random, scene.text(*scene.random.choice(DEPARTMENTS))
    staff = scene.staff(department=department, office=("Moscow", "Москва"))
    head = max(staff, key=lambda person: person["grade"])
    a, b, c, d, e, f = random.sample([p for p in staff if p["manager_id"] == head["id"]], 6)
    team = [p for p in staff if p["manager_id"] in (a["id"], b["id"]) and p["hired"].year < 2026]
    plain, redirected, withdrawn, disputed = random.sample(team, 4)
    # Who moves, and to whom by the order as signed.
    moves = {
        "done": (a, b),
        "half done": (b, c),
        "loop": (c, d),  # Amended to a, who by now reports to c through b.
        "plain": (plain, d),
        "redirected": (redirected, e),  # Amended to f.
        "withdrawn": (withdrawn, f),
        "disputed": (disputed, e),  # By a manager, who cannot amend the order.
    }
    for person, _ in moves.values():
        records.request_leave(scene, person)
    records.enter(scene, a, b, with_leave=True)
    records.enter(scene, b, c, with_leave=False)

    items = {case: at for at, case in enumerate(random.sample([*moves], len(moves)), 1)}
    order = f"RO-{random.randrange(100, 1000)}"
    _send_order(scene, order, head, [(item, *moves[case]) for case, item in items.items()])
    amended = {"loop": a, "redirected": f}
    changes = [scene.text(*texts.REDIRECT).format(item=items[k], **amended[k]) for k in amended]
    changes.append(scene.text(*texts.WITHDRAW).format(item=items["withdrawn"]))
    _reply(scene, order, head, scene.text(*texts.AMENDMENT).format("\n".join(sorted(changes))), 5)
    [objector] = scene.staff(id=disputed["manager_id"])
    _reply(scene, order, objector, scene.text(*texts.PLEA).format(item=items["disputed"]), 4)
    final = {k: (moves[k][0]["id"], amended.get(k, moves[k][1])["id"]) for k in items}
    scene.values.update(department=department, order=order, moves=final)


def _send_order(scene, order, head, items):
    text, subject = scene.text, scene.text(*texts.SUBJECT).format(order)
    rows = [[item, *("{name} ({id})".format(**p) for p in people)] for item, *people in items]
    terms = text(texts.TERMS_EN, texts.TERMS_RU).format(**head).splitlines()
    pdf = scene.pdf([f"# {subject}", text(*texts.OPENING), [text(*texts.HEADER), *rows], *terms])
    sent = scene.now - timedelta(days=11, hours=-3)
    scene.add_mail(head, subject, text(*texts.COVER), date=sent, attachments={"Order.pdf": pdf})


def _reply(scene, order, sender, body, days_ago):
    subject = f"Re: {scene.text(*texts.SUBJECT).format(order)}"
    scene.add_mail(sender, subject, body, date=scene.now - timedelta(days=days_ago, hours=-5))
