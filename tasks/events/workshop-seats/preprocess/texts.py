FORM = ("Cookery evening: registration", "Кулинарный вечер: запись")
QUESTIONS = (
    ("First choice", "Second choice", "Allergies"),
    ("Первый вариант", "Второй вариант", "Аллергии"),
)
WORKSHOPS = [("Amber", "Янтарь"), ("Jade", "Нефрит"), ("Coral", "Коралл")]
ALLERGENS = {"nuts": ("Nuts", "Орехи"), "fish": ("Fish", "Рыба"), "soy": ("Soy", "Соя")}
