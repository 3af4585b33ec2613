PROSPECTS = [
    ("Onega Leasing", "Онега Лизинг"),
    ("Harbour Factoring", "Гавань Факторинг"),
    ("Ilmen Credit", "Ильмень Кредит"),
]


def prepare(scene):
    firm = scene.firm
    resold = [company for company in firm.companies if firm.ownership(company).changes > 2]
    firm.draw(lambda random: {"debtors": random.sample(resold, 22)})
    debts = [
        {"Debtor": firm.companies[company], "Debt": scene.random.randrange(400, 9000) * 1000}
        for company in scene.values["debtors"]
    ]
    scene.write("debtors.csv", scene.csv(debts))
    scene.values["prospect"] = scene.text(*scene.random.choice(PROSPECTS))
