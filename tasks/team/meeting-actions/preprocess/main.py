from datetime import date, timedelta

from . import texts, tracker

MEETING = date(2026, 3, 6)
USERS = """
    SELECT id, name, person ->> 'email' AS email FROM notion.users WHERE type = 'person' ORDER BY id
"""
WEEKDAYS_LATER = (7, 10, 11, 12, 13, 14, 17, 18, 19, 20)


def prepare(scene):
    random, text, users = scene.random, scene.text, scene.query(USERS)
    [me] = [user for user in users if user["email"] == scene.owner]
    others = random.sample([user for user in users if user is not me], 8)
    actions = [text(*action) for action in random.sample(texts.ACTIONS, len(texts.ACTIONS))]
    codes = (f"OC-{number}" for number in range(random.randrange(110, 880), 1000))
    database, minutes = tracker.create(scene, text(*texts.DATABASE)), [*text(*texts.OPENING)]

    earlier = {}
    for case in random.sample([*texts.NEWS], len(texts.NEWS)):
        code, due = next(codes), MEETING + timedelta(random.randint(4, 7))
        owner = me if case == "extended" else others.pop()  # Mine, but not new: no reminder.
        later = due + timedelta(weeks=random.randint(1, 3))
        earlier[case] = tracker.add(scene, database, code, actions.pop(), owner, due), later
        minutes.append(text(*texts.NEWS[case]).format(code=code, day=later))

    # Whose each new action is, and whether its deadline is given in days.
    cases = [(me, True), (me, False), *zip(others, (True, False, False), strict=False)]
    table, new = [text(*texts.HEADER)], []
    for (owner, in_days), days in zip(
        random.sample(cases, 5), random.sample(WEEKDAYS_LATER, 5), strict=True
    ):
        code, action, due = next(codes), actions.pop(), MEETING + timedelta(days)
        deadline = text(*texts.IN_DAYS).format(days) if in_days else due
        table.append([code, action, owner["name"], deadline])
        new.append((code, {"Action": action, "Owner": owner["email"], "Due": due}))

    file = {"Minutes.docx": scene.document([*minutes, text(*texts.NEW), table])}
    clerk = random.choice(scene.staff(role=("Executive Assistant", "Помощник руководителя")))
    sent = scene.now - timedelta(days=3, hours=16)
    scene.add_mail(clerk, text(*texts.SUBJECT), text(*texts.COVER), date=sent, attachments=file)
    scene.values.update(earlier=earlier, new=new)
