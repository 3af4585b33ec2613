from datetime import timedelta

from . import texts


def write_log(scene, trainings):
    """Each branch writes numbers, dates and sums its own way, and one line is there twice."""
    lines = []
    for at, (part, each) in enumerate(trainings.items()):
        day, cost = each["day"] - timedelta(3 * (part == "misdated")), each["cost"]
        number = (each["number"], each["number"].lower(), f"№ {each['number'][2:]}")[at % 3]
        person = (f"{each['name']} ({each['id']})", f"{each['id']} {each['name']} ")[at % 2]
        paid = (cost, f"{cost:,}.00 ₽".replace(",", " "))[at % 2]
        note = scene.text(*texts.NOTES.get(part, (None, None)))
        lines.append([number, person, (day, f"{day:%d.%m.%y}", day)[at % 3], paid, note])
    twice = lines[list(trainings).index("logged twice")]
    total = sum(each["cost"] for each in trainings.values()) + trainings["logged twice"]["cost"]
    top = [[scene.text(*texts.CAPTION)], [], scene.text(*texts.HEADER)]
    rows = [*top, *lines[:4], [], *lines[4:], twice, [scene.text(*texts.TOTAL), None, None, total]]
    scene.write("Outside_training.xlsx", scene.workbook({"Log": rows}))


def write_certificates(scene, trainings):
    held = [each for part, each in trainings.items() if part != "not held"]
    wording = scene.text(*texts.CERTIFICATE)
    pages = [wording.format(**each) for each in scene.random.sample(held, len(held))]
    scene.write("Certificates.pdf", scene.pdf("\n---\n".join(pages).splitlines()))
