MEETINGS = (
    ["Carrier rates", "Budget check", "Stock count results"],
    ["Тарифы перевозчиков", "Сверка бюджета", "Итоги инвентаризации"],
)
NOTICE = (
    "Hello,\n\n{name} ({email}) is leaving us. The last day at work is {day.day} {day:%B %Y}. "
    "Could you arrange the handover?",
    "Добрый день!\n\nОт нас уходит {name} ({email}). Последний рабочий день — {day:%d.%m.%Y}. "
    "Организуйте, пожалуйста, передачу обращений.",
)
