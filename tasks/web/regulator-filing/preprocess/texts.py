HOME = (
    '<h1>Form TR-4: {region}, 2026-02</h1><a href="/instructions">Instructions</a>'
    "<h2>Received before today</h2><ul>{history}</ul><form method=post action=/file>"
    "<label>Section {section}</label> <label>Line 1 {first}</label> <label>Line 2 {second}</label> "
    "<button>File the section</button></form>",
    '<h1>Форма ТР-4: {region}, 2026-02</h1><a href="/instructions">Указания</a>'
    "<h2>Принято до сегодняшнего дня</h2><ul>{history}</ul><form method=post action=/file>"
    "<label>Раздел {section}</label> <label>Строка 1 {first}</label> "
    "<label>Строка 2 {second}</label> <button>Подать раздел</button></form>",
)
CONTROLS = {
    "section": "<select name=section required><option><option>1<option>2<option>3</select>",
    "first": "<input name=line_1 type=number min=0 required>",
    "second": "<input name=line_2 type=number min=0 required>",
}
RECEIVED = ("<li>{}, section {}, receipt {}</li>", "<li>{}, раздел {}, квитанция {}</li>")
FILED = (
    "Received. Your receipt is {{receipt}}. The section will appear in the list tomorrow.",
    "Раздел принят. Квитанция {{receipt}}. В списке принятых он появится завтра.",
)
EDITION = (
    "<h2>Edition of {issued}, for the reporting months {first} to {last}</h2>"
    "<p>Section 1. Line 1: staff at the month's end. Line 2: those of them hired in the month.</p>"
    "<p>Section 2. Line 1: orders {basis} in the month, after discounts, with nothing taken off "
    "for returns, and leaving out cancelled ones. Line 2: those of them for government customers. "
    "Give both in thousands of roubles, rounded to the nearest whole number.</p>"
    "<p>Section 3. Line 1: electricity used in the month, in kWh. Line 2: water, in cubic metres. "
    "Premises let to others are {sublet}.</p>",
    "<h2>Редакция от {issued}, для отчётных месяцев с {first} по {last}</h2>"
    "<p>Раздел 1. Строка 1: численность на конец месяца. Строка 2: из них принято за месяц.</p>"
    "<p>Раздел 2. Строка 1: сумма заказов, {basis} за месяц (кроме отменённых), с учётом скидок и "
    "без вычета возвратов. Строка 2: в том числе для государственных заказчиков. Обе "
    "строки — в тысячах рублей, с округлением до ближайшего целого.</p>"
    "<p>Раздел 3. Строка 1: расход электроэнергии за месяц, кВт·ч. Строка 2: расход воды, куб. м. "
    "Помещения, сданные в аренду другим лицам, {sublet}.</p>",
)
BASES = {
    "ORDER_DATE": ("placed", "оформленных"),
    "SHIP_DATE": ("shipped", "отгруженных"),
    "DELIVERED_DATE": ("delivered", "доставленных"),
}
INCLUDED, EXCLUDED = ("included", "учитываются"), ("left out", "исключаются")
OWN = (("Office", "Stockroom"), ("Офис", "Склад"))
LET = ("Annexe, let to a tenant", "Пристройка, сдана арендатору")
CORRECTION = (
    ("Meter readings", "Hello,\n\nI misread meter {}. At the end of February it stood at {}."),
    (
        "Показания счётчиков",
        "Добрый день!\n\nВ показаниях счётчика {} ошибка. На конец февраля там {}.",
    ),
)
