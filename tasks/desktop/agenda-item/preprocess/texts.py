TITLE = ("Agenda", "Повестка")
TOPICS = (
    ["Parking", "Spring campaign", "New racks", "Night shifts", "Packaging", "Fire drill"],
    ["Парковка", "Весенняя акция", "Новые стеллажи", "Ночные смены", "Упаковка", "Учебная тревога"],
)
SUBJECT = ("My item for Friday", "Мой вопрос на пятницу")
BODY = (
    "Hello,\n\nThe figures are not ready, so please take {code} off the agenda.\n\n{name}",
    "Добрый день!\n\nЦифры не готовы, поэтому снимите, пожалуйста, {code} с повестки.\n\n{name}",
)
