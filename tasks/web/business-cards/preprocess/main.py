from datetime import timedelta

from .texts import FIELDS, FORM, PAGE, PLACED, PRICES, QUESTIONS, TYPED

SITE = "http://localhost:8432"
ORDERS = """
    CREATE TABLE public.card_orders (
        id serial PRIMARY KEY, name text NOT NULL, title text NOT NULL, boxes int NOT NULL
    )
"""
LEAVER = """
    UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    SET "STATUS" = 'terminated', "TERMINATION_DATE" = %s WHERE "EMPLOYEE_ID" = %s
"""
BULK = 3


def prepare(scene):
    random, since = scene.random, scene.now - timedelta(days=scene.random.choice([7, 11, 12]))

    def someone(*role):
        return random.choice([each for each in scene.staff(role=role) if each["hired"].year < 2026])

    box, price = random.choice([80, 100, 120]), random.randrange(640, 900, 10)
    leaver = someone("Marketing Specialist", "Маркетолог")
    # Who asked, for how many cards, and how many days after the first day that counts.
    requests = [
        (someone("Recruiter", "Специалист по подбору персонала"), 200, -1),
        (someone("Account Manager", "Менеджер по работе с клиентами"), 2 * box + 10, 0),  # Bulk.
        (leaver, 150, 0),
        (someone("Presales Consultant", "Технический консультант"), box, 1),  # Sales as well.
        (someone("Buyer", "Менеджер по закупкам"), box + random.choice([20, 30, 50]), 1),
    ]
    scene.query(LEAVER, [scene.today - timedelta(4), leaver["id"]])
    title, count = scene.text(*QUESTIONS)
    responses = [
        {title: random.choice(scene.text(*TYPED)), count: str(cards), "email": person["email"]}
        | {"date": since + timedelta(days, hours=turn, minutes=random.randint(5, 55))}
        for turn, (person, cards, days) in enumerate(requests)
    ]
    scene.add_form(scene.text(*FORM), [{"title": title}, {"title": count}], responses)

    tariff = [box, price, BULK, price - random.randrange(90, 160, 10)]
    scene.serve_page(SITE, PAGE.format(scene.text(*PRICES).format(*tariff), *scene.text(*FIELDS)))
    scene.query(ORDERS)
    reply = f'<p>{scene.text(*PLACED)}</p><a href="/">Litera Print</a>'
    scene.serve_form(f"{SITE}/order", "public.card_orders", reply)
    scene.values.update(form=scene.text(*FORM), since=since.date(), site=SITE, tariff=tariff)
    scene.values["cards"] = {
        person["email"]: cards for person, cards, days in requests if days >= 0
    }
