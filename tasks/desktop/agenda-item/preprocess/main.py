from .texts import BODY, SUBJECT, TITLE, TOPICS


def prepare(scene):
    random = scene.random
    codes = [f"AG-{number}" for number in random.sample(range(100, 1000), 6)]
    *items, late = [
        f"{code} {topic}" for code, topic in zip(codes, scene.text(*TOPICS), strict=True)
    ]
    scene.write("Agenda.docx", scene.document([f"# {scene.text(*TITLE)}", *items]))

    speaker, neighbour = random.sample(scene.staff(office=("Moscow", "Москва")), 2)
    withdrawn = items.pop(random.randrange(4))
    code, topic = withdrawn.split(" ", 1)
    body = scene.text(*BODY).format(code=code, name=speaker["name"])
    scene.add_mail(speaker, scene.text(*SUBJECT), body)
    scene.values.update(title=scene.text(*TITLE), items=items, code=code, topic=topic)
    scene.values.update(neighbour=neighbour, late=late)
