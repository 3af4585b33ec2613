from datetime import timedelta

from .texts import SAYINGS, SUBJECT

# What is written about each pair of Saturdays, in order, and by which of the two.
STORIES = {
    "agreed": [(0, "proposes"), (1, "agrees")],
    "also agreed": [(0, "proposes"), (1, "agrees")],
    "declined": [(0, "proposes"), (1, "declines")],
    "called off": [(0, "proposes"), (1, "agrees"), (1, "withdraws")],
    "only one side wrote": [(0, "proposes"), (0, "vouches")],
}


def prepare(scene):
    random = scene.random
    admins = scene.staff(role=("System Administrator", "Системный администратор"))
    lead = random.choice(scene.staff(role=("IT Team Lead", "Руководитель ИТ-группы")))
    people = random.sample(list({admin["name"]: admin for admin in admins}.values()), 10)
    extensions, duties = random.sample(range(2100, 2900), 10), []
    for week, (person, extension) in enumerate(zip(people, extensions, strict=True)):
        start = scene.now + timedelta(days=4, weeks=week)
        guests, end = [person["email"], lead["email"]], start + timedelta(hours=9)
        event = scene.add_event(scene.text("On call", "Дежурство"), start, end, attendees=guests)
        who = person | {"extension": extension}
        duties.append({"day": start.date(), "event": event, "who": who})

    rota = [{"Date": duty["day"], "Name": duty["who"]["name"]} for duty in duties]
    book = sorted([d["who"][field] for field in ("email", "name", "extension")] for d in duties)
    phones = [["Email", "Name", "Extension"], *book]
    scene.add_spreadsheet("On-call rota", {"Rota": rota, "Phones": phones})

    shuffled, mails, swaps = random.sample(duties, 10), [], []
    for at, (story, steps) in enumerate(STORIES.items()):
        pair = shuffled[2 * at : 2 * at + 2]
        swaps += [pair] if story.endswith("agreed") else []
        for step, (side, saying) in enumerate(steps):
            own, other = pair[side], pair[1 - side]
            body = scene.text(*SAYINGS[saying]).format(own["day"], other["day"])
            sent = scene.now - timedelta(days=6 - step, minutes=-random.randrange(480))
            mails.append((sent, f"{body}\n\n{own['who']['name']}", own["who"]))
    for sent, body, sender in sorted(mails, key=lambda mail: mail[0]):
        scene.add_mail(sender, scene.text(*SUBJECT), body, date=sent)
    scene.values.update(duties=duties, swaps=swaps, lead=lead["email"])
