NOTES = (
    ["Needs a parking space", "Leaves after lunch", "Helps at the front desk", "Front row"],
    ["Нужна парковка", "Уйдёт после обеда", "Помогает на регистрации", "Первый ряд"],
)
LETTER = (
    "Hello,\n\nThank you for your order. From now on it is with my colleague ({}), who will "
    "need the guest list and the numbers. This address is for new orders only.\n\nSkatert",
    "Добрый день!\n\nСпасибо за заказ. Дальше его ведёт наш менеджер ({}): список гостей и "
    "число порций направляйте туда. Этот адрес — только для новых заказов.\n\n«Скатерть»",
)
