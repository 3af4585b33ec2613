HEADINGS = {
    "delivery": ("Delivery note", "Накладная"),
    "return": ("Return request", "Заявление на возврат"),
    "acceptance": ("Acceptance certificate", "Акт приёмки"),
}
FRONT = (
    "Date: {day:%d.%m.%Y}\nOrder {order}, placed on {ordered:%d.%m.%Y}\nGoods: {product}",
    "Дата: {day:%d.%m.%Y}\nЗаказ {order} от {ordered:%d.%m.%Y}\nТовар: {product}",
)
SEQUELS = (
    ["Signatures and stamps of the parties", "Annex: condition of the packaging"],
    ["Подписи и печати сторон", "Приложение: состояние упаковки"],
)
