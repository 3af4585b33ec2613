from datetime import timedelta

from .cases import receipts
from .texts import CORRECTION, COVER, HEADER, REFERENCES


def prepare(scene):
    first, last = scene.today - timedelta(5), scene.today - timedelta(4)
    lines, mistaken = receipts(scene, first, last)
    scene.random.shuffle(lines)
    lines.sort(key=lambda line: line["day"])
    for line, number in zip(lines, scene.random.sample(range(1000, 9999), len(lines)), strict=True):
        line["document"] = number

    finance = scene.staff(department=("Finance", "Финансы"))
    accountant = scene.random.choice([each for each in finance if each["hired"].year < 2025])
    scene.add_mail(
        accountant,
        scene.text("Bank statement", "Банковская выписка"),
        scene.text(*COVER),
        date=scene.now - timedelta(minutes=50),
        attachments={"statement.csv": statement(scene, lines, first, last)},
    )
    scene.add_mail(
        mistaken["contact"],
        scene.text("Correction to our payment", "Уточнение назначения платежа"),
        scene.text(*CORRECTION).format(**mistaken),
        date=scene.now - timedelta(minutes=20),
    )
    scene.values.update(accountant=accountant["name"], accountant_email=accountant["email"])
    scene.values["lines"] = lines


def statement(scene, lines, first, last):
    rows = []
    for line in lines:
        reference = scene.text("For goods under our contract", "Оплата за товар по договору")
        if line["quoted"]:
            wording = scene.random.choice(scene.text(*REFERENCES))
            reference = wording.format(*line["quoted"].split("-")[1:])
        day, amount = f"{line['day']:%d.%m.%Y}", f"{line['amount']:,.2f}"
        amount = amount.replace(",", " ").replace(".", ",")
        rows.append([day, line["document"], line["payer"], "", amount, reference])
    bank, fee = scene.text(
        ("Onega Bank", "Account fee"), ("Онега Банк", "Комиссия за ведение расчётного счёта")
    )
    rows.append([f"{last:%d.%m.%Y}", 87, bank, "2 490,00", "", fee])
    title = [bank, f"{first:%d.%m.%Y} - {last:%d.%m.%Y}", "RUB"]
    return scene.csv([title, [], scene.text(*HEADER), *rows], separator=";")
