TITLES = [
    ("Forecast check", "Сверка прогноза"),
    ("Supplier shortlist", "Отбор поставщиков"),
    ("Dashboard walk-through", "Разбор дашборда"),
    ("Pilot results", "Итоги пилота"),
    ("Budget draft", "Проект бюджета"),
    ("Process map", "Карта процессов"),
    ("Risk register", "Реестр рисков"),
    ("Tender terms", "Условия тендера"),
    ("Audit preparation", "Подготовка к аудиту"),
    ("Quarter goals", "Цели квартала"),
    ("Training needs", "Потребности в обучении"),
]
NOTICE = (
    "Hello,\n\nI am away from {0.day} {0:%B %Y} to {1.day} {1:%B %Y} inclusive.\n\n{2}",
    "Добрый день!\n\nМеня не будет с {:%d.%m.%Y} по {:%d.%m.%Y}, включая оба дня.\n\n{}",
)
