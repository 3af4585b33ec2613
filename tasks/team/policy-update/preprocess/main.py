from datetime import date, timedelta

from .editions import blocks, markdown
from .texts import DUTIES, INTRODUCTION, MAILS, RULES_EN, RULES_RU, RULES_TITLE, TITLE


def prepare(scene):
    random, title, duties = scene.random, scene.text(*TITLE), scene.text(*DUTIES)
    [approver] = scene.staff(role=("IT Director", "ИТ-директор"))
    author = random.choice(scene.staff(role=("Accountant", "Бухгалтер")))
    leads = scene.staff(role=("IT Team Lead", "Руководитель ИТ-группы"))
    amounts = sorted(random.sample(range(1000, 6000, 500), 4))
    old = {"since": date(2025, random.randint(2, 9), 1), "approver": approver["email"], "days": 10}
    old["rates"] = dict(zip(duties[:4], amounts, strict=True))
    where = {"labels": ["policy", "on-call"], "date": scene.now.replace(year=2025, month=1, day=20)}
    page = scene.add_article("HR", title, markdown(scene, old), **where)
    rules = scene.text(RULES_EN, RULES_RU)
    scene.add_article("COMPANY", scene.text(*RULES_TITLE), rules, labels="policy")

    def mail(sender, days_ago, kind, *facts, **more):
        body = f"{scene.text(*MAILS[kind]).format(*facts)}\n\n{sender['name']}"
        scene.add_mail(sender, title, body, date=scene.now - timedelta(days_ago, -7200), **more)

    # Each version leaves one allowance as it was, and brings in the last duty.
    same, mistyped, wished, _ = random.sample(duties[:4], 4)
    since, raises = scene.today - timedelta(random.choice([0, 1, 8, 9])), [200, 400, 600, 800]
    random.shuffle(raises)
    versions = {}
    for number, extra in enumerate(raises[:3], 1):
        rates = {duty: rate + extra * (duty != same) for duty, rate in old["rates"].items()}
        rates[duties[4]] = random.randrange(2000, 4000, 100)
        versions[number] = old | {"since": since, "rates": rates, "days": random.randint(14, 30)}

    def circulate(number, days_ago):
        files = {f"Allowances_v{number}.docx": scene.document(blocks(scene, versions[number]))}
        mail(author, days_ago, "version", number, attachments=files)

    # The newest version is never approved, and the last word is not the approver's.
    circulate(1, 20)
    circulate(2, 14)
    mail(approver, 12, "approval", 2)
    circulate(3, 7)
    corrected = old["rates"][mistyped] + raises[3]
    mail(approver, 5, "correction", mistyped, corrected)
    mail(random.choice(leads), 4, "wish", wished, old["rates"][wished] + 1500)
    new = versions[2] | {"rates": versions[2]["rates"] | {mistyped: corrected}}
    scene.values.update(page=page, old=old, new=new, leads=[lead["email"] for lead in leads])
    scene.values.update(title=title, introduction=scene.text(*INTRODUCTION))
