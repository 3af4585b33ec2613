RULES = (
    [
        "Only a volunteer may cover a shift, and only on a day that they have offered.",
        "A volunteer takes one shift at most. Nobody who is in the rota is moved to another shift.",
        "Nobody works on a day of their approved leave.",
        "An agent whose skill level is junior may not take a Late shift.",
        "Within these rules, cover as many shifts as possible.",
    ],
    [
        "Заменять может только доброволец и только в тот день, который он сам предложил.",
        "Доброволец берёт не больше одной смены. Тех, кто уже стоит в графике, не переставляем.",
        "В день согласованного отпуска или больничного никто не работает.",
        "Сотрудник уровня junior не может выйти в смену Late.",
        "В рамках этих правил нужно закрыть как можно больше смен.",
    ],
)
CHANGE = (
    ("Extra shifts", "Vera,\n\nI offered {}, but I cannot do it after all. I can do {} instead."),
    ("Дополнительные смены", "Вера, выйти {} у меня всё-таки не получится. Зато могу {}."),
)
