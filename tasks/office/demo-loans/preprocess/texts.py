RETURNED = (
    (
        "Demo loans: back in the stockroom",
        "Hello,\n\nThese came back this week:\n\n- {0} on {1}\n- {2} on {3}\n\n{name}",
    ),
    (
        "Демотехника: возвраты на склад",
        "Добрый день!\n\nНа этой неделе вернули:\n\n- {0}, {1}\n- {2}, {3}\n\n{name}",
    ),
)
MISREAD = (
    (
        "Re: Demo loans: back in the stockroom",
        "Sorry, I misread a label. {0} is still with the customer. What came back that day "
        "was {1}.\n\n{name}",
    ),
    (
        "Re: Демотехника: возвраты на склад",
        "Извините, в списке ошибка: перепутали наклейки. Техника по выдаче {0} всё ещё у клиента, "
        "а в тот день вернули {1}.\n\n{name}",
    ),
)
EXTENDED = (
    (
        "Demo loans: an extension",
        "Hello,\n\nThe customer is close to buying, so we have extended {0} until {1}.\n\n{name}",
    ),
    (
        "Демотехника: продление",
        "Добрый день!\n\nКлиент близок к покупке, поэтому выдачу {0} продлили до {1}.\n\n{name}",
    ),
)
