SITE = (
    {
        "rules": [
            "The warranty runs from the day of delivery. Its last day has the same day of the "
            "month, as many months later as the term and any paid extensions add up to.",
            "An extension that is awaiting payment does not count.",
            "Repair is free if the customer reported the fault to the seller on or before the last "
            "day. Otherwise it is paid.",
        ],
        "field": "Serial numbers, separated by spaces or commas",
        "button": "Look up",
        "columns": ["Serial number", "Term, months", "Extension, months", "Extension's status"],
        "states": {"paid": "paid", "unpaid": "awaiting payment", "none": "none"},
        "unknown": "not found",
    },
    {
        "rules": [
            "Гарантия действует со дня доставки. Её последний день — то же число через столько "
            "месяцев, сколько составляют срок гарантии и оплаченное продление вместе.",
            "Продление, которое ожидает оплаты, не учитывается.",
            "Ремонт бесплатный, если клиент сообщил продавцу о неисправности не позднее последнего "
            "дня гарантии. Иначе ремонт платный.",
        ],
        "field": "Серийные номера через пробел или запятую",
        "button": "Проверить",
        "columns": ["Серийный номер", "Срок, мес.", "Продление, мес.", "Статус продления"],
        "states": {"paid": "оплачено", "unpaid": "ожидает оплаты", "none": "нет"},
        "unknown": "не найден",
    },
)
MAIL = (
    ("Warranty {serial}", "Hello,\n\nOur {product} has broken down. Is it covered?\n\n{name}"),
    (
        "Гарантия {serial}",
        "Добрый день!\n\nУ нас не работает «{product}». Действует ли ещё гарантия?\n\n{name}",
    ),
)
