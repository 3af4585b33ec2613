# The supplier's groups, each with our sub-category, goods, and the range of a unit's cost.
GROUPS = {
    "G10": ("writing", [("Brush pen", "Брашпен"), ("Chalk marker", "Меловой маркер")], (60, 190)),
    "G20": ("desk-tools", [("Letter knife", "Нож для писем"), ("Ruler", "Линейка")], (90, 320)),
    "G30": ("notebooks", [("Sketchbook", "Скетчбук"), ("Planner", "Планер")], (240, 700)),
    "G40": ("filing", [("Card holder", "Визитница"), ("Clipboard", "Папка-планшет")], (120, 400)),
}
COLUMNS = (
    ["Article", "Name", "Group", "Boxes", "In a box", "Box price"],
    ["Артикул", "Наименование", "Группа", "Коробок", "В коробке", "Цена коробки"],
)
HEADING = ("# Delivery note {}", "# Накладная {}")
TERMS = (
    "Kantselia Trade, for the Ladoga Office online shop. Prices are in roubles, without VAT.",
    "Поставка для интернет-магазина «Ладога Офис». Цены указаны в рублях без НДС.",
)
LETTER = (
    "Hello,\n\nThe goods have been unloaded at your stockroom. The note is attached.",
    "Добрый день!\n\nТовар выгружен у вас на складе. Накладная во вложении.",
)
