TITLE = ("Investment policy", "Инвестиционная политика")
POLICY = (
    """{status}

## Orders

- A holding whose value is within {band}% of its target, measured on the target, is left alone.
- Any other is traded by as many whole lots as will not take it past its target.
- {losses}

## Money

- Sales pay for purchases of the same day. Commission is billed apart: leave it out.
- At least {reserve} roubles must remain in cash after all the orders.
- A purchase is made in full or not at all. If the money will not cover all that are allowed, \
choose those that together invest the most.""",
    """{status}

## Заявки

- Позицию не трогают, если её стоимость отличается от целевой не больше чем на {band}% от целевой.
- По остальным покупают или продают наибольшее целое число лотов, при котором позиция не переходит \
за целевое значение.
- {losses}

## Деньги

- Выручка от продаж идёт на покупки того же дня. Комиссия оплачивается отдельно, её не учитывают.
- После всех заявок деньгами должно остаться не меньше {reserve} руб.
- Покупка делается целиком или не делается вовсе. Если денег на все разрешённые покупки не \
хватает, выбирают такой их набор, при котором вложенная сумма наибольшая.""",
)
BAN = (
    "Whatever the target, we do not buy shares of a company whose latest annual statements show a "
    "net loss. They may be kept or sold.",
    "Акции компании с чистым убытком в последней годовой отчётности не покупают, какой бы ни была "
    "цель. Держать и продавать их можно.",
)
NO_BAN = ("Any listed share may be bought.", "Покупать можно любые акции, торгуемые на бирже.")
# By label: what follows the title, and the page's first line.
VERSIONS = {
    "superseded": (
        (" (2024)", "In force from 2024-01-01 to 2026-01-31."),
        (" (2024)", "Действовала с 2024-01-01 по 2026-01-31."),
    ),
    "policy": (("", "In force from 2026-02-01."), ("", "Действует с 2026-02-01.")),
    "draft": (
        (" (proposal)", "Proposed to apply from 2026-03-01. Not yet approved."),
        (" (проект)", "Предлагается ввести с 2026-03-01. Пока не утверждена."),
    ),
}
