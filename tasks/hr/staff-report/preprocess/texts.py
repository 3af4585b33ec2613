TITLES = (
    ("Staff report", "Headcount", "Departments", "Turnover", "How we count"),
    ("Отчёт о персонале", "Численность", "Подразделения", "Текучесть", "Как мы считаем"),
)
RULES = (
    "Staff: everyone of this office who was hired by the month's last day and had not left before "
    "it. Someone whose last day at work is that very day still counts.\n"
    "The chart shows staff for each of six months, and the table for the latest of them.\n"
    "Leavers: those whose last day at work fell in any of the six months.\n"
    "Turnover: leavers as a percentage of the mean of the chart's figures, to one decimal place.",
    "Численность (Staff): все сотрудники офиса, принятые не позже последнего дня месяца и не "
    "уволившиеся раньше него. Если это их последний рабочий день, они ещё учитываются.\n"
    "На диаграмме — численность за каждый из шести месяцев, в таблице — за последний из них.\n"
    "Уволившиеся (Leavers): те, чей последний рабочий день пришёлся на эти шесть месяцев.\n"
    "Текучесть: уволившиеся в процентах от среднего из чисел диаграммы, с точностью до десятых.",
)
LIST = (
    "Hello,\n\nThe papers of these people have not reached the records. The list is attached.",
    "Добрый день!\n\nДокументы этих сотрудников ещё не проведены. Список во вложении.",
)
CORRECTION = (
    "Two corrections to my list, sorry. {} (ID {}) withdrew the notice and is still with us. "
    "{} (ID {}) worked a little longer: the last day was {:%d.%m.%Y}.",
    "Простите, две поправки к списку. {} (ID {}) остаётся у нас: заявление отозвано. "
    "{} (ID {}): последний рабочий день был позже, {:%d.%m.%Y}.",
)
