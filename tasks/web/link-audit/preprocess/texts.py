DOCUMENTS = [
    ("Warranty terms", "Условия гарантии"),
    ("Toner compatibility chart", "Таблица совместимости тонеров"),
    ("Shredder manual", "Инструкция к шредеру"),
    ("Chair assembly guide", "Схема сборки кресла"),
    ("Paper certificates", "Сертификаты на бумагу"),
    ("Service centres", "Сервисные центры"),
    ("Packing standards", "Требования к упаковке"),
    ("Spare parts catalogue", "Каталог запчастей"),
    ("Dealer price list", "Дилерский прайс-лист"),
    ("Battery disposal rules", "Правила утилизации батарей"),
    ("Scanner drivers", "Драйверы сканеров"),
    ("Desk finishes", "Варианты отделки столов"),
]
# A page's space, title and labels.
PAGES = [
    ("SUPPORT", ("Suppliers' documents for support", "Документы поставщиков для поддержки"), []),
    ("SALES", ("Suppliers' documents for sales", "Документы поставщиков для продаж"), []),
    ("SALES", ("Suppliers' documents (2024)", "Документы поставщиков (2024)"), ["superseded"]),
]
INTRO = (
    "Always open these on the supplier's site, since saved copies go out of date.",
    "Открывайте документы на сайте поставщика: сохранённые копии быстро устаревают.",
)
LIVE = (
    "<h1>{}</h1><p>Current edition, for dealers and their customers.</p>",
    "<h1>{}</h1><p>Действующая редакция для дилеров и их клиентов.</p>",
)
MOVED = (
    '<h1>{}</h1><p>This document has moved to <a href="{}">our new library</a>.</p>',
    '<h1>{}</h1><p>Документ переехал в <a href="{}">нашу новую библиотеку</a>.</p>',
)
WITHDRAWN = (
    "<h1>{}</h1><p>Sorry, we no longer publish this document.</p>",
    "<h1>{}</h1><p>К сожалению, мы больше не публикуем этот документ.</p>",
)
HOME = (
    "<h1>Welcome</h1><p>We have supplied offices since 1998.</p>",
    "<h1>Добро пожаловать</h1><p>Снабжаем офисы с 1998 года.</p>",
)
