TITLE = ("Commission plan", "Положение о комиссионных")
PLAN = (
    """\
A month's commission follows the version in force in that month.

- An order belongs to its sales rep, whoever holds the account now. Only the Sales Director can \
credit an order to another manager, and does so by mail. All its payments and refunds go with it.
- A manager's base is the payments received in the month on their orders, less the refunds on \
their orders that were granted in the month, by the date of the decision.
- The commission is {low}% of the base up to {step} million roubles, plus {high}% of the part \
above that. Round only the result, to the kopeck.
""",
    """\
Комиссионные за месяц считаются по редакции, действовавшей в этом месяце.

- Заказ относится к менеджеру, который записан в нём продавцом, кто бы ни вёл клиента сейчас. \
Засчитать заказ другому менеджеру может только директор по продажам, своим письмом. Вместе с \
заказом переходят все оплаты и возвраты по нему.
- База менеджера — это оплаты, поступившие за месяц по его заказам, за вычетом возвратов денег по \
его заказам, одобренных в этом месяце (по дате решения).
- Комиссионные составляют {low}% от базы в пределах {step} млн рублей плюс {high}% от суммы сверх \
этого. Округляется только результат, до копейки.
""",
)
OLD = (
    "> Superseded. In force from 1 January 2025 to 31 January 2026 inclusive.\n\n{plan}",
    "> Утратило силу. Действовало с 1 января 2025 года по 31 января 2026 года включительно."
    "\n\n{plan}",
)
NEW = (
    "In force from 1 February 2026.\n\n{plan}\n## Exception\n\nA payment received more than "
    "{grace} days after its invoice's due date is left out of the base. Refunds are still taken "
    "off in full.\n",
    "Действует с 1 февраля 2026 года.\n\n{plan}\n## Исключение\n\nОплата, поступившая позже чем "
    "через {grace} дней после срока по счёту, в базу не входит. Возвраты при этом вычитаются "
    "полностью.\n",
)
CREDIT = (
    (
        "Commission: two deals",
        "Vera, please credit {0} and {1} to {name} (ID {id}), who did all the work on them.",
    ),
    (
        "Комиссионные: две сделки",
        "Вера, всю работу по заказам {0} и {1} сделал один менеджер — {name} (ID {id}). "
        "Прошу засчитать оба заказа этому сотруднику.",
    ),
)
AMEND = (
    (
        "Re: Commission: two deals",
        "I gave you one wrong number: {1} stays where it was. I meant {2}. The other one stands.",
    ),
    (
        "Re: Комиссионные: две сделки",
        "В одном номере ошибка: {1} остаётся за прежним менеджером, а вместо него нужен {2}. "
        "В остальном всё в силе.",
    ),
)
PLEA = (
    (
        "My commission",
        "Hello! I helped a lot with {3}, so please count it as mine too.\n\n{name} (ID {id})",
    ),
    (
        "Мои комиссионные",
        "Добрый день! В заказе {3} много моей работы, засчитайте и его мне.\n\n{name} (ID {id})",
    ),
)
