NEWCOMERS = [
    ("Alisa Vetrova", "Алиса Ветрова"),
    ("Gleb Yasenev", "Глеб Ясенев"),
    ("Dina Ozerova", "Дина Озерова"),
    ("Mark Lugovoy", "Марк Луговой"),
    ("Nelli Snegova", "Нелли Снегова"),
    ("Platon Kedrov", "Платон Кедров"),
    ("Rimma Talanova", "Римма Таланова"),
    ("Savva Brusnikin", "Савва Брусникин"),
    ("Zlata Rechkina", "Злата Речкина"),
]
MONTHS = {3: ("March", "марта"), 4: ("April", "апреля")}
COVER = ("Hello,\n\nThe list is attached.", "Добрый день!\n\nСписок во вложении.")
HEADERS = (
    ["Name", "Personal email", "Department", "Manager", "Start date", "Note"],
    ["Имя", "Личная почта", "Подразделение", "Руководитель", "Дата выхода", "Примечание"],
)
