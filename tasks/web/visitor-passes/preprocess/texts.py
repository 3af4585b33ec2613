MEETING = ("Contract talks: {}", "Переговоры по договору: {}")
ROOM, VIDEO = ("Onega room", "Переговорная «Онега»"), ("Video call", "Видеозвонок")
SUBJECT = ("Our meeting on {}", "Наша встреча {}")
STAND_IN = (
    "Dear Vera,\n\nI cannot come to your office on {} after all. My deputy will come instead, at "
    "the same time. The name for the pass: {}\n\n{}",
    "Вера, добрый день!\n\nПриехать к вам в офис {} у меня не получится. Вместо меня в то же время "
    "будет мой заместитель. Имя для пропуска: {}\n\n{}",
)
DEPUTIES = [
    ("Arkadiy Velikanov", "Аркадий Великанов"),
    ("Prokhor Zimnitskiy", "Прохор Зимницкий"),
    ("Savva Ozerov", "Савва Озеров"),
]
EN = {
    "rules": [
        "A guest has one pass a day. It starts when the guest's first meeting of that day does.",
        "No pass can be ordered here for a visit that ends after {}:00. That needs a letter from "
        "the tenant's director.",
        "A pass is valid only on its date. An annulled one does not count: order a new one.",
        "An order is accepted once you get its number. It appears in this list the next day.",
    ],
    "columns": ["Guest", "Date", "From", "Status"],
    "statuses": ["issued", "annulled"],
    "fields": ["Guest's name", "Date", "From", "Order a pass"],
    "reply": "Pass {{number}} is ordered.",
}
RU = {
    "rules": [
        "Гостю выдаётся один пропуск на день. Он действует с начала первой встречи гостя.",
        "Если визит заканчивается позже {}:00, заказать пропуск здесь нельзя: нужно письмо "
        "директора компании-арендатора.",
        "Пропуск действует только в свою дату. Аннулированный не в счёт: закажите новый.",
        "Если вы получили номер, заявка принята. В этом списке она появится на следующий день.",
    ],
    "columns": ["Гость", "Дата", "Начало", "Статус"],
    "statuses": ["выдан", "аннулирован"],
    "fields": ["Имя гостя", "Дата", "Начало", "Заказать пропуск"],
    "reply": "Пропуск {{number}} заказан.",
}
