CORRECTION = (
    (
        "Annual reconciliation",
        "Hello,\n\nWe have compared the list that you sent with our books, and found one "
        "difference. Trade {id} was made at {price} roubles a share. Its quantity and fee are "
        "right.\n\nKolvan Broker, back office",
    ),
    (
        "Годовая сверка",
        "Добрый день!\n\nМы сверили ваш список со своим учётом и нашли одно расхождение. Сделка "
        "{id} прошла по цене {price} руб. за акцию. Количество и комиссия указаны верно.\n\n"
        "«Колвань Брокер», бэк-офис",
    ),
)
