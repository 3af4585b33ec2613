from datetime import timedelta

from .texts import AMENDMENT, CONTRACT_EN, CONTRACT_RU, DEMAND, INVOICE
from .videos import sponsor_videos


def prepare(scene):
    random = scene.random
    terms = {
        "number": f"SP-{random.randint(11, 89)}",
        "invoice": f"DT-{random.randint(101, 899)}",
        "code": f"LADOGA{random.choice((5, 7, 10))}",
        "deadline": random.choice((50, 60, 70)),
        "base": 1000 * random.randint(8, 12),
        "rate": 10 * random.randint(45, 55),
        "cap": 1000 * random.randint(30, 36),
    }
    terms |= {"new_deadline": terms["deadline"] + 30, "new_rate": terms["rate"] + 120}
    videos = sponsor_videos(scene, terms)
    counsel = random.choice(scene.staff(role=("Legal Counsel", "Юрисконсульт")))
    terms |= {"since": videos[3]["day"], "counsel": counsel["name"]}

    contract = scene.text(CONTRACT_EN, CONTRACT_RU).format(**terms)
    scene.write("Contract.pdf", scene.pdf(contract.splitlines()))
    confirmed = scene.now.replace(month=1, day=15, hour=14)
    scene.add_mail(counsel, *_words(scene, AMENDMENT, terms), date=confirmed, read=True)
    files = {f"{terms['invoice']}.pdf": _invoice(scene, terms, videos)}
    sent = scene.now - timedelta(days=3, hours=20)
    scene.add_mail(
        "ads@desktest.example", *_words(scene, DEMAND, terms), date=sent, attachments=files
    )

    accountant = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    scene.values.update(invoice=terms["invoice"], accountant=accountant["email"], terms=terms)
    scene.values.update(billed=[video["video_id"] for video in videos])


def _invoice(scene, terms, videos):
    """It bills every video at the new rate, with no limit, and overstates the views."""
    rows = []
    for video in videos:
        views = video["views"] + scene.random.randint(1000, 3500)
        rows.append([video["video_id"], views, terms["base"] + views // 1000 * terms["new_rate"]])
    title, *header, total = _words(scene, INVOICE, terms)
    return scene.pdf([title, [header, *rows], f"{total}: {sum(row[2] for row in rows)}"])


def _words(scene, wording, terms):
    return scene.text(*wording).format(**terms).split("|")
