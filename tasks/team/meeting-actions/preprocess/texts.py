DATABASE = ("Action items", "Поручения")
SUBJECT = ("Committee minutes", "Протокол комитета")
COVER = ("Hello,\n\nToday's minutes are attached.", "Добрый день!\n\nПротокол во вложении.")
OPENING = (
    ["# Operations committee", "Held on 2026-03-06.", "## Earlier actions"],
    ["# Операционный комитет", "Дата заседания: 2026-03-06.", "## Прежние поручения"],
)
NEWS = {
    "finished": ("- {code} is finished.", "- {code}: выполнено."),
    "accepted": (
        "- {code} is finished, and the committee thanked its owner.",
        "- {code}: выполнено, комитет поблагодарил исполнителя.",
    ),
    "extended": (
        "- {code} needs more time. The committee agreed to {day}.",
        "- {code}: нужно больше времени. Комитет согласовал срок {day}.",
    ),
    "refused": (
        "- {code}: the owner asked to move the deadline to {day}. The committee said no.",
        "- {code}: исполнитель просил перенести срок на {day}. Комитет отказал.",
    ),
    "under way": ("- {code} is about half way there.", "- {code}: сделана примерно половина."),
}
NEW = ("## New actions", "## Новые поручения")
HEADER = (["Code", "Action", "Owner", "Deadline"], ["Код", "Поручение", "Ответственный", "Срок"])
IN_DAYS = ("in {} days", "через {} дней")
ACTIONS = [
    ("Compare the carriers' spring rates", "Сравнить весенние тарифы перевозчиков"),
    ("List the goods that have not sold for a year", "Составить список товаров без продаж за год"),
    ("Draft a checklist for the stocktake", "Подготовить чек-лист инвентаризации"),
    ("Find out why Kazan's deliveries are late", "Выяснить причины опозданий доставки в Казани"),
    ("Price the repair of the loading dock", "Оценить стоимость ремонта погрузочной рампы"),
    ("Agree the summer shift pattern", "Согласовать летний график смен"),
    ("Review the reorder levels for paper", "Пересмотреть точки заказа по бумаге"),
    ("Collect feedback on the dashboard", "Собрать отзывы о дашборде"),
    ("Update the list of emergency contacts", "Обновить список экстренных контактов"),
    ("Propose a cheaper kind of packaging", "Предложить более дешёвую упаковку"),
]
