ALLERGENS = {
    "egg": ("eggs", "яйца"),
    "fish": ("fish", "рыбу"),
    "gluten": ("gluten", "глютен"),
    "milk": ("milk and all dairy products", "молоко и все молочные продукты"),
}
ALLERGY = (
    "Hello,\n\nAbout the lunch: I am allergic to {}, even in a sauce.",
    "Добрый день!\n\nНасчёт обеда: у меня аллергия на {}, даже в составе соуса.",
)
REGRET = (
    "Hello,\n\nI am sorry, but I will not come: I have to be at a customer's that day.",
    "Добрый день!\n\nК сожалению, не приду: в этот день мне нужно быть у клиента.",
)
