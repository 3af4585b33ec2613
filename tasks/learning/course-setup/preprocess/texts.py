NAME = ("Preparing a tender bid", "Подготовка тендерной заявки")
SUBJECT = ("Syllabus of the tender course", "Программа курса по тендерам")
BODY = (
    "Hello,\n\nThe syllabus is attached. Could you put it on the platform?",
    "Добрый день!\n\nПрограмма во вложении. Перенесёте её на платформу?",
)
ABOUT = (
    "The group takes one real tender from the notice to the signed contract.",
    "Группа проходит один настоящий тендер от извещения до подписанного контракта.",
)
HEADER = (
    ["Title", "Day", "Points", "Hand in"],
    ["Название", "День", "Баллы", "Способ сдачи"],
)
TITLES = (
    ("Reading the notice", "Разбор извещения"),
    ("Bid or pass", "Решение об участии"),
    ("Questions to the buyer", "Вопросы заказчику"),
    ("Costing", "Расчёт цены"),
    ("Bid security", "Обеспечение заявки"),
    ("The full bid", "Полная заявка"),
    ("Contract terms", "Условия контракта"),
)
KINDS = {
    "online_url": ("link", "ссылка"),
    "online_text_entry": ("typed text", "ввод текста"),
    "online_upload": ("file", "файл"),
    None: ("self-study", "не сдаётся"),
}
