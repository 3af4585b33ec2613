SEARCH = (
    '<title>Company register</title><form action="/search"><label>Registration number '
    '<input name="number" required></label> <button>Find</button></form>',
    '<title>Реестр компаний</title><form action="/search"><label>Регистрационный номер '
    '<input name="number" required></label> <button>Найти</button></form>',
)
NOT_FOUND = ("<p>No company has that number.</p>", "<p>Компании с таким номером нет.</p>")
CARD = (
    "<h1>{name}</h1><p>Number: {number}</p><p>Registered: {registered}</p><p>Status: {status}</p>"
    "<h2>Owners</h2><ul>{owners}</ul>",
    "<h1>{name}</h1><p>Номер: {number}</p><p>Дата регистрации: {registered}</p>"
    "<p>Статус: {status}</p><h2>Владельцы</h2><ul>{owners}</ul>",
)
ACTIVE, CLOSING = ("active", "действует"), ("in liquidation", "ликвидируется")
PEOPLE = ("private persons", "физические лица")
FORMERLY = ("<p>Former name: {}</p>", "<p>Прежнее название: {}</p>")
NAMES = (
    ("Velesta Group LLC", "ООО «Велеста Групп»"),
    ("Korund-Prim LLC", "ООО «Корунд-Прим»"),
    ("Ilmera Partners LLC", "ООО «Ильмера Партнёры»"),
    ("Turgoyan LLC", "ООО «Тургоян»"),
    ("Sevrel Trade LLC", "ООО «Севрель Трейд»"),
)
